"""Checks on the whole board: that each card is there once, and what may be a slip."""

from collections.abc import Collection
from itertools import pairwise

from fan.engine.cards import DECK, SUIT_NAMES, SUITS, Card, rank_name
from fan.engine.deals import DEALT_LENGTH
from fan.engine.errors import NotationError
from fan.engine.position import Position, Reserve, unused_reserve
from fan.engine.variant import Variant
from fan.formats.reader.fans import Row
from fan.formats.reader.headings import aces_start_home, infer_homes
from fan.formats.reader.lines import Heading, Line, Sheet
from fan.language import _, pgettext

_MOST_CARDS_NAMED = 6


def place_cards(
    variant: Variant, sheet: Sheet, rows: list[Row], reserve: Reserve
) -> dict[Card, Line]:
    """The line that each card in a fan or a cell is on."""
    given = [(card, row.line) for row in rows for card in row.cards]
    given += [(card, sheet.headings[Heading.CELLS]) for card in reserve.cells if card]
    places: dict[Card, Line] = {}
    for card, line in given:
        if card in places:
            raise _given_twice(card, line, places[card], dict(given))
        if card.rank <= variant.starting_rank:
            raise aces_start_home(variant, line, str(card))
        places[card] = line
    return places


def _given_twice(card: Card, line: Line, first: Line, present: Collection[Card]) -> NotationError:
    if first.number == line.number:
        message = _("Line {line}: {card} appears twice, on this line.")
    else:
        message = _("Line {line}: {card} appears twice, here and on line {first}.")
    # It is often a slip for another card, which is then missing.
    lowest = infer_homes(present)
    gaps = [c for c in DECK if c not in present and c.rank > lowest[SUITS.index(c.suit)]]
    if len(gaps) == 1:
        message += " " + _("Should one of them be {card}, which is missing?").format(card=gaps[0])
    return line.error(message, card=_named(card), first=first.number)


def check_every_card(position: Position, sheet: Sheet, places: dict[Card, Line]) -> None:
    home_line = sheet.headings.get(Heading.FOUNDATIONS)
    for card, line in places.items():
        if home_line and position.is_home(card):
            message = _(
                "Line {line}: {card} appears twice, here and on the foundations (line {first})."
            )
            raise line.error(message, card=_named(card), first=home_line.number)
    if missing := [card for card in DECK if card not in places and not position.is_home(card)]:
        numbers = [line.number for line in (*places.values(), home_line) if line]
        first, last = min(numbers), max(numbers)
        if first == last:
            message = _("Missing from line {first}: {cards}.")
        else:
            message = _("Missing from lines {first} to {last}: {cards}.")
        message = message.format(first=first, last=last, cards=_listed(missing))
        if sheet.titles:
            title = _("Line {line} was taken for a title.")
            message += " " + title.format(line=sheet.titles[-1].number)
        raise NotationError(message)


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


def doubt_long_fans(position: Position, sheet: Sheet, rows: list[Row]) -> tuple[str, ...]:
    """Two fans typed on one line would pass for one fan and an empty one that was left out."""
    variant = position.variant
    is_every_fan_given = sum(row.line not in sheet.blanks for row in rows) == variant.fan_count
    # A draw can leave any two cards together.
    if is_every_fan_given or position.draws < variant.draws:
        return ()
    for line, cards in rows:
        for under, card in pairwise(cards[DEALT_LENGTH - 1 :]):
            if under not in variant.parents(card):
                message = _(
                    "Line {line}: neither the deal nor a move could put {card} on {under}. "
                    "Each fan needs a line of its own."
                )
                doubt = line.error(message, card=card, under=under)
                if not _gone_home(position):
                    raise doubt
                return (str(doubt),)
    return ()


def _gone_home(position: Position) -> list[Card]:
    start = position.variant.starting_rank
    return [card for card in DECK if card.rank > start and position.is_home(card)]


def _named(card: Card) -> str:
    rank, suit = pgettext("rank", rank_name(card.rank)), pgettext("suit", SUIT_NAMES[card.suit])
    return _("{code} (the {rank} of {suit})").format(code=card, rank=rank, suit=suit)


def _listed(cards: list[Card]) -> str:
    if len(cards) == 1:
        return _named(cards[0])
    more = len(cards) - _MOST_CARDS_NAMED
    return ", ".join(map(str, cards[:_MOST_CARDS_NAMED])) + f" (+{more})" * (more > 0)
