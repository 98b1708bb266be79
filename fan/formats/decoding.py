"""A file's bytes as text. The page gets only text, so the build leaves this module out."""

import chardet

from fan.engine.errors import NotationError


def decode(data: bytes) -> str:
    encoding = chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB)["encoding"]
    if encoding is None:
        raise NotationError("This is not plain text. Save it as UTF-8.")
    return data.decode(encoding, "replace")
