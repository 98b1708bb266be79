"""A position as it is painted. It touches no browser, so the build can paint the first deals."""

from functools import lru_cache
from typing import NamedTuple

from fan.engine.cards import DECK, KING, SUITS, Card
from fan.engine.piles import cell_name, fan_name, foundation_name
from fan.engine.position import Fan, Position
from fan.engine.variant import Building, Variant

_SUIT_CARDS = [DECK[first : first + KING] for first in range(0, len(DECK), KING)]


class Pile(NamedTuple):
    cards: tuple[Card, ...]  # bottom card first
    # How many cards, from the bottom, the table never folds. Each one above them was built there.
    firm: int = 0

    def encode(self) -> list[str]:
        """The form in which the first paint takes a pile."""
        return list(map(str, self.cards))


def piles_of(position: Position) -> dict[str, Pile]:
    building = position.variant.building
    piles = dict(_fan_pile(building, index, fan) for index, fan in enumerate(position.fans))
    for suit, cards, rank in zip(SUITS, _SUIT_CARDS, position.foundations, strict=True):
        piles[foundation_name(suit)] = Pile(cards[:rank])
    for index, card in enumerate(position.cells):
        piles[cell_name(index)] = Pile((card,) if card else ())
    return piles


@lru_cache(maxsize=128)  # a move leaves all but two fans as they were
def _fan_pile(building: Building, index: int, fan: Fan) -> tuple[str, Pile]:
    run_head = max(len(fan) - 1, 0)
    while run_head and building.allows(fan[run_head], fan[run_head - 1]):
        run_head -= 1
    return fan_name(index), Pile(fan, run_head + 1)


def traits_of(variant: Variant) -> dict[str, str]:
    """The rules that shape the table, as the stylesheet reads them."""
    return {
        "game": variant.key,
        "fans": str(variant.fan_count),
        "building": variant.building.value,
        "space": variant.space.value,
        "cells": str(variant.cells),
        "stock": "yes" if variant.redeals or variant.draws else "no",
    }
