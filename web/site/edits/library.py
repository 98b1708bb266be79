"""Edits to the library's sources, so that Pyodide starts without what a card game never calls.

Left alone it would load sockets, TLS, subprocesses, logging, archives and a package installer. The
edits remove such work and leave the rest as it is.
"""

from web.site import BuildError
from web.site.edits import Edits, apply

_UNUSED_ASYNCIO = "base_events|graph|protocols|runners|streams|subprocess|threads|transports"

EDITS: Edits = {
    # Pyodide brings an event loop of its own, so only tasks, futures, locks and queues stay.
    "asyncio/__init__.py": {
        rf"^from \.({_UNUSED_ASYNCIO}) import \*$": "",
        rf"\b({_UNUSED_ASYNCIO})\.__all__": "()",
        r"from \.unix_events import \*.*\n.*unix_events.__all__": "pass",
    },
    "asyncio/events.py": {
        r"^import (signal|socket)$": r"import _\1 as \1",
        r"^import subprocess$": "",
        r"subprocess\.PIPE": "-1",
    },
    "asyncio/futures.py": {r"^import logging$": "", r"logging\.DEBUG": "10"},
    "concurrent/futures/_base.py": {
        r"^import logging$|^LOGGER = .*": "",
        r"\bLOGGER\.": '__import__("logging").getLogger("concurrent.futures").',
    },
    "pyodide/webloop.py": {
        r"asyncio\.DefaultEventLoopPolicy": "asyncio.events._BaseDefaultEventLoopPolicy",
        r"asyncio\.set_event_loop_policy": "asyncio.events._set_event_loop_policy",
        r"^_orig_run = asyncio\.run$|^@wraps\(_orig_run\)$": "",
        r"^    asyncio\.run = _run$": "",
    },
    # Works out a signature for the docstring of each of Pyodide's built-in functions.
    "_pyodide/docstring.py": {r"^    from inspect import _empty, signature$": '    return ""'},
    # Its colour themes are dataclasses, which are slow to define.
    "traceback.py": {r"^import _colorize$": "", r"\b_colorize\.": '__import__("_colorize").'},
    "pyodide/_package_loader.py": {
        r"(?s)\A.+\bSITE_PACKAGES =.+\bDSO_DIR =.+def init_loaded_packages\(.+": (
            "import sys\n"
            "from collections import UserString as Path\n"
            "SITE_PACKAGES = Path('/lib/python%d.%d/site-packages' % sys.version_info[:2])\n"
            "DSO_DIR = Path('/usr/lib')\n"
            "def init_loaded_packages(): pass\n"
        )
    },
    "pyscript/__init__.py": {r"^from pyscript\.(display|fetch|storage|websocket) import .*": ""},
}
UNUSED_PYSCRIPT = ("display", "fetch", "flatted", "fs", "media", "storage", "web", "websocket")


def trim(sources: dict[str, str]) -> dict[str, str]:
    unused = {f"pyscript/{name}.py" for name in UNUSED_PYSCRIPT}
    if gone := unused - sources.keys():
        raise BuildError(f"PyScript has changed: web/site/edits cannot find {min(gone)}")
    return {path: text for path, text in apply(EDITS, sources).items() if path not in unused}
