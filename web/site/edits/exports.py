"""Drops the exports of Pyodide's WebAssembly that its JavaScript never names.

Thousands are there only for extension modules to link to. The game loads none, yet the browser
would download their names and wrap each one at every start. No code in the module is changed.
"""

import re
from collections.abc import Callable

from web.site import BuildError

_EXPORT_SECTION = 7
_HEADER_BYTES = 8
_BINDING = re.compile(r'(\w+)=Module\["\1"\]=wasmExports\["(\w+)"\];')
# Where every export is named, whether it is used or not.
_DECLARATIONS = re.compile(r"var (?:[\w$]+,){1000,}")
_WRAPPER = re.compile(r'wasmExports\["(\w+)"\]=makeWrapper_\w+\(wasmExports\["\1"\]\);')


def drop_unused(wasm: bytes, glue: str, other_scripts: str) -> tuple[bytes, str]:
    """The module and its glue, without the exports that no script mentions."""
    rest = glue
    for listing in (_BINDING, _DECLARATIONS, _WRAPPER):
        rest, count = listing.subn(" ", rest)
        if not count:
            raise BuildError(f"Pyodide has changed: web/site/edits cannot find {listing.pattern}")
    mentioned = set(re.findall(r"\w+", rest + other_scripts))
    variables = {
        variable: name
        for variable, name in _BINDING.findall(glue)
        if not {variable, name} & mentioned
    }
    bound = set(re.findall(r'wasmExports\["(\w+)"\]', glue)) - set(variables.values())

    def is_used(name: str) -> bool:
        return name in mentioned or f"_{name}" in mentioned or name in bound

    glue = _BINDING.sub(lambda found: "" if found[1] in variables else found[0], glue)
    glue = _WRAPPER.sub(lambda found: found[0] if is_used(found[1]) else "", glue)
    glue = _DECLARATIONS.sub(
        lambda found: "var " + ",".join(v for v in found[0][4:].split(",") if v not in variables),
        glue,
    )
    return _filter_exports(wasm, is_used), glue


def section(wasm: bytes, kind: int) -> tuple[int, int, int]:
    """Where a section of the module starts, where its contents do, and where it ends."""
    start = _HEADER_BYTES
    while True:
        size, contents = _read_number(wasm, start + 1)
        if wasm[start] == kind:
            return start, contents, contents + size
        start = contents + size


def _filter_exports(wasm: bytes, keep: Callable[[str], bool]) -> bytes:
    start, at, end = section(wasm, _EXPORT_SECTION)
    count, at = _read_number(wasm, at)
    kept = []
    for _ in range(count):  # each is a name, a byte for its kind, and an index
        length, name_at = _read_number(wasm, at)
        _, following = _read_number(wasm, name_at + length + 1)
        if keep(wasm[name_at : name_at + length].decode()):
            kept.append(wasm[at:following])
        at = following
    contents = _number(len(kept)) + b"".join(kept)
    return wasm[: start + 1] + _number(len(contents)) + contents + wasm[end:]


def _read_number(data: bytes, at: int) -> tuple[int, int]:
    """An unsigned LEB128 number, and where it ends."""
    value = shift = 0
    while data[at] & 0x80:
        value |= (data[at] & 0x7F) << shift
        at, shift = at + 1, shift + 7
    return value | data[at] << shift, at + 1


def _number(value: int) -> bytes:
    return bytes([value]) if value < 0x80 else bytes([value & 0x7F | 0x80]) + _number(value >> 7)
