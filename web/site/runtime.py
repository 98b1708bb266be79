"""Puts Pyodide, PyScript and the compiled Python into the site."""

import gzip
import json
import re
import shutil
from pathlib import Path
from typing import NamedTuple

from web.site import edits
from web.site.archives import build_archives
from web.site.edits import exports, imports, scripts
from web.site.project import Project, fill_in, write_hashed

FOLDER = "runtime"


class Runtime(NamedTuple):
    """What the page needs to start Python. Addresses are relative to the root."""

    config: dict[str, object]  # PyScript's
    pyscript: str
    files: dict[str, dict[str, str | int]]  # those beside the interpreter


def write_runtime(project: Project, interpreter_script: Path, site: Path, stock: bool) -> Runtime:
    folder, pyodide = site / FOLDER, project.node_modules / "pyodide"
    archives = build_archives(project)
    config: dict[str, object] = {}
    if stock:
        engine, library = pyodide, pyodide / "python_stdlib.zip"
        pyscript, config["plugins"] = _write_stock_pyscript(project, folder)
    else:
        recipe = [
            *map(project.tool, ["pyscript", "glue", "browsers"]),
            Path(__file__),
            *edits.FILES,
        ]
        engine = project.cached("runtime", recipe, lambda out: _edit(project, out))
        library = archives / "library.zip.gz"
        pyscript = write_hashed(folder, "pyscript.js", (engine / "pyscript.js").read_bytes())

    def add(name: str, source: Path) -> dict[str, str | int]:
        content = source.read_bytes()
        return {"path": write_hashed(folder, name, content), "size": len(content)}

    # Not .mjs, which some hosts serve with a type that browsers refuse to run.
    files = {
        "wasm": add("pyodide.wasm", engine / "pyodide.asm.wasm"),
        "glue": add("pyodide-glue.js", engine / "pyodide.asm.mjs"),
        "loader": add("pyodide.js", pyodide / "pyodide.mjs"),
        "library": add("library" + "".join(library.suffixes), library),
        "app": add("app.zip.gz", archives / "app.zip.gz"),
    }
    if not stock:  # the progress bar weighs each file as it travels
        files["wasm"]["gzipped"] = int((engine / "wasm-size").read_text())
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    script = fill_in(interpreter_script, "self.__RUNTIME", {"files": files, "lock": lock})
    config["interpreter"] = f"./{FOLDER}/{write_hashed(folder, 'interpreter.js', script.encode())}"
    return Runtime(config, f"./{FOLDER}/{pyscript}", files)


def _edit(project: Project, out: Path) -> None:
    def edited(changes: edits.Edits) -> dict[str, str]:
        paths = {name: project.node_modules / name for name in changes}
        return edits.apply(changes, {name: path.read_text("utf-8") for name, path in paths.items()})

    (out / "edited.json").write_text(json.dumps(edited(scripts.PYSCRIPT)))
    project.run_tool("pyscript", out / "edited.json", out / "pyscript.js")
    pyodide = project.node_modules / "pyodide"
    loader = (pyodide / "pyodide.mjs").read_text("utf-8")
    wasm, glue = exports.drop_unused(
        (pyodide / "pyodide.asm.wasm").read_bytes(),
        edited(scripts.PYODIDE)[scripts.GLUE],
        loader,
    )
    others = loader + (out / "pyscript.js").read_text("utf-8")
    (out / "body.mjs").write_bytes(imports.untie(glue, wasm, others).encode())
    project.run_tool("glue", out / "body.mjs", out / "pyodide.asm.mjs")
    (out / "pyodide.asm.wasm").write_bytes(wasm)
    (out / "wasm-size").write_text(str(len(gzip.compress(wasm, 6))))


def _write_stock_pyscript(project: Project, folder: Path) -> tuple[str, list[str]]:
    """The address of PyScript as it is published, and the setting that turns its plugins off."""
    package = project.node_modules / "@pyscript" / "core"
    shutil.copytree(package / "dist", folder / "pyscript", ignore=shutil.ignore_patterns("*.map"))
    plugins = re.findall(r"plugins/([\w-]+)\.js", (package / "src/plugins.js").read_text("utf-8"))
    return "pyscript/core.js", [f"!{name}" for name in plugins]
