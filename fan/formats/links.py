"""Links to a game, a board or a daily board, and to a puzzle, a review or a lesson over it."""

import re
from collections.abc import Callable
from datetime import date
from typing import Any, NamedTuple

from fan.engine.cards import Card
from fan.engine.deals import GRADES
from fan.engine.errors import NotationError, quoted
from fan.engine.moves import AnyMove, Turn
from fan.engine.variant import Variant
from fan.formats.codec import check_code, draft_of, is_deal
from fan.formats.notation import parse_card, parse_day, parse_deal_number, parse_move, variant_named
from fan.games import FAN
from fan.language import _

LONGEST_LINK = 2000  # without its moves
# Several times the longest real game, in a link that servers and messengers still take.
MOST_MOVES = 1000
_LINES = re.compile("[?&](played|moves|line|why)=[^&]*")
_LONGEST_WITH_MOVES = 40_000
# What a sentence, a bracket, a quotation or Markdown leaves on the end of a link in a message.
_CLOSERS = ".,;:!?…)]}>\"'»«›‹”“’‘*_~`。、，！？）」 \xa0\u202f\u200b\r\n"


class Link(NamedTuple):
    """A game, and perhaps a board and the modes open over it. Prints as the query of an address."""

    variant: Variant
    code: str | None = None
    day: date | None = None
    grade: str | None = None  # of a daily board, unless it is the day's own
    puzzle: str | None = None  # the board code of its position
    trap: AnyMove | None = None  # the puzzle's tempting move
    aim: Card | None = None  # or else the card that it asks to have sent home
    learn: str | None = None  # the name of a step of the course
    played: Turn | None = None  # in the puzzle or the drill
    moves: Turn | None = None  # a game to review
    own: bool = False  # that game is the player's, with its other tries
    line: Turn | None = None  # a variation, from the start
    at: int | None = None  # how many moves are made, if not all
    seconds: int | None = None  # how long the game took
    helped: bool = False  # the coach helped with it
    mistakes: int | None = None  # in all its tries
    why: Turn | None = None  # the moves that lead to what a lesson explains
    trace: str | None = None  # the card whose needs are traced, or "hint"
    step: int | None = None  # of the lesson, the tracing or a chapter's introduction
    edit: str | None = None  # the board code of the cards entered so far
    cards: str | None = None  # the board code of what it opens at, for the first paint alone

    @property
    def names_a_mode(self) -> bool:
        fields = (self.puzzle, self.learn, self.moves, self.why, self.trace, self.edit)
        return any(field is not None for field in fields)

    def __str__(self) -> str:
        fields: dict[str, object] = {"game": self.variant.key}
        if self.day:
            fields |= {"daily": self.day} | ({"grade": self.grade} if self.grade else {})
        elif self.code:
            fields["deal" if is_deal(self.code) else "board"] = self.code
        for name in _READERS:
            if (value := getattr(self, name)) is not None and value is not False:
                is_line = _READERS[name] is _parse_moves
                fields[name] = (
                    ",".join(map(str, value)) if is_line else "yes" if value is True else value
                )
        return "?" + "&".join(f"{name}={value}" for name, value in fields.items())


def parse_link(query: str) -> Link | None:
    """Reads an address from its `?` on. None if it asks for no game; other fields are ignored."""
    # In `deal=#ms617` the number has become the fragment. Any other fragment is not ours.
    query = query.replace("deal=#", "deal=").partition("#")[0]
    if len(query) > _LONGEST_WITH_MOVES or len(_LINES.sub("", query)) > LONGEST_LINK:
        raise NotationError(_("The link is too long to be one of ours."))
    pairs = (pair.partition("=") for pair in query.removeprefix("?").split("&"))
    fields = {name: _unescape(value).rstrip(_CLOSERS) for name, _equals, value in pairs}
    if not fields.keys() & {"game", "deal", "board", "daily", "puzzle", "learn", "moves"}:
        return None
    variant = variant_named(fields.get("game", FAN.key).lower())
    modes: dict[str, Any] = {n: read(fields[n]) for n, read in _READERS.items() if n in fields}
    link = Link(variant, **modes)
    if link.edit:
        draft_of(variant, link.edit)
    if link.puzzle is not None:
        return link._replace(puzzle=check_code(variant, link.puzzle))
    if "board" in fields:
        return link._replace(code=check_code(variant, fields["board"].upper()))
    if "deal" in fields:
        return link._replace(code=str(parse_deal_number(fields["deal"])))
    if "daily" in fields:
        return link._replace(
            day=parse_day(fields["daily"]), grade=_parse_grade(fields.get("grade"))
        )
    if link.moves is not None and not link.learn:
        raise NotationError(_("The link has moves, but no deal or board to play them on."))
    return link


def _parse_grade(text: str | None) -> str | None:
    if text and text.lower() not in GRADES:
        raise NotationError(_("{text} is not a grade.").format(text=quoted(text)))
    return text.lower() if text else None


def _parse_moves(text: str) -> Turn:
    words = text.replace(",", " ").split()
    if len(words) > MOST_MOVES:
        raise NotationError(_("A link holds at most {count} moves.").format(count=MOST_MOVES))
    return tuple(map(parse_move, words))


def _parse_count(text: str) -> int | None:
    """Another site may add a field of the same name, so one that is no count is ignored."""
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else None


# How each field beyond the board is read, in the order in which they are written.
_READERS: dict[str, Callable[[str], object]] = {
    "puzzle": str.upper,
    "trap": parse_move,
    "aim": parse_card,
    "learn": str.lower,
    "edit": str.upper,
    "cards": str.upper,
    "seconds": _parse_count,
    "mistakes": _parse_count,
    **dict.fromkeys(("helped", "own"), lambda text: text == "yes"),
    "at": _parse_count,
    "trace": lambda text: text if text == "hint" else str(parse_card(text)),
    "step": _parse_count,
    **dict.fromkeys(("played", "moves", "line", "why"), _parse_moves),
}


def _unescape(value: str) -> str:
    # urllib would cost the page far more than this.
    def letters(run: re.Match[str]) -> str:
        return bytes.fromhex(run[0].replace("%", "")).decode(errors="replace")

    return re.sub("(?:%[0-9A-Fa-f]{2})+", letters, value.replace("+", " "))
