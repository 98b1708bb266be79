"""Which fan each line is, and what it holds."""

from typing import NamedTuple

from fan.engine.position import Fan
from fan.engine.variant import Variant
from fan.formats.reader.lines import Line, Sheet, read_cards, without_label
from fan.formats.reader.spelling import is_empty, join_suits
from fan.language import _


class Row(NamedTuple):
    line: Line
    cards: Fan


def read_fans(variant: Variant, sheet: Sheet) -> list[Row]:
    """A row for each fan up to the last that is given."""
    labelled = [without_label(line) for line in sheet.fans]
    labels = [label for label, line in labelled if label is not None or line.words]
    # A number on only a few lines is no label, but a card that has lost its suit.
    if 2 * labels.count(None) >= len(labels):
        labelled = [(None, line) for line in _with_blank_fans(variant, sheet)]
    first_label = 0 if labelled and labelled[0][0] == 0 else 1
    rows: list[Row] = []
    for label, line in labelled:
        index = len(rows) if label is None else label - first_label
        row = Row(line, _cards(line))
        if index < len(rows):
            raise line.error(
                _("Line {line}: fan {number} is given twice or out of order."), number=label
            )
        rows += [Row(line, ())] * (index - len(rows)) + [row]
        if len(rows) > variant.fan_count:  # which is a fault, whatever follows
            break
    return rows


def _with_blank_fans(variant: Variant, sheet: Sheet) -> list[Line]:
    """PySolFC writes an empty fan as a blank line. Believe that if it gives the game's count."""
    if not sheet.fans:
        return []
    first, last = sheet.fans[0].number, sheet.fans[-1].number
    missing = variant.fan_count - len(sheet.fans)
    # Blank lines above the first fan or below the last may be mere margins.
    for top in (0, first):
        blanks = [line for line in sheet.blanks if line.number > top]
        if sum(line.number < last for line in blanks) <= missing <= len(blanks):
            return sorted(sheet.fans + blanks[:missing], key=lambda line: line.number)
    return sheet.fans


def _cards(line: Line) -> Fan:
    if is_empty(line.words):
        return ()
    has_bullet = line.words[0] == "-"
    words = join_suits(line.words[has_bullet:])
    return tuple(card for word in words for card in read_cards(line, word))
