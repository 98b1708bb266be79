"""Unties the functions of Pyodide's glue that its WebAssembly never imports.

Most of the glue is WebGL, SDL and sound for extension modules. Once nothing lists such a function,
web/tools/glue.js can shake it out, so that it is neither downloaded nor defined at every start.
"""

import re

from web.site.edits import Replacement, apply
from web.site.edits.exports import section
from web.site.edits.scripts import GLUE

_IMPORT_SECTION = 2
# Where a script may read a property: after a dot, by a string, or by taking an object apart.
_PROPERTIES = re.compile(r"""\.[\w$]+|["'][\w$]+["']|\{[\w$:,]+\}[=),]""")
_WRAPPER = r"(?s)\Aasync function _createPyodideModule\(moduleArg=\{\}\)\{(.+)return moduleRtn\}.+"


def untie(glue: str, wasm: bytes, other_scripts: str) -> str:
    """The body of the glue's one function, as a module, since only a module can be shaken."""
    _, start, end = section(wasm, _IMPORT_SECTION)

    def is_needed(name: str) -> bool:
        # It asks only for the addresses of WebGL's functions, and scripts.py gives it none.
        is_imported = wasm.find(bytes([len(name)]) + name.encode(), start, end) >= 0
        return is_imported and not name.startswith("emscripten_gl")

    listing = r'(?<![\w$])Module\["([\w$]+)"\]=\1;'
    reads = _PROPERTIES.findall(re.sub(listing, "", glue) + other_scripts)
    properties = set(re.findall(r"[\w$]+", " ".join(reads)))

    def imports(found: re.Match[str]) -> str:
        kept = (entry for entry in found[1].split(",") if is_needed(entry.partition(":")[0]))
        return f"var wasmImports={{{','.join(kept)}}}"

    edits: dict[str, Replacement] = {
        r"var wasmImports=\{([^{}]+)\}": imports,
        listing: lambda found: found[0] if found[1] in properties else "",
        r'(?<![\w$.])_?([\w$]+)\.sig="\w*";': lambda found: found[0] if is_needed(found[1]) else "",
        # Code that may evaluate a string in its own scope keeps every name alive.
        r"(?<![\w$.])eval\(": "(0,eval)(",
        _WRAPPER: r"\1;glueResult=moduleRtn",
    }
    return apply({GLUE: edits}, {GLUE: glue})[GLUE]
