"""Every change that the build makes to Pyodide and PyScript, for a smaller and quicker start.

The edits fit the pinned versions. After an upgrade, one that no longer fits stops the build and
names itself. `python build.py --stock-runtime` makes none of them.
"""

import re
from collections.abc import Callable, Mapping
from pathlib import Path

from web.site import BuildError

FILES = sorted(Path(__file__).parent.glob("*.py"))

Replacement = str | Callable[[re.Match[str]], str]
# For each file, patterns and their replacements.
Edits = Mapping[str, Mapping[str, Replacement]]


def apply(edits: Edits, sources: dict[str, str]) -> dict[str, str]:
    edited = dict(sources)
    for path, replacements in edits.items():
        for pattern, new in replacements.items():
            edited[path], count = re.subn(pattern, new, edited.get(path, ""), flags=re.MULTILINE)
            if not count:
                raise BuildError(f"{path} has changed: web/site/edits cannot find {pattern}")
    return edited
