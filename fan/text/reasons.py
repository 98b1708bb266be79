"""Why a position is lost: the card that can never get home, and what holds it down."""

from collections.abc import Iterator

from fan.coach.facts import Hold, Reason, Shut
from fan.engine import rules
from fan.engine.cards import Card
from fan.engine.moves import HOME, Cell, EmptyFan, Move
from fan.engine.position import Position
from fan.language import _
from fan.text.telling import Telling, joined, tell

_MOST_PARENTS_NAMED = 2


def tell_reason(position: Position, reason: Reason) -> list[Telling]:
    card, holds, is_knot, never, rivals = reason
    if not card and not rivals:
        sentence = _("I tried every order of moves, and each leaves some cards stuck.")
        return [tell(position, sentence)]
    tellings = [tell_opening(position, reason)]
    if not card:
        why = _("Each could get there by itself, but freeing one always leaves another stuck.")
        return [*tellings, tell(position, why)._replace(marks=rivals)]
    for hold in holds:
        # A chain may run through a parent that its words left unnamed.
        if not is_knot and not any(hold.card in telling.marks for telling in tellings):
            continue
        links = list(_links(position, hold))
        if hold is holds[0] and not is_knot:
            links += _never_offered(position, hold)
        tellings += [joined(links[first : first + 2]) for first in range(0, len(links), 2)]
    if position.draws:
        # No lower card is lost, and one that got home without the draw would leave it for this one.
        sentence = _("Getting the {before} home takes the draw, so none is left for the {card}.")
        before = rules.predecessor(position, card)
        tellings.append(tell(position, sentence, before=before, card=card))
    elif not holds and (before := rules.predecessor(position, card)):
        sentence = _("The {before} can get home, but only by play that leaves the {card} buried.")
        tellings.append(tell(position, sentence, before=before, card=card))
    elif not is_knot:
        sentence = _("I tried every order of moves, and none brings the {card} home.")
        tellings.append(tell(position, sentence, card=card))
    elif len(holds) > 1:
        closing = tell(position, _("So these cards wait for each other, and none can go first."))
        tellings.append(closing._replace(marks=tuple(hold.card for hold in holds)))
    if never and never != card:
        tellings.append(tell(position, _("Nor can the {card} ever get home."), card=never))
    return tellings


def tell_opening(position: Position, reason: Reason, *, is_new: bool = False) -> Telling:
    """The first link of a reason that names cards. `is_new` if the last move brought it about."""
    card, rivals = reason.card, reason.rivals
    if not card:
        if len(rivals) == 2:
            sentence = _("The {card} and the {other} cannot both get home.")
        else:
            sentence = _("These cards cannot all get home: {cards}.")
        return tell(position, sentence, card=rivals[0], other=rivals[1], cards=list(rivals))
    holder = reason.holds[0].card if reason.holds else None
    now, ever = _("Now the {card} can never get home."), _("The {card} can never get home.")
    sentences = [now if is_new else ever]
    if holder and holder != card:
        sentences.append(_("It lies under the {holder}, which can never move."))
    elif not holder and (covers := position.covers(card)):
        sentences.append(_("It lies under the {holder}."))
        holder = covers[0]
    return tell(position, *sentences, card=card, holder=holder)


def _links(position: Position, hold: Hold) -> Iterator[Telling]:
    """A sentence for each way out that is shut."""
    card, ways = hold
    parents = [way for way, _needs, _under in ways if isinstance(way, Card)]
    if is_crowd := len(parents) > _MOST_PARENTS_NAMED:
        ways = tuple(shut for shut in ways if not isinstance(shut.way, Card))
    for shut in ways:
        arrows = [Move(card, shut.needs)] if shut.needs == shut.way and shut.under else []
        sentence = _way(position, card, shut)
        yield tell(position, sentence, card=card, needs=shut.needs, under=shut.under, arrows=arrows)
    if is_crowd and len(parents) == len(position.variant.parents(card)):
        sentence = _("Every card that the {card} could go on is buried, in a full fan, or home.")
        marks = (card, *(parent for parent in parents if not position.is_home(parent)))
        yield tell(position, sentence, card=card)._replace(marks=marks)


def _never_offered(position: Position, hold: Hold) -> Iterator[Telling]:
    """The ways out that a player would ask about, which only the search has shown to be shut."""
    card, ways = hold.card, [shut.way for shut in hold.ways]
    if not set(position.variant.parents(card)) <= set(ways):
        yield tell(position, _("The {card} will never find a card to go on."), card=card)
    if position.variant.fills_space(card) and EmptyFan() not in ways:
        yield tell(position, _("The {card} will never find a space."), card=card)
    if position.cells and Cell() not in ways:
        yield tell(position, _("The {card} will never find a free cell."), card=card)


def _way(position: Position, card: Card, shut: Shut) -> str:
    way, needs, under = shut
    if way == HOME:
        if under == card:
            return _("The {card} goes home only after the {needs}, which lies under it.")
        if under == needs:
            return _("The {card} goes home only after the {needs}, which is stuck too.")
        return _("The {card} goes home only after the {needs}, which lies under the {under}.")
    if isinstance(way, Cell):
        return _("The {card} needs a free cell, and the cards in the cells are stuck.")
    if not isinstance(way, Card):
        return _("The {card} needs a space, and no fan can be emptied.")
    if under is None:
        return _("The {card} cannot go on the {needs}, which is home.")
    if under == card:
        return _("The {card} cannot go on the {needs}, which lies under it.")
    if under != needs:
        return _("The {card} cannot go on the {needs}, which lies under the {under}.")
    if needs in position.cells:
        return _("The {card} cannot go on the {needs}, which is stuck in a cell.")
    return _("The {card} cannot go on the {needs}, which is stuck in a full fan.")
