"""A board's faults and likely slips, each told with its line and as it was typed."""

from typing import NamedTuple

from fan.engine.cards import DECK, SUIT_NAMES, SUITS, Card, rank_name
from fan.engine.deals import DEALT_LENGTH
from fan.engine.errors import NotationError, quoted
from fan.engine.position import Position, unused_reserve
from fan.formats.faults import Fault, Problem, find_faults, impossible_builds, infer_homes
from fan.formats.reader.fans import Row
from fan.formats.reader.homes import Home
from fan.formats.reader.lines import (
    Heading,
    Line,
    Sheet,
    not_a_card,
    run_from_ace,
    unmarked_foundation,
)
from fan.formats.reader.spelling import doubtful_spellings, join_suits, spelt_cards
from fan.language import _, ngettext, pgettext

_MOST_CARDS_NAMED = 6


class Mention(NamedTuple):
    card: Card
    line: Line
    text: str


class Layout(NamedTuple):
    """A position that is not checked yet, and where each part of it was written."""

    position: Position
    sheet: Sheet
    rows: list[Row]
    homes: dict[str, Home] | None
    mentions: list[Mention]  # of the cards in the fans and cells

    def mentions_of(self, card: Card) -> list[Mention]:
        return [mention for mention in self.mentions if mention.card == card]


def find_mentions(sheet: Sheet, rows: list[Row]) -> list[Mention]:
    lines = [row.line for row in rows if row.cards]
    if cells := sheet.headings.get(Heading.CELLS):
        lines.append(cells)
    return [
        Mention(card, line, text)
        for line in lines
        for word in join_suits(line.words)
        for text, card in spelt_cards(word)
    ]


def check_spelling(mentions: list[Mention]) -> None:
    doubtful = doubtful_spellings({mention.text.upper() for mention in mentions})
    for _card, line, text in mentions:
        if text.upper() in doubtful:
            if "1" in text:
                raise not_a_card(line, text)
            message = _(
                "Line {line}: in {text}, D could mean diamonds or a Queen. "
                "Write Queens as Q, or suits as ♥ ♣ ♦ ♠."
            )
            raise line.error(message, text=quoted(text))


def no_cards(sheet: Sheet) -> NotationError:
    """Cards in a spelling that is not known make every line look like a title."""
    for line in sheet.titles:
        for word in join_suits(line.words):
            if not spelt_cards(word):
                return NotationError(_("No cards were found.") + f" {not_a_card(line, word)}")
    return NotationError(_("No cards were found. Write one fan a line, such as: JD KS 4S"))


def check_board(layout: Layout) -> None:
    if layout.homes is None:
        _refuse_unmarked_foundations(layout.rows)
    if fault := next(find_faults(layout.position), None):
        raise _explain(fault, layout)


def _refuse_unmarked_foundations(rows: list[Row]) -> None:
    for line, cards in rows:
        if len(cards) > DEALT_LENGTH and not line.has_colon and run_from_ace(line):
            raise unmarked_foundation(line)


def _explain(fault: Fault, layout: Layout) -> NotationError:
    if fault.fan is not None:
        return _fan_error(fault, fault.fan, layout)
    if fault.problem is Problem.MISSING:
        return _missing(list(fault.cards), layout)
    card, homes = fault.cards[0], layout.homes or {}
    mentions = layout.mentions_of(card)
    if fault.problem is Problem.DOUBLED:
        return _given_twice(mentions[0], mentions[1], layout)
    if fault.problem is Problem.ALSO_HOME:
        message = _(
            "Line {line}: {card} appears twice, here and on the foundations (line {first})."
        )
        named = _named(card, mentions[0].text)
        return mentions[0].line.error(message, card=named, first=homes[card.suit].line.number)
    where = mentions[0] if mentions else homes[card.suit]
    message = _("Line {line}: {text} cannot be, since in {game} the Aces start on the foundations.")
    return where.line.error(message, text=quoted(where.text), game=_(layout.position.variant.title))


def _fan_error(fault: Fault, index: int, layout: Layout) -> NotationError:
    variant, line = layout.position.variant, layout.rows[index].line
    game = _(variant.title)
    if fault.problem is Problem.EXTRA_FAN:
        message = _(
            "Line {line}: too many fans. {game} has {count}, and this would be number {number}."
        )
        return line.error(message, game=game, count=variant.fan_count, number=len(layout.rows))
    message = ngettext(
        "Line {line}: in {game} a fan holds at most {count} card, and this one has {number}.",
        "Line {line}: in {game} a fan holds at most {count} cards, and this one has {number}.",
        variant.fan_limit or 0,
    )
    return line.error(message, game=game, count=variant.fan_limit, number=len(fault.cards))


def _given_twice(first: Mention, second: Mention, layout: Layout) -> NotationError:
    if first.line.number == second.line.number:
        message = _("Line {line}: {card} appears twice, on this line.")
    else:
        message = _("Line {line}: {card} appears twice, here and on line {first}.")
    # It is often a slip for another card, which is then missing.
    present = {mention.card for mention in layout.mentions}
    lowest = infer_homes(present)
    gaps = [c for c in DECK if c not in present and c.rank > lowest[SUITS.index(c.suit)]]
    if len(gaps) == 1:
        message += " " + _("Should one of them be {card}, which is missing?").format(card=gaps[0])
    named = _named(second.card, second.text)
    return second.line.error(message, card=named, first=first.line.number)


def _missing(cards: list[Card], layout: Layout) -> NotationError:
    sheet = layout.sheet
    lines = [mention.line for mention in layout.mentions]
    lines += [line for line in (sheet.headings.get(Heading.FOUNDATIONS), *sheet.homes) if line]
    first, last = min(line.number for line in lines), max(line.number for line in lines)
    if first == last:
        message = _("Missing from line {first}: {cards}.")
    else:
        message = _("Missing from lines {first} to {last}: {cards}.")
    message = message.format(first=first, last=last, cards=_listed(cards))
    if sheet.titles:
        message += " " + _("Line {line} was taken for a title.").format(
            line=sheet.titles[-1].number
        )
    return NotationError(message)


def doubt_inferred_homes(position: Position) -> tuple[str, ...]:
    """A low card that was forgotten looks like one that went home, so never assume it silently."""
    gone = _gone_home(position)
    if not gone:
        return ()
    line = str(position).partition("\n")[0]
    is_unplayed = position.reserve == unused_reserve(position.variant, position.reserve.deal_number)
    if len(gone) == 1 and is_unplayed and max(map(len, position.fans)) <= DEALT_LENGTH:
        # A new deal but for one card: a slip is likelier than a game that is one move old.
        message = _('Missing from the fans: {card}. If it has gone home, add the line "{text}".')
        raise NotationError(message.format(card=_named(gone[0]), text=line))
    return (
        _('The low cards that are in no fan were taken to be home: "{text}".').format(text=line),
    )


def doubt_long_fans(layout: Layout) -> tuple[str, ...]:
    """Two fans typed on one line would pass for one fan and an empty one that was left out."""
    position, rows = layout.position, layout.rows
    if sum(row.line not in layout.sheet.blanks for row in rows) == position.variant.fan_count:
        return ()
    for index, *cards in impossible_builds(position):
        message = _(
            "Line {line}: neither the deal nor a move could put {card} on {under}. "
            "Each fan needs a line of its own."
        )
        card, under = (layout.mentions_of(card)[0].text for card in cards)
        doubt = rows[index].line.error(message, card=card, under=under)
        if not _gone_home(position):
            raise doubt
        return (str(doubt),)
    return ()


def _gone_home(position: Position) -> list[Card]:
    start = position.variant.starting_rank
    return [card for card in DECK if card.rank > start and position.is_home(card)]


def _named(card: Card, typed: str = "") -> str:
    rank, suit = pgettext("rank", rank_name(card.rank)), pgettext("suit", SUIT_NAMES[card.suit])
    return _("{code} (the {rank} of {suit})").format(
        code=typed.upper() or card, rank=rank, suit=suit
    )


def _listed(cards: list[Card]) -> str:
    if len(cards) == 1:
        return _named(cards[0])
    more = len(cards) - _MOST_CARDS_NAMED
    return ", ".join(map(str, cards[:_MOST_CARDS_NAMED])) + f" (+{more})" * (more > 0)
