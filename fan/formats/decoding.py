"""A file's bytes as text. The page gets only text, so the build leaves this module out."""

import math

from charset_normalizer import from_bytes

from fan.engine.errors import NotationError

# The last has a letter for every byte, so a title in any other code page does no harm.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1256"]


def decode(data: bytes) -> str:
    readings = [
        str(match) for match in from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    ]
    if not readings:
        raise NotationError("This is not plain text. Save it as UTF-8.")
    # The library ranks by likeness to prose, which a row of suit symbols fails. A board is
    # mostly ASCII, so its true reading is the shortest in UTF-8.
    return min(readings, key=lambda text: len(text.encode()))
