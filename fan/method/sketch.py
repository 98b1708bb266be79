"""The table in the mind's eye, on which a few moves can be pictured cheaply."""

from typing import Self

from fan.engine.cards import KING, SUITS, Card
from fan.engine.moves import HOME, Cell, EmptyFan, Move
from fan.engine.position import Fan, Position
from fan.method.facts import Link

SPACE, CELL = EmptyFan(), Cell()
_KINGS = [Card(KING, suit) for suit in SUITS]


class Sketch:
    """A position, and the moves pictured from it. It trusts them to be legal."""

    def __init__(self, position: Position) -> None:
        self.start, self.variant = position, position.variant
        self.fan_count = len(position.fans)
        # The fans, then the cells.
        self.piles: list[Fan] = [*position.fans, *((c,) if c else () for c in position.cells)]
        self.place = {card: index for index, pile in enumerate(self.piles) for card in pile}
        self.heights = dict(zip(SUITS, position.foundations, strict=True))
        self.moves: tuple[Move, ...] = ()
        self.links: tuple[Link, ...] = ()

    def copy(self) -> Self:
        other = object.__new__(type(self))
        vars(other).update(vars(self))
        other.piles, other.place = self.piles.copy(), self.place.copy()
        other.heights = self.heights.copy()
        return other

    def play(self, move: Move) -> None:
        card, to = move
        piles, source = self.piles, self.place.pop(card)
        depth = piles[source].index(card)
        piles[source] = piles[source][:depth] + piles[source][depth + 1 :]
        self.moves += (move,)
        if to == HOME:
            self.heights[card.suit] += 1
            return
        if isinstance(to, Card):
            target = self.place[to]
        else:
            target = piles.index((), self.fan_count if isinstance(to, Cell) else 0)
        piles[target] += (card,)
        self.place[card] = target

    def after(self, move: Move) -> Self:
        other = self.copy()
        other.play(move)
        return other

    @property
    def fans(self) -> list[Fan]:
        return self.piles[: self.fan_count]

    @property
    def cells(self) -> list[Fan]:
        return self.piles[self.fan_count :]

    @property
    def due(self) -> list[Card]:
        """The next card of each suit to go home."""
        return [Card(rank + 1, suit) for suit, rank in self.heights.items() if rank < KING]

    def before(self, card: Card) -> list[Card]:
        """The cards that still have to go home before `card`, the lowest first."""
        return [Card(rank, card.suit) for rank in range(self.heights[card.suit] + 1, card.rank)]

    def over(self, card: Card) -> Fan:
        pile = self.piles[self.place[card]]
        return pile[pile.index(card) + 1 :]

    def under(self, card: Card) -> Fan:
        pile = self.piles[self.place[card]]
        return pile[: pile.index(card)]

    def is_uncovered(self, card: Card) -> bool:
        return self.piles[self.place[card]][-1] == card

    def in_cell(self, card: Card) -> bool:
        return self.place[card] >= self.fan_count

    def lower_under(self, card: Card) -> int:
        return sum(other.rank < card.rank for other in self.under(card))

    def must_move(self, card: Card) -> bool:
        """Whether it lies over a lower card of its suit, and so cannot go home from there."""
        return any(o.suit == card.suit and o.rank < card.rank for o in self.under(card))

    def is_loose(self, card: Card) -> bool:
        """Whether it lies in a fan where no move could have put it, and so can never come back."""
        if under := self.under(card):
            return under[-1] not in self.variant.parents(card)
        return not (self.in_cell(card) or self.variant.fills_space(card))

    def can_take(self, parent: Card) -> bool:
        """Whether a card could land on it where it lies, once it is uncovered."""
        if parent not in self.place or self.in_cell(parent):
            return False
        limit = self.variant.fan_limit
        return not limit or len(self.under(parent)) + 1 < limit

    def kings_waiting(self) -> list[Card]:
        """The Kings that could use a space."""
        if not self.variant.fills_space(_KINGS[0]):
            return []
        places = ((king, self.place[king]) for king in _KINGS if king in self.place)
        return [king for king, at in places if at >= self.fan_count or self.piles[at][0] != king]

    def gets_on(self, move: Move) -> bool:
        """Whether a move can never be undone. A game has room for only so many of these."""
        return move.to == HOME or self.is_loose(move.card)
