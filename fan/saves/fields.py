"""Checks for data that comes back from storage or from a file. All raise NotationError."""

import json
import os
import re
import time
from collections.abc import Collection
from datetime import date
from itertools import accumulate
from typing import Any, TypeVar

from fan.engine.errors import NotationError, quoted
from fan.formats.notation import parse_day
from fan.language import _

T = TypeVar("T")
_DEEPEST = 20
_LARGEST = 10**15
ID_LENGTH = 10
to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def new_id() -> str:
    return os.urandom(ID_LENGTH // 2).hex()


def timestamp() -> int:
    """Milliseconds since 1970."""
    return time.time_ns() // 10**6


def parse_json(text: str) -> Any:
    # Deep nesting overflows the browser's stack, which Python cannot catch.
    if text.count("[") + text.count("{") > _DEEPEST:
        brackets = re.findall(r"[][{}]", re.sub(r'"[^"]*"', "", re.sub(r"\\.", "", text)))
        if max(accumulate(1 if mark in "[{" else -1 for mark in brackets), default=0) > _DEEPEST:
            raise NotationError(_("The file is nested too deeply."))
    try:
        return json.loads(text)
    except ValueError:
        raise not_json() from None


def not_json() -> NotationError:
    return NotationError(_("The file is damaged or cut short: it is not valid JSON."))


def damaged(field: str) -> NotationError:
    return NotationError(_("The field {name} is missing or damaged.").format(name=quoted(field)))


def typed(value: object, kind: type[T], field: str) -> T:
    if type(value) is not kind:
        raise damaged(field)
    return value


def list_of(value: object, kind: type[T], field: str) -> list[T]:
    items = typed(value, list, field)
    if set(map(type, items)) - {kind}:
        raise damaged(field)
    return items


def row(value: object, length: int, field: str) -> list[Any]:
    if len(items := typed(value, list, field)) != length:
        raise damaged(field)
    return items


def whole(value: object, field: str, largest: int = _LARGEST) -> int:
    if type(value) is not int or not 0 <= value <= largest:
        raise damaged(field)
    return value


def one_of(value: object, choices: Collection[str], field: str) -> str:
    if type(value) is not str or value not in choices:
        raise damaged(field)
    return value


def optional_day(value: object) -> date | None:
    return None if value is None else parse_day(typed(value, str, "day"))
