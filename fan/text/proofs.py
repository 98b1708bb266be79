"""The proof of a loss, a card to a page. What two cases share is told once."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from fan.coach.facts import Bar, Case, Hold, Proof, Reason, Shut, undone_by_drawing
from fan.engine.cards import Card
from fan.engine.moves import HOME, Move
from fan.engine.position import Position
from fan.language import _, ngettext
from fan.text.telling import Telling, joined, tell

_MOST_PARENTS_NAMED = 2


def is_plain(proofs: Sequence[Proof]) -> bool:
    """Whether it is one knot, whose cards could not move even at the cost of another."""
    case, *others = (case for proof in proofs for case in proof)
    return not others and not any(shut.pinned for hold in case.holds for shut in hold.ways)


def tell_proofs(position: Position, reason: Reason) -> Iterator[Telling]:
    first, *second = reason.proofs
    if second:
        words = _("The draw can free only one card. First see what happens without it.")
        yield tell(position, words)
    yield from _tell_cases(position, first, reason.hold)
    if second:
        yield _draw_for(position, undone_by_drawing(first))
        yield from _tell_cases(position, second[0], None)
    if not is_plain(reason.proofs):
        one = _("However you play, the {card} never gets home.")
        many = _("However you play, one of these never gets home: {cards}.")
        yield tell(position, one if reason.card else many, card=reason.card, cards=[*reason.rivals])


def tell_hold(position: Position, hold: Hold) -> list[Telling]:
    """Two sentences to a page, and a card's parents on the same one."""
    links = list(_links(position, hold))
    odd = len(links) % 2
    pairs = (links[first : first + 2] for first in range(odd, len(links), 2))
    return [*links[:odd], *map(joined, pairs)]


def _tell_cases(position: Position, proof: Proof, start: Hold | None) -> Iterator[Telling]:
    """It first follows the needs from `start`, as far as they are the same in every case."""
    led = next((case.holds for case in proof[::-1] if case.holds[0] == start), ())
    told = list(takewhile(_needs_no_case, led)) if len(proof) > 1 else []
    for hold in told:
        yield from tell_hold(position, hold)
    for case in proof:
        if case.move:
            yield _supposing(position, case.move, stays=case.stays)
        again = [hold.card for hold in case.holds if hold in told]
        for hold in case.holds:
            if hold not in told:
                told.append(hold)
                yield from tell_hold(position, hold)
        if closing := [*_recalled(position, again), *_tied(position, case)]:
            yield joined(closing)
        if case.move:
            yield _ruled_out(position, case, case.move)


def _needs_no_case(hold: Hold) -> bool:
    return not hold.guest and all(shut.bar is not Bar.TOO_SOON for shut in hold.ways)


def _supposing(position: Position, move: Move, *, stays: bool) -> Telling:
    choice = _("The {parent} either moves first, or stays for the {card} to go on it.")
    side = _("Suppose that it stays.") if stays else _("Suppose that it moves first.")
    return tell(position, choice, side, card=move.card, parent=move.to, arrows=[move])


def _recalled(position: Position, cards: list[Card]) -> list[Telling]:
    one = _("The {card} is held just as before.")
    many = _("These cards are held just as before: {cards}.")
    return [tell(position, many if cards[1:] else one, card=cards[0], cards=cards)] if cards else []


def _tied(position: Position, case: Case) -> list[Telling]:
    cards = tuple(hold.card for hold in case.holds)
    sentence = ngettext(
        "So {count} card waits for itself, and is never free to go.",
        "So {count} cards all wait for each other, and none is free to go first.",
        len(cards),
    )
    return [tell(position, sentence, count=len(cards))._replace(marks=cards)] if cards[1:] else []


def _ruled_out(position: Position, case: Case, move: Move) -> Telling:
    # A pin only offers to lose another card instead.
    pinned = (shut.pinned for hold in case.holds for shut in hold.ways if shut.pinned)
    others = sorted({card for card in pinned if card.suit != case.card.suit or card > case.card})
    if others:
        end = _("In this case one of these is locked in: {cards}.")
    else:
        end = _("In this case the {lost} is locked in.")
    if case.stays:
        other = _("That leaves the other case: the {parent} moves before the {card} goes on it.")
    else:
        other = _("That leaves the other case: the {parent} stays for the {card}.")
    cards = [case.card, *others]
    return tell(position, end, other, lost=case.card, cards=cards, card=move.card, parent=move.to)


def _draw_for(position: Position, cards: list[Card]) -> Telling:
    one = _("Only drawing the {card} could undo that.")
    many = _("Only drawing one of these could undo that: {cards}.")
    rest = _("But then there is none left for what follows.")
    return tell(position, many if cards[1:] else one, rest, card=cards[0], cards=cards)


def _links(position: Position, hold: Hold) -> Iterator[Telling]:
    """A sentence for each way out."""
    card, ways = hold.guest or hold.card, hold.ways
    if hold.guest and ways[0].way != hold.card:
        sentence = _("With the {card} on it, the {parent} cannot move until the {card} does.")
        yield tell(position, sentence, card=card, parent=hold.card, arrows=[Move(card, hold.card)])
    parents = position.variant.parents(card)
    crowd = [shut for shut in ways if shut.way in parents and len(parents) > _MOST_PARENTS_NAMED]
    for shut in ways:
        if shut not in crowd:
            yield _link(position, hold, shut)
    if ways and not parents and not position.variant.fills_space(card) and not position.cells:
        yield tell(position, _("In this game it has nowhere else to go."))
    elif len(crowd) == len(parents) > 0:
        blockers = list(dict.fromkeys(shut.by for shut in crowd if shut.by))
        if blockers:
            sentence = _("Every card that the {card} could go on is home, or blocked by: {cards}.")
        else:
            sentence = _("Every card that the {card} could go on is home.")
        yield tell(position, sentence, card=card, cards=blockers)


def _link(position: Position, hold: Hold, shut: Shut) -> Telling:
    card, (way, bar, needs, by, pinned) = hold.guest or hold.card, shut
    if not needs:
        sentence = _("The {card} needs a free cell, and the cells hold these: {cards}.")
        return tell(position, sentence, card=card, cards=list(position.cells))
    if way == hold.card:
        covered = _("The {parent} stays for the {card}, which lies under the {by}.")
        stuck = _("The {parent} stays for the {card}, which is stuck too.")
        sentence = stuck if bar is Bar.STUCK else covered
        return tell(position, sentence, card=card, parent=way, by=by, arrows=[Move(card, way)])
    if way == HOME:
        sentence = home_words(card, by, is_stuck=bar is Bar.STUCK)
    else:
        sentence = _parent_words(position, card, shut)
    arrows = [Move(card, needs)] if way == needs and by else []
    return tell(position, sentence, card=card, needs=needs, under=by, pinned=pinned, arrows=arrows)


def home_words(card: Card, under: Card | None, *, is_stuck: bool) -> str:
    """Why a card cannot go home yet. The one that it needs is stuck, or lies under `under`."""
    if under == card:
        return _("The {card} goes home only after the {needs}, which lies under it.")
    if is_stuck:
        return _("The {card} goes home only after the {needs}, which is stuck too.")
    return _("The {card} goes home only after the {needs}, which lies under the {under}.")


def _parent_words(position: Position, card: Card, shut: Shut) -> str:
    match shut.bar:
        case Bar.GONE:
            return _("The {card} cannot go on the {needs}, which is home.")
        case Bar.PIN:
            return _("The {card} must wait for the {needs} to move, or it locks in the {pinned}.")
        case Bar.TOO_SOON:
            return _("The {card} must wait for the {needs}, which in this case moves first.")
        case Bar.NO_ROOM if shut.needs in position.cells:
            return _("The {card} cannot go on the {needs}, which is stuck in a cell.")
        case Bar.NO_ROOM:
            return _("The {card} cannot go on the {needs}, which is stuck in a full fan.")
        case _ if shut.by == card:
            return _("The {card} cannot go on the {needs}, which lies under it.")
    return _("The {card} cannot go on the {needs}, which lies under the {under}.")
