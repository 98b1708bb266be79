"""Checks for data that comes back from storage or from a file. All raise NotationError."""

import json
import re
from datetime import date
from itertools import accumulate
from typing import Any, TypeVar

from fan.engine.errors import NotationError, quoted
from fan.formats.notation import parse_day

T = TypeVar("T")
_DEEPEST = 20
_LARGEST = 10**15


def parse_json(text: str) -> Any:
    # Deep nesting overflows the browser's stack, which Python cannot catch.
    if text.count("[") + text.count("{") > _DEEPEST:
        brackets = re.findall(r"[][{}]", re.sub(r'"[^"]*"', "", re.sub(r"\\.", "", text)))
        if max(accumulate(1 if mark in "[{" else -1 for mark in brackets), default=0) > _DEEPEST:
            raise NotationError("It is nested too deeply.")
    try:
        return json.loads(text)
    except ValueError:
        raise NotationError("It is not valid JSON.") from None


def typed(value: object, kind: type[T], what: str) -> T:
    if type(value) is not kind:
        raise NotationError(f"{what} is missing or of the wrong type.")
    return value


def whole(value: object, what: str, largest: int = _LARGEST) -> int:
    if not 0 <= (number := typed(value, int, what)) <= largest:
        raise NotationError(f"{what} is out of range.")
    return number


def one_of(value: object, choices: tuple[str, ...], what: str) -> str:
    if (text := typed(value, str, what)) not in choices:
        raise NotationError(f"{what} cannot be {quoted(text)}.")
    return text


def optional_day(value: object) -> date | None:
    return None if value is None else parse_day(typed(value, str, "A date"))
