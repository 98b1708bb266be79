"""Solvitaire's JSON deal: `{"tableau piles": [["QD", "JC", "10C"], ...], "cells": [...]}`."""

import json
import re
from collections.abc import Container

from fan.engine.cards import DECK, HOME_RANKS
from fan.engine.errors import NotationError
from fan.formats.reader.lines import Heading, Line, Sheet, sheet_of_text, words_of
from fan.language import _

_FANS = "tableau piles"
_HEADINGS = {"foundations": Heading.FOUNDATIONS, "cells": Heading.CELLS}


def is_solvitaire(text: str) -> bool:
    return f'"{_FANS}"' in text.partition("{")[2]


def sheet_of_json(text: str, unused: Container[Heading] = ()) -> Sheet:
    def line(offset: int, value: object = None) -> Line:
        return Line(text.count("\n", 0, offset) + 1, _words(value), has_colon=True)

    start = text.index(f'"{_FANS}"')
    try:
        fields, end = json.JSONDecoder().raw_decode(text, text.index("{"))
    except (ValueError, RecursionError) as error:
        raise _damaged(line(getattr(error, "pos", start))) from None
    piles = fields.get(_FANS)
    if not isinstance(piles, list) or not all(isinstance(pile, list) for pile in piles):
        raise _damaged(line(start))
    # The first bracket after the name opens the list of piles, and each further one a pile.
    opens = [start + found.start() for found in re.finditer(r"\[", text[start:])][1:]
    fans = [line(at, pile) for at, pile in zip(opens, piles[: len(DECK)], strict=False)]
    headings = {
        kind: line(text.find(f'"{name}"'), fields[name])
        for name, kind in _HEADINGS.items()
        if name in fields
    }
    # The format has no place for redeals, so those lines stand around it. The rest is skipped.
    before, inside = text[: text.index("{")], text[text.index("{") : end]
    around = sheet_of_text(before + "\n" * inside.count("\n") + text[end:], unused).headings
    return Sheet([], around | headings, [], fans, [])


def _damaged(line: Line) -> NotationError:
    return line.error(_("Line {line}: this JSON is damaged, or is not a deal."))


def _words(value: object) -> list[str]:
    """The cards of a list, or of a list of lists, with a dash for each that is left empty."""
    text = re.sub('""|null', "-", json.dumps(value, ensure_ascii=False))
    # Solvitaire also takes a number for an Ace or a court card.
    text = re.sub('(?<=")1[0-3]?(?=[A-Za-z]")', lambda rank: HOME_RANKS[int(rank[0])], text)
    return words_of(text)
