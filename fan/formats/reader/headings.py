"""The lines that are no fan: the foundations, the cells, the deal, and what is left to spend."""

import re
from collections.abc import Collection

from fan.engine.cards import KING, SUITS, Card
from fan.engine.errors import NotationError, quoted
from fan.engine.position import Reserve
from fan.engine.variant import Variant
from fan.formats.notation import parse_deal_number
from fan.formats.reader.lines import RANK_SPELLINGS, Heading, Line, is_empty, join_suits, read_cards
from fan.language import _, ngettext

_RANK = "10|[2-9ATJQK]"


def read_homes(variant: Variant, line: Line) -> tuple[int, ...]:
    """Reads `H-0 C-A S-10`, or the top cards: `AC 10S`. A suit left out is as it was dealt."""
    text = re.sub(" ?[-=] ?", "-", " ".join(line.words))
    entry = f"(?i)([{SUITS}])[- ]?([0-9]+|[ATJQK])(?= |$)|({_RANK}) ?([{SUITS}])(?= |$)|[^ ]+"
    ranks: dict[str, int] = {}
    for found in re.finditer(entry, text, re.ASCII):
        if not found[0].strip("-") or is_empty([found[0]]):
            continue
        rank = RANK_SPELLINGS.get((found[2] or found[3] or "").upper())
        if rank is None:
            message = _("Line {line}: {text} is not a foundation. Write H-0, H-A or H-7.")
            raise line.error(message, text=quoted(found[0]))
        suit = (found[1] or found[4]).upper()
        if suit in ranks and not (found[3] and rank == ranks[suit] + 1):
            message = _("Line {line}: {text} gives that suit a second time.")
            raise line.error(message, text=quoted(found[0]))
        if rank < variant.starting_rank:
            raise aces_start_home(variant, line, found[0])
        ranks[suit] = rank
    return tuple(ranks.get(suit, variant.starting_rank) for suit in SUITS)


def aces_start_home(variant: Variant, line: Line, text: str) -> NotationError:
    message = _("Line {line}: {text} cannot be, since in {game} the Aces start on the foundations.")
    return line.error(message, text=quoted(text), game=_(variant.title))


def infer_homes(present: Collection[Card]) -> tuple[int, ...]:
    """Takes each suit to be home up to its lowest card on the table."""
    return tuple(
        min((card.rank - 1 for card in present if card.suit == suit), default=KING)
        for suit in SUITS
    )


def read_reserve(variant: Variant, headings: dict[Heading, Line]) -> Reserve:
    """A line that is left out means empty cells, deal 1, and nothing used yet."""
    redeals = _read_count(variant, headings, Heading.REDEALS, variant.redeals)
    draws = _read_count(variant, headings, Heading.DRAWS, variant.draws)
    if redeals and draws < variant.draws:
        raise headings[Heading.DRAWS].error(
            _('Line {line}: the draw comes only after the last redeal, so write "Redeals: 0".')
        )
    # Without redeals, "Deal: 617" is just a title.
    deal_line = headings.get(Heading.DEAL) if variant.redeals else None
    cells = _read_cells(variant, headings.get(Heading.CELLS, Line(0, [])))
    return Reserve(cells, redeals, draws, _read_deal(deal_line) if deal_line else 1)


def _read_cells(variant: Variant, line: Line) -> tuple[Card | None, ...]:
    cells: list[Card | None] = []
    for word in join_suits(line.words):
        cells += [None] if is_empty([word]) else read_cards(line, word)
    if any(cells[variant.cells :]):
        message = _("Line {line}: {game} has no free cells.")
        if variant.cells:
            message = ngettext(
                "Line {line}: {game} has only {count} free cell.",
                "Line {line}: {game} has only {count} free cells.",
                variant.cells,
            )
        raise line.error(message, game=_(variant.title), count=variant.cells)
    return (*cells, *[None] * variant.cells)[: variant.cells]


def _read_deal(line: Line) -> int:
    # From the text itself, since its words have lost the marks between groups of digits.
    number = re.sub(r"(?i)^[\W_]*deal(?: number)?[\s:=,;|\"'*]*", "", line.text)
    try:
        return parse_deal_number(number.rstrip(" \t\xa0.,;|\"'"))
    except NotationError as error:
        raise line.error(_("Line {line}: {problem}"), problem=error) from None


def _read_count(variant: Variant, headings: dict[Heading, Line], kind: Heading, most: int) -> int:
    if (line := headings.get(kind)) is None:
        return most
    text = " ".join(line.words).removesuffix(" left")
    if line.words and is_empty(line.words):
        return 0
    if not re.fullmatch("[0-9]{1,9}", text):
        message = _("Line {line}: {text} is not a number from 0 to {most}.")
        raise line.error(message, text=quoted(text), most=most)
    if int(text) > most:
        raise line.error(_too_many(kind, most), game=_(variant.title), count=most)
    return int(text)


def _too_many(kind: Heading, most: int) -> str:
    if kind is Heading.DRAWS:
        if not most:
            return _("Line {line}: {game} has no draw.")
        return ngettext(
            "Line {line}: {game} has only {count} draw.",
            "Line {line}: {game} has only {count} draws.",
            most,
        )
    if not most:
        return _("Line {line}: {game} has no redeals.")
    return ngettext(
        "Line {line}: {game} has only {count} redeal.",
        "Line {line}: {game} has only {count} redeals.",
        most,
    )
