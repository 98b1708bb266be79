"""Board codes and the links made of them.

A board code names a starting position in one word. It is a deal number, or a board written as
`2A00-JDKS4S-0-...`: the foundations in the order H C D S, then each fan, with 0 for none.
"""

import re
from datetime import date
from typing import NamedTuple

from fan.engine.cards import HOME_RANKS, SUITS
from fan.engine.deals import deal
from fan.engine.errors import NotationError
from fan.engine.position import Position
from fan.engine.rules import is_won
from fan.engine.variant import Variant
from fan.formats.notation import parse_day, parse_deal_number, variant_named
from fan.formats.reader import parse_board
from fan.games import FAN

LONGEST_LINK = 2000
_DEAL_CODE = re.compile(r"[1-9][0-9]{0,19}")


def board_code(position: Position) -> str:
    homes = "".join(HOME_RANKS[rank] for rank in position.foundations)
    return "-".join([homes, *("".join(map(str, fan)) or "0" for fan in position.fans)])


def is_deal(code: str) -> bool:
    return _DEAL_CODE.fullmatch(code) is not None


def start_of(variant: Variant, code: str) -> Position:
    """The position that a board code names."""
    if is_deal(code):
        return deal(variant, int(code))
    damaged = NotationError(f"Its board is not a whole board of {variant.title}.")
    homes, *fans = code.split("-")
    lines = ["Foundations: " + " ".join(map("-".join, zip(SUITS, homes, strict=False)))]
    lines += [": " + " ".join(re.findall("..", fan)) for fan in fans]
    try:
        position = parse_board(variant, "\n".join(lines))
    except NotationError:
        raise damaged from None
    # The reader forgives what people type; a code that needs forgiving has been damaged.
    if board_code(position) != code:
        raise damaged
    if is_won(position):
        raise NotationError("Every card of that board is already home.")
    return position


def check_code(variant: Variant, code: str) -> str:
    if not is_deal(code):
        start_of(variant, code)
    return code


class Link(NamedTuple):
    """A game, and perhaps a board or a daily date. Prints as the query of an address."""

    variant: Variant
    code: str | None = None
    day: date | None = None

    def __str__(self) -> str:
        if self.day:
            return f"?game={self.variant.key}&daily={self.day}"
        if self.code is None:
            return f"?game={self.variant.key}"
        return f"?game={self.variant.key}&{'deal' if is_deal(self.code) else 'board'}={self.code}"


def parse_link(query: str) -> Link | None:
    """Reads the query of an address. None if it asks for no game; other fields are ignored."""
    if len(query) > LONGEST_LINK:
        raise NotationError("It is too long to be one of ours.")
    pairs = (pair.partition("=") for pair in query.removeprefix("?").split("&"))
    fields = {name: _unescape(value) for name, _, value in pairs}
    if not fields.keys() & {"game", "deal", "board", "daily"}:
        return None
    variant = variant_named(fields.get("game", FAN.key).lower())
    if "board" in fields:
        return Link(variant, check_code(variant, fields["board"].upper()))
    if "deal" in fields:
        return Link(variant, str(parse_deal_number(fields["deal"])))
    if "daily" in fields:
        return Link(variant, day=parse_day(fields["daily"]))
    return Link(variant)


def _unescape(value: str) -> str:
    # Our fields are ASCII, and urllib would cost the page far more than this.
    return re.sub("%([0-9A-Fa-f]{2})", lambda code: chr(int(code[1], 16)), value.replace("+", " "))
