"""Proves a loss by counting places, in a game of short fans that are never refilled: Shamrocks.

A fan lasts until its bottom card goes home, and until then has a few *slots* above that card. A
slot can hold the card that is there now, or one that may land on something that the slot below can
hold. So a fan that starts with a 4 is of no use to a Queen. At each stage of a win, every card that
is left has a slot of its own. If there is no order of going home in which that holds, however the
cards might get to their slots, then there is no win.

A bottom card is taken to stay until it goes home, as `plays.py` shows that it may.
"""

from collections.abc import Generator

from fan.engine.cards import DECK, KING, SUITS, Card
from fan.engine.position import Position
from fan.engine.variant import Space, Variant
from fan.solver.table import Uncovered

_BIT = {card: 1 << index for index, card in enumerate(DECK)}

Stage = tuple[int, ...]  # the height of each foundation


def fits(variant: Variant) -> bool:
    has_other_room = variant.cells or variant.draws or variant.space is not Space.NOTHING
    return bool(variant.fan_limit) and not has_other_room


def has_room(position: Position) -> Generator[None, None, bool]:
    """Works back from the win, because room runs short near the end if it does at all."""
    variant, won = position.variant, (KING,) * len(SUITS)
    stages: list[tuple[Stage, int]] = [(won, 0)]  # each with the cards that are left
    seen = {won}
    # It maps a set of cards to the union of their entries, which here are their children.
    children = Uncovered({_BIT[c]: sum(map(_BIT.__getitem__, variant.children(c))) for c in DECK})
    while stages:
        stage, left = stages.pop()
        yield
        if not _all_have_slots(position, left, children):
            continue
        if stage == position.foundations:
            return True
        for index, suit in enumerate(SUITS):
            earlier = (*stage[:index], stage[index] - 1, *stage[index + 1 :])
            if stage[index] > position.foundations[index] and earlier not in seen:
                seen.add(earlier)
                stages.append((earlier, left | _BIT[Card(stage[index], suit)]))
    return False


def _all_have_slots(position: Position, left: int, children: Uncovered) -> bool:
    variant, slots, homeless = position.variant, [], left
    for fan in position.fans:
        if not fan or not _BIT[fan[0]] & left:
            continue
        homeless ^= (holds := _BIT[fan[0]])
        unmoved = True  # nothing lower in this fan has gone home
        for height in range(1, max(variant.fan_limit or 0, len(fan))):
            holds = children[holds] & left
            if unmoved := unmoved and height < len(fan) and bool(_BIT[fan[height]] & left):
                holds |= _BIT[fan[height]]
            slots.append(holds)
    return _can_seat(homeless, slots)


def _can_seat(cards: int, slots: list[int]) -> bool:
    """Bipartite matching: each slot takes a card, if need be from a slot that can take another."""
    seats: dict[int, int] = {}  # for each card that has a slot, what that slot can hold
    standing, unasked = cards, 0

    def fill(slot: int) -> bool:
        nonlocal standing, unasked
        if choice := slot & standing:
            card = choice & -choice
            standing ^= card
            seats[card] = slot
            return True
        while choice := slot & unasked:
            card = choice & -choice
            unasked ^= card
            if fill(seats[card]):
                seats[card] = slot
                return True
        return False

    for slot in slots:
        unasked = cards ^ standing
        if standing:
            fill(slot)
    return not standing
