"""What a game's declaration can say. Code asks a `Variant`, and never branches on its name."""

from enum import StrEnum, auto
from functools import cache
from typing import NamedTuple

from fan.engine.cards import ACE, DECK, KING, Card


class Building(StrEnum):
    """Which cards a card may land on."""

    SAME_SUIT = auto()  # the next higher of its suit
    OTHER_COLOUR = auto()  # the next higher of the other colour
    ONE_APART = auto()  # any card one rank higher or lower

    def allows(self, card: Card, parent: Card) -> bool:
        step = parent.rank - card.rank
        match self:
            case Building.SAME_SUIT:
                return step == 1 and parent.suit == card.suit
            case Building.OTHER_COLOUR:
                return step == 1 and parent.is_red != card.is_red
            case Building.ONE_APART:
                return abs(step) == 1


class Space(StrEnum):
    """What an empty fan takes."""

    KING = auto()
    NOTHING = auto()


class Variant(NamedTuple):
    """A game's name and all of its rules."""

    key: str
    title: str  # in English
    fan_count: int
    aces_start_home: bool
    building: Building
    space: Space
    fan_limit: int | None = None  # the most cards that a move may bring a fan to
    cells: int = 0
    redeals: int = 0
    draws: int = 0
    kings_dealt_beneath: bool = False  # each deal moves a King under the other cards of its fan

    def parents(self, card: Card) -> tuple[Card, ...]:
        """The cards that `card` may land on."""
        return _parents(self.building)[card]

    def children(self, card: Card) -> tuple[Card, ...]:
        """The cards that may land on `card`."""
        return _children(self.building)[card]

    def fills_space(self, card: Card) -> bool:
        return self.space is Space.KING and card.rank == KING

    @property
    def starting_rank(self) -> int:
        """The height of each foundation in a new deal."""
        return ACE if self.aces_start_home else 0

    def __repr__(self) -> str:
        return f"<Variant {self.key}>"


@cache
def _parents(building: Building) -> dict[Card, tuple[Card, ...]]:
    return {c: tuple(p for p in _neighbours(c) if building.allows(c, p)) for c in DECK}


@cache
def _children(building: Building) -> dict[Card, tuple[Card, ...]]:
    return {p: tuple(c for c in _neighbours(p) if building.allows(c, p)) for p in DECK}


def _neighbours(card: Card) -> list[Card]:
    """The cards one rank higher, then those one rank lower."""
    ranks = (rank for rank in (card.rank + 1, card.rank - 1) if ACE <= rank <= KING)
    return [other for rank in ranks for other in DECK[rank - 1 :: KING]]
