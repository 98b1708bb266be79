"""The foundations: on one line, or with a row for each suit."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fan.engine.cards import SUITS
from fan.engine.errors import quoted
from fan.formats.reader.lines import Heading, Line, Sheet
from fan.formats.reader.spelling import RANK_SPELLINGS, is_empty, plain
from fan.language import _

_COURTS = "TJQKRDVB"
_ENTRY = re.compile(
    f"(?:(?P<suit>[{SUITS}])[- ]?(?P<height>[0-9]+|[A{_COURTS}])"
    f"|(?P<rank>10|[1-9A{_COURTS}]) ?(?P<of>[{SUITS}]))(?= |$)|[^ ]+"
)


class Home(NamedTuple):
    """A foundation's height, and where that was said."""

    rank: int
    line: Line
    text: str


def read_homes(sheet: Sheet) -> dict[str, Home] | None:
    """By suit, for those that are given. None if the board says nothing of its foundations."""
    heading = sheet.headings.get(Heading.FOUNDATIONS)
    if not heading and not sheet.homes:
        return None
    homes: dict[str, Home] = {}
    for line in [heading, *sheet.homes] if heading else sheet.homes:
        for suit, home, is_card in _entries(line):
            below = homes.get(suit)
            if below and not (is_card and below.line is line):
                message = _("Line {line}: {text} gives that suit a second time.")
                raise line.error(message, text=quoted(home.text))
            if below and home.rank != below.rank + 1:
                message = _("Line {line}: {text} cannot follow {under} on a foundation.")
                raise line.error(message, text=quoted(home.text), under=quoted(below.text))
            homes[suit] = home
    return homes


def _entries(line: Line) -> Iterator[tuple[str, Home, bool]]:
    """Reads `H-0 C-A S-10`, the cards `AC 10S`, or in one suit's row bare ranks too: `A 2 3`."""
    typed = re.sub(" ?[-=] ?", "-", " ".join(line.words))
    # Each letter keeps its place, so that an entry can be quoted as it was typed.
    for found in _ENTRY.finditer("".join(map(plain, typed))):
        text = typed[found.start() : found.end()]
        if not text.strip("-") or is_empty([text]):
            continue
        suit = found["suit"] or found["of"] or line.suit
        rank = RANK_SPELLINGS.get(found["height"] or found["rank"] or found[0])
        if rank is None or suit is None:
            message = _("Line {line}: {text} is not a foundation. Write H-0, H-A or H-7.")
            raise line.error(message, text=quoted(text))
        if line.suit and suit != line.suit:
            message = _("Line {line}: {text} is not of this foundation’s suit.")
            raise line.error(message, text=quoted(text))
        yield suit, Home(rank, line, text), "-" not in text
