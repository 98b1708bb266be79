"""Proves a loss by counting places, in a game of short fans that are never refilled: Shamrocks.

A fan lasts until its bottom card goes home, and until then has a few *slots* above that card. A
slot can hold the card that is there now, or one that may land on something that the slot below can
hold. So a fan that starts with a 4 is of no use to a Queen. At each *stage* of a win, which is the
set of cards that are left, every card has a slot of its own. If there is no order of going home in
which that holds, however the cards might get to their slots, then there is no win.

A bottom card is taken to stay until it goes home, as `plays.py` shows that it may.
"""

from collections.abc import Generator

from fan.engine.cards import DECK, KING, SUITS, Card
from fan.engine.position import Position
from fan.engine.variant import Space, Variant
from fan.solver.board import LETTER
from fan.solver.table import Uncovered

# The cards of a stage are bits, thirteen to a suit, with the Ace lowest.
BIT = {LETTER[card]: 1 << index for index, card in enumerate(DECK)}
_SUITS = [((1 << KING) - 1) << KING * index for index in range(len(SUITS))]


def fits(variant: Variant) -> bool:
    has_other_room = variant.cells or variant.draws or variant.space is not Space.NOTHING
    return bool(variant.fan_limit) and not has_other_room


class Room:
    """The stages through which one position might be won."""

    def __init__(self, position: Position) -> None:
        variant = position.variant
        self._limit = variant.fan_limit or 0
        self._fans = [list(map(_bit, fan)) for fan in position.fans if fan]
        self.start = sum(map(sum, self._fans))
        # It gives the union of the entries for a set of cards, which here are their children.
        self._children = Uncovered({_bit(c): sum(map(_bit, variant.children(c))) for c in DECK})
        self._leads_on = {0: True}

    def has_room(self) -> Generator[None, None, bool]:
        """Works back from the win, because room runs short near the end if it does at all."""
        stages, seen = [0], {0}
        while stages:
            left = stages.pop()
            yield
            if not self._all_have_slots(left):
                continue
            if left == self.start:
                return True
            for suit in _SUITS:
                last_home = 1 << (self.start & suit & ~left).bit_length() >> 1
                if (earlier := left | last_home) not in seen:
                    seen.add(earlier)
                    stages.append(earlier)
        return False

    def leads_on(self, stage: int) -> Generator[None, None, bool]:
        """Whether there is room all the way from a later stage to the win."""
        known, path, untried = self._leads_on, list[int](), stage
        while stage not in known:
            if untried:
                yield
                if self._all_have_slots(untried):
                    path.append(untried)
                else:
                    known[untried] = False
            if not path:
                break
            due = sorted((c & -c for suit in _SUITS if (c := path[-1] & suit)), key=_rank)
            onward = [path[-1] ^ card for card in due]
            if any(map(known.get, onward)):
                known.update(dict.fromkeys(path, True))
            elif not (untried := next((later for later in onward if later not in known), 0)):
                known[path.pop()] = False
        return known[stage]

    def _all_have_slots(self, left: int) -> bool:
        slots, homeless = [], left
        for fan in self._fans:
            if not fan[0] & left:
                continue
            homeless ^= (holds := fan[0])
            unmoved = True  # nothing lower in this fan has gone home
            for height in range(1, max(self._limit, len(fan))):
                holds = self._children[holds] & left
                if unmoved := unmoved and height < len(fan) and bool(fan[height] & left):
                    holds |= fan[height]
                slots.append(holds)
        return _Seating(homeless).seats_all(slots)


def _bit(card: Card) -> int:
    return BIT[LETTER[card]]


def _rank(card: int) -> int:
    return (card.bit_length() - 1) % KING


class _Seating:
    """Bipartite matching: each slot takes a card, if need be from a slot that can take another."""

    def __init__(self, cards: int) -> None:
        self.cards = self.standing = cards
        self.unasked = 0
        self.seats: dict[int, int] = {}  # for each card that has a slot, what that slot can hold

    def seats_all(self, slots: list[int]) -> bool:
        for slot in slots:
            if self.standing:
                self.unasked = self.cards ^ self.standing
                self._fill(slot)
        return not self.standing

    def _fill(self, slot: int) -> bool:
        if choice := slot & self.standing:
            card = choice & -choice
            self.standing ^= card
            self.seats[card] = slot
            return True
        while choice := slot & self.unasked:
            card = choice & -choice
            self.unasked ^= card
            if self._fill(self.seats[card]):
                self.seats[card] = slot
                return True
        return False
