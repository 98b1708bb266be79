"""What a game's declaration can say. Code asks a `Variant`, and never branches on its name."""

from enum import Enum, auto
from functools import cached_property
from typing import Any, NamedTuple, Self

from fan.engine.cards import ACE, DECK, KING, Card


class Building(Enum):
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


class Space(Enum):
    """What an empty fan takes."""

    KING = auto()
    NOTHING = auto()


class _Fields(NamedTuple):
    key: str
    title: str  # in English
    fan_count: int
    aces_start_home: bool
    building: Building


class Variant(_Fields):
    """A game. It unpacks as its first five fields, and carries the rest as attributes."""

    space: Space
    fan_limit: int | None  # the most cards that a move may bring a fan to
    cells: int
    redeals: int
    draws: int
    kings_dealt_beneath: bool  # the deal moves each King under the other cards of its fan

    def __new__(
        cls,
        key: str,
        title: str,
        fan_count: int,
        aces_start_home: bool,
        building: Building,
        *,
        space: Space = Space.KING,
        fan_limit: int | None = None,
        cells: int = 0,
        redeals: int = 0,
        draws: int = 0,
        kings_dealt_beneath: bool = False,
    ) -> Self:
        variant = tuple.__new__(cls, (key, title, fan_count, aces_start_home, building))
        vars(variant).update(
            space=space,
            fan_limit=fan_limit,
            cells=cells,
            redeals=redeals,
            draws=draws,
            kings_dealt_beneath=kings_dealt_beneath,
        )
        return variant

    def parents(self, card: Card) -> tuple[Card, ...]:
        """The cards that `card` may land on."""
        return self._parents[card]

    def children(self, card: Card) -> tuple[Card, ...]:
        """The cards that may land on `card`."""
        return self._children[card]

    def fills_space(self, card: Card) -> bool:
        return self.space is Space.KING and card.rank == KING

    @property
    def starting_rank(self) -> int:
        """The height of each foundation in a new deal."""
        return ACE if self.aces_start_home else 0

    @property
    def traits(self) -> dict[str, str]:
        """The rules that shape the table, as the stylesheet reads them."""
        return {
            "game": self.key,
            "fans": str(self.fan_count),
            "building": self.building.name.lower(),
            "space": self.space.name.lower(),
            "cells": str(self.cells),
            "redeals": str(self.redeals),
        }

    @cached_property
    def _parents(self) -> dict[Card, tuple[Card, ...]]:
        allows = self.building.allows
        return {c: tuple(p for p in _neighbours(c) if allows(c, p)) for c in DECK}

    @cached_property
    def _children(self) -> dict[Card, tuple[Card, ...]]:
        return {p: tuple(c for c in _neighbours(p) if p in self._parents[c]) for p in DECK}

    @cached_property
    def _rest(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def _replace(self, **changes: Any) -> Self:
        return type(self)(**(self._asdict() | self._rest | changes))

    def __eq__(self, other: object) -> bool:
        differs = isinstance(other, Variant) and self._rest != other._rest
        return not differs and tuple.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A game's rules cannot be changed.")

    def __repr__(self) -> str:
        return f"<Variant {self.key}>"


def _neighbours(card: Card) -> list[Card]:
    """The cards one rank higher, then those one rank lower."""
    ranks = (rank for rank in (card.rank + 1, card.rank - 1) if ACE <= rank <= KING)
    return [other for rank in ranks for other in DECK[rank - 1 :: KING]]
