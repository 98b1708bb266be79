"""Edits to the JavaScript of Pyodide and PyScript, by its path in node_modules."""

from web.site.edits import Edits

GLUE = "pyodide/pyodide.asm.mjs"

# Pyodide gives each of its many exports an address, for extension modules to link to. We load none,
# so only those that Pyodide itself asks for need one.
PYODIDE: Edits = {
    GLUE: {
        r"updateGOT\(origExports\)": (
            "updateGOT(Object.fromEntries(Object.keys(GOT)"
            ".filter(name=>name in origExports).map(name=>[name,origExports[name]])))"
        ),
        r"updateTableMap\(0,wasmTable\.length\)": "",
        # It would also compile a small module for each function of WebGL.
        r"if\(entry\.value==-1\)": 'if(entry.value==-1&&!symName.startsWith("emscripten_gl"))',
    }
}

# PyScript opens IndexedDB for a cache of packages, and so cannot start where storage is forbidden.
# We install no packages. In the worker's code, which is held in a string, the names are minified.
_NO_PACKAGE_CACHE = {
    r"new [\w$]+\(`\$\{[\w$]+\}@\$\{[\w$]+\}`\)": "Object.assign(new Map,{sync(){},close(){}})"
}

PYSCRIPT: Edits = {
    # Editors, terminals and the like.
    "@pyscript/core/src/plugins.js": {r"(?s)^export default \{.+": "export default {};"},
    # PyScript's Python package would be compiled at every start; our library has it compiled.
    "@pyscript/core/src/stdlib.js": {
        r"(?s)\A.+export const stdlib\b.+export const optional\b.+": (
            'export const stdlib = "import pyscript", optional = "";'
        )
    },
    # Access to the user's folders, which opens IndexedDB as soon as it is loaded.
    "@pyscript/core/src/fs.js": {r"new IDBMap\(NAMESPACE\)": "new Map()"},
    "polyscript/esm/interpreter/pyodide.js": _NO_PACKAGE_CACHE,
    "polyscript/esm/worker/xworker.js": _NO_PACKAGE_CACHE,
}
