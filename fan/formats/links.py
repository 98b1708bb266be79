"""Links to a game, a board, a daily board or a puzzle."""

import re
from datetime import date
from typing import NamedTuple

from fan.engine.errors import NotationError
from fan.engine.variant import Variant
from fan.formats.codec import check_code, is_deal
from fan.formats.notation import parse_day, parse_deal_number, variant_named
from fan.games import FAN
from fan.language import _

LONGEST_LINK = 2000
# What a sentence, a bracket, a quotation or Markdown leaves on the end of a link in a message.
_CLOSERS = ".,;:!?…)]}>\"'»«›‹”“’‘*_~`。、，！？）」 \xa0\u202f\u200b\r\n"


class Link(NamedTuple):
    """A game, and perhaps a board, a daily date or a puzzle. Prints as the query of an address."""

    variant: Variant
    code: str | None = None
    day: date | None = None
    puzzle: str | None = None  # the board code of its position

    def __str__(self) -> str:
        game = f"?game={self.variant.key}"
        if self.puzzle:
            return f"{game}&puzzle={self.puzzle}"
        if self.day:
            return f"{game}&daily={self.day}"
        if self.code:
            return f"{game}&{'deal' if is_deal(self.code) else 'board'}={self.code}"
        return game


def parse_link(query: str) -> Link | None:
    """Reads an address from its `?` on. None if it asks for no game; other fields are ignored."""
    # In `deal=#ms617` the number has become the fragment. Any other fragment is not ours.
    query = query.replace("deal=#", "deal=").partition("#")[0]
    if len(query) > LONGEST_LINK:
        raise NotationError(_("The link is too long to be one of ours."))
    pairs = (pair.partition("=") for pair in query.removeprefix("?").split("&"))
    fields = {name: _unescape(value).rstrip(_CLOSERS) for name, _equals, value in pairs}
    if not fields.keys() & {"game", "deal", "board", "daily", "puzzle"}:
        return None
    variant = variant_named(fields.get("game", FAN.key).lower())
    if "puzzle" in fields:
        return Link(variant, puzzle=check_code(variant, fields["puzzle"].upper()))
    if "board" in fields:
        return Link(variant, check_code(variant, fields["board"].upper()))
    if "deal" in fields:
        return Link(variant, str(parse_deal_number(fields["deal"])))
    if "daily" in fields:
        return Link(variant, day=parse_day(fields["daily"]))
    return Link(variant)


def _unescape(value: str) -> str:
    # urllib would cost the page far more than this.
    def letters(run: re.Match[str]) -> str:
        return bytes.fromhex(run[0].replace("%", "")).decode(errors="replace")

    return re.sub("(?:%[0-9A-Fa-f]{2})+", letters, value.replace("+", " "))
