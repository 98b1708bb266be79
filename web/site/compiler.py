"""Runs inside Pyodide at build time, since only the Python that loads bytecode can write it.

/job/job.json holds {"sources": {path: text}, "library": {path: text}}. The sources are compiled
into /job/compiled/, and /job/needed.json lists the library's files that they need. These are found
by importing: they are what Pyodide loaded to start, and what the sources' import statements load,
wherever in a file they stand. So this file must import nothing that Pyodide itself does not.
"""
# ruff: noqa: PTH103, PTH123

import ast
import codecs
import json
import marshal
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from importlib.util import MAGIC_NUMBER

# The browser provides these, so they cannot be imported here.
BROWSER_MODULES = {"js", "polyscript", "_pyscript", "pyscript", "jsffi"}
# Imports made by C code, under the name with which an app sets them off.
HIDDEN_IMPORTS = {"strptime": "_strptime"}


def nodes(tree: ast.AST) -> Iterator[ast.AST]:
    """Like ast.walk, without what only a type checker reads."""
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        yield node
        if isinstance(node, ast.If) and getattr(node.test, "id", "") == "TYPE_CHECKING":
            waiting += node.orelse
        else:
            waiting += ast.iter_child_nodes(node)


def imports(node: ast.AST) -> Iterator[tuple[str, list[str]]]:
    """The module that an absolute import names, and the names that it takes from it."""
    if isinstance(node, ast.Import):
        yield from ((alias.name, []) for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
        yield node.module, [alias.name for alias in node.names]


def load_needs(sources: dict[str, str], library: dict[str, str]) -> None:
    own = BROWSER_MODULES | {path.split("/")[0] for path in sources}
    names: set[str] = set()
    modules: set[str] = set()
    for path, source in sources.items():
        for node in nodes(ast.parse(source, path)):
            for module, taken in imports(node):
                if module.split(".")[0] not in own:
                    try:
                        __import__(module, fromlist=taken)
                    except ImportError as error:
                        raise ImportError(f"{path} needs what the page lacks: {error}") from None
                    modules.add(module)
                    names.update(taken)
            if isinstance(node, ast.Attribute):
                names.add(node.attr)
            elif isinstance(node, ast.Call):
                load_codecs(node)
    for name in names & HIDDEN_IMPORTS.keys():
        import_module(HIDDEN_IMPORTS[name])
    for module in modules:
        load_late_imports(library.get(source_path(module), ""), names)


def load_codecs(call: ast.Call) -> None:
    """A codec is imported by its name, at its first use."""
    arguments = [keyword.value for keyword in call.keywords if keyword.arg == "encoding"]
    if getattr(call.func, "attr", "") in ("encode", "decode"):
        arguments += call.args
    for argument in arguments:
        if isinstance(argument, ast.Constant) and isinstance(argument.value, str):
            with suppress(LookupError):
                codecs.lookup(argument.value)


def load_late_imports(source: str, used: set[str]) -> None:
    """What a library module imports inside the functions and classes that the app names."""
    if "    import " not in source and "    from " not in source:
        return
    for definition in ast.parse(source).body:
        if getattr(definition, "name", "") in used:
            for node in nodes(definition):
                for module, taken in imports(node):
                    with suppress(ImportError):
                        __import__(module, fromlist=taken)


def load_error_reporting() -> None:
    try:
        sys.no_such_name  # type: ignore[attr-defined]  # noqa: B018
    except AttributeError:
        traceback.format_exc()


def source_path(module: str) -> str:
    """Where in the library a loaded module came from; "" if it is built into the interpreter."""
    spec = getattr(sys.modules[module], "__spec__", None)
    origin: str = getattr(spec, "origin", None) or ""
    return origin.partition(".zip/")[2].removesuffix("c")


def drop_signature_types(tree: ast.AST) -> None:
    """Each annotated function would carry a second one that works its types out."""
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None


def drop_line_numbers(tree: ast.AST) -> None:
    """A traceback through the library still names each function."""
    for node in ast.walk(tree):
        if hasattr(node, "lineno"):
            vars(node).update(lineno=1, end_lineno=1, col_offset=0, end_col_offset=0)


def write_bytecode(path: str, source: str, folder: str) -> None:
    tree = ast.parse(source, path)
    if path.startswith(("fan/", "web/")):
        drop_signature_types(tree)
    else:
        drop_line_numbers(tree)
    # Level 2 leaves out docstrings and asserts.
    code = compile(tree, path, "exec", dont_inherit=True, optimize=2)
    target = f"{folder}/{path}c"
    os.makedirs(target.rpartition("/")[0], exist_ok=True)
    with open(target, "wb") as file:
        file.write(MAGIC_NUMBER + bytes(12) + marshal.dumps(code))


def main() -> None:
    with open("/job/job.json", "rb") as file:
        job = json.load(file)
    for path, source in job["sources"].items():
        write_bytecode(path, source, "/job/compiled")
    if library := job["library"]:
        load_error_reporting()
        # PyScript imports only in a browser, so it is read like the app and shipped whole.
        pyscript = {path: text for path, text in library.items() if path.startswith("pyscript/")}
        load_needs(job["sources"] | pyscript, library)
        needed = {source_path(module) for module in list(sys.modules)} & library.keys()
        with open("/job/needed.json", "w") as listing:
            json.dump(sorted(needed | pyscript.keys()), listing)


if __name__ == "__main__":
    main()
