"""A position as bit masks, which is all that the special searches see of it.

A card is one bit and a set of cards is an int. Each rank takes four bits, Aces lowest, in an order
that makes `card << UP` a parent of `card`: a card that it may land on.

waiting  lies where the search found it, and might leave for another fan
placed   lies on a parent
clear    has no waiting card directly on it; cards at home count as clear
floor    is the bottom card of a fan
space    an empty fan
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from fan.engine.cards import ACE, KING, Card
from fan.engine.position import Position
from fan.engine.variant import Space, Variant
from fan.solver import board

UP = 4
ALL = (1 << 52) - 1
ACES = 0b1111
KINGS = ACES << 48

# The places that are not cards.
HOME = 0
SPACE = 1 << 52
CELL = 1 << 53

BitMove = tuple[int, int]  # a card, and the card or place that it goes to

_MOST_REMEMBERED = 20_000


def fits_a_table(variant: Variant) -> bool:
    """Whether a table holds all of the game: fans of any length, and spaces for Kings."""
    extras = variant.fan_limit or variant.cells or variant.redeals or variant.draws
    return variant.space is Space.KING and not extras


def each(cards: int) -> Iterator[int]:
    """The cards of a set, lowest first."""
    while cards:
        card = cards & -cards
        cards ^= card
        yield card


class Numbering(NamedTuple):
    bit: dict[Card, int]
    card: dict[int, Card]
    parents: dict[int, list[int]]
    letter: dict[int, str]  # of each card and place, on a board


@cache
def numbering(variant: Variant) -> Numbering:
    """Asks the variant for each card's parents. Suits of one colour are neighbours."""
    bit: dict[Card, int] = {}
    for column, suit in enumerate("HDCS"):
        bit[Card(ACE, suit)] = 1 << column
    for rank in range(ACE, KING):
        for card in [card for card in bit if card.rank == rank]:
            parent = next(parent for parent in variant.parents(card) if parent not in bit)
            bit[parent] = bit[card] << UP
    letter = {bit[card]: board.LETTER[card] for card in bit} | {
        HOME: board.HOME,
        SPACE: board.SPACE,
        CELL: board.CELL,
    }
    parents = {bit[card]: [bit[parent] for parent in variant.parents(card)] for card in bit}
    return Numbering(bit, {value: card for card, value in bit.items()}, parents, letter)


class Uncovered(dict[int, int]):
    """Maps a set of waiting cards to the cards directly under them. Remembers its answers."""

    def __init__(self, under: dict[int, int]) -> None:
        self.under = under

    def __missing__(self, cards: int) -> int:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        under, found, rest = self.under, 0, cards
        while rest:
            card = rest & -rest
            rest ^= card
            found |= under[card]
        self[cards] = found = found & ALL
        return found


class Table:
    """The position that a search starts from, and its goal."""

    def __init__(self, position: Position, goal: board.Goal | None = None) -> None:
        self.numbering = numbering(position.variant)
        self.fan_count = len(position.fans)
        self.under: dict[int, int] = {}  # the card that each lies on, or SPACE
        self.floor = self.placed = 0
        bits, parents = self.numbering.bit, self.numbering.parents
        for fan in position.fans:
            below = SPACE
            for card in fan:
                bit = bits[card]
                self.under[bit] = below
                if below == SPACE:
                    self.floor |= bit
                elif below in parents[bit]:
                    self.placed |= bit
                below = bit
        self.uncovered = Uncovered(self.under)
        self.celled = sum(bits[card] for card in position.cells if card)
        self.home = ALL - sum(self.under) - self.celled
        self.waiting = ALL & ~(self.home | self.celled | self.placed | self.floor & KINGS)
        self.clear = ALL & ~self.uncovered[self.waiting]
        target = sum(bits[card] for card in goal.cards) if goal else ALL
        # A card that lies on its only parent leaves it by going home.
        self._to_move = target & self.waiting if goal and not goal.home else 0
        self.to_send_home = target ^ self._to_move

    def is_reached(self, waiting: int, home: int) -> bool:
        """With no card waiting, every fan descends, and any goal is as good as reached."""
        return not (waiting and (self.to_send_home & ~home or self._to_move & waiting))

    def in_letters(self, moves: list[BitMove]) -> list[board.LetterMove]:
        letter = self.numbering.letter
        return [(letter[card], letter[to]) for card, to in moves]
