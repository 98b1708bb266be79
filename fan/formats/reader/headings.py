"""What a board has beside its cards: the cells, the deal, and what is left to spend."""

import re

from fan.engine.cards import Card
from fan.engine.deals import deal, is_shaped_as_dealt
from fan.engine.errors import NotationError, quoted
from fan.engine.position import Position, Reserve
from fan.engine.variant import Variant
from fan.formats.notation import parse_deal_number
from fan.formats.reader.lines import Heading, Line, read_cards
from fan.formats.reader.spelling import is_empty, join_suits
from fan.language import _, ngettext


class UnstatedError(NotationError):
    """The board leaves out a count that its cards cannot show. A caller may ask for it."""

    def __init__(self, message: str, question: str = "", lines: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.question = question
        self.lines = lines  # the line to add for each answer, from 0 up


def read_reserve(variant: Variant, headings: dict[Heading, Line]) -> Reserve:
    """A line that is left out means empty cells, deal 1, and for now nothing used."""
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


def require_counts(position: Position, headings: dict[Heading, Line]) -> None:
    """Only a whole new deal may leave out the redeals and the draw that are left."""
    variant = position.variant
    is_new = is_shaped_as_dealt(position)
    if variant.redeals and Heading.REDEALS not in headings:
        number = position.reserve.deal_number
        may_count_deals = (
            Heading.DEAL in headings
            and 1 < number <= variant.redeals + 1
            and position != deal(variant, number)
        )
        question = _("How many redeals are left?")
        if may_count_deals:
            doubt = _("Line {line} names a shuffle, and does not say how far the game has come.")
            question = doubt.format(line=headings[Heading.DEAL].number) + " " + question
        if may_count_deals or not is_new:
            raise _unstated(question, "Redeals", variant.redeals)
    # The draw comes after the last redeal, so until then it is unused.
    if position.can_draw and Heading.DRAWS not in headings and not is_new:
        raise _unstated(_("How many draws are left?"), "Draws", variant.draws)


def _unstated(question: str, heading: str, most: int) -> UnstatedError:
    lines = tuple(f"{heading}: {count}" for count in range(most + 1))
    advice = _("The board does not say. Add one of these lines: {lines}.")
    advice = advice.format(lines=", ".join(map(quoted, lines)))
    return UnstatedError(f"{question} {advice}", question, lines)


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
        advice = _('To say how far the game has come, give the redeals left: "Redeals: 1".')
        raise line.error(_("Line {line}: {problem}"), problem=f"{error} {advice}") from None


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
