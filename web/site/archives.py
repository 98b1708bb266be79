"""The two archives of bytecode that the browser loads: the app, and the library cut to fit it."""

import gzip
import io
import json
import tempfile
import zipfile
from pathlib import Path

from web.site import edits
from web.site.edits import library
from web.site.project import Project

COMPILER = Path(__file__).with_name("compiler.py")


def build_archives(project: Project) -> Path:
    """A folder that holds app.zip.gz and library.zip.gz."""
    recipe = [
        COMPILER,
        Path(__file__),
        Path(edits.__file__),
        Path(library.__file__),
        project.tool("compile"),
    ]
    whole = project.cached("library", recipe, lambda out: _compile_library(project, out))
    files = {path.relative_to(project.root).as_posix(): path for path in project.page_modules()}
    inputs = [*recipe, *files.values()]
    return project.cached("app", inputs, lambda out: _compile_app(project, files, whole, out))


def stock_library(project: Project) -> dict[str, str]:
    with zipfile.ZipFile(project.node_modules / "pyodide" / "python_stdlib.zip") as stock:
        sources = {n: stock.read(n).decode() for n in stock.namelist() if n.endswith(".py")}
    for path in (project.node_modules / "@pyscript/core/src/stdlib/pyscript").glob("*.py"):
        sources[f"pyscript/{path.name}"] = path.read_text("utf-8")
    return sources


def _compile_library(project: Project, out: Path) -> None:
    print("Compiling Python's library, once...", flush=True)
    compiled, _ = _compile(project, library.trim(stock_library(project)), None)
    (out / "library.zip").write_bytes(_zip(compiled))


def _compile_app(project: Project, files: dict[str, Path], whole: Path, out: Path) -> None:
    sources = {name: path.read_text("utf-8") for name, path in files.items()}
    # Python finds no package in a zip without one of these.
    for folder in {parent.as_posix() for name in files for parent in Path(name).parents[:-1]}:
        sources.setdefault(f"{folder}/__init__.py", "")
    compiled, needed = _compile(project, sources, whole / "library.zip")
    with zipfile.ZipFile(whole / "library.zip") as everything:
        cut = {f"{name}c": everything.read(f"{name}c") for name in needed}
    (out / "app.zip.gz").write_bytes(gzip.compress(_zip(compiled), 9, mtime=0))
    (out / "library.zip.gz").write_bytes(gzip.compress(_zip(cut), 9, mtime=0))


def _compile(
    project: Project, sources: dict[str, str], whole: Path | None
) -> tuple[dict[str, bytes], list[str]]:
    """The bytecode of the sources and, given the compiled library, the files they need of it."""
    with tempfile.TemporaryDirectory() as scratch:
        job = Path(scratch)
        order = {
            "sources": sources,
            "library": library.trim(stock_library(project)) if whole else {},
        }
        (job / "job.json").write_text(json.dumps(order))
        project.run_tool("compile", job, COMPILER, *([whole] if whole else []))
        folder = job / "compiled"
        compiled = {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*.pyc")}
        return compiled, json.loads((job / "needed.json").read_bytes()) if whole else []


def _zip(files: dict[str, bytes]) -> bytes:
    """Undated, so that the same files give the same bytes, and stored, to be gzipped as a whole."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return buffer.getvalue()
