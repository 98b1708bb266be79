"""The techniques, in the order in which they are learnt, and the rules that each fits."""

from collections.abc import Callable
from typing import NamedTuple

from fan.engine.cards import Card
from fan.engine.variant import Building, Space, Variant
from fan.method import tallies
from fan.method.facts import Key
from fan.method.sketch import Sketch


class Technique(NamedTuple):
    key: Key
    fits: Callable[[Variant], bool]
    # None if it is sure. For a good bet, how many times in 100 its move kept the win, in the game
    # where it did worst. tests/benchmarks/method.py measures them.
    odds: int | None = None
    tally: Callable[[Sketch], list[Card]] | None = None  # the cards that count against a chain
    points: int = 0  # for each of them

    @property
    def is_sure(self) -> bool:
        return self.odds is None


def _always(_variant: Variant) -> bool:
    return True


def _by_suit(variant: Variant) -> bool:
    return variant.building is Building.SAME_SUIT


def _by_colour(variant: Variant) -> bool:
    return variant.building is Building.OTHER_COLOUR


def _both_ways(variant: Variant) -> bool:
    return variant.building is Building.ONE_APART


def _downwards(variant: Variant) -> bool:
    return not _both_ways(variant)


def _has_free_moves(variant: Variant) -> bool:
    return _by_suit(variant) or variant.space is Space.KING


def _has_rings(variant: Variant) -> bool:
    """A cell is a way out of any small ring, and so is one of eight parents."""
    return _downwards(variant) and not (variant.cells or variant.fan_limit)


def _needs_clearing(variant: Variant) -> bool:
    """With a redeal to come, a move that brings nothing home is wasted."""
    return _downwards(variant) and not variant.redeals


def _locks_parents(variant: Variant) -> bool:
    """With cells, a card that has landed can step off again."""
    return _downwards(variant) and not variant.cells


def _loses_fans(variant: Variant) -> bool:
    return bool(variant.fan_limit) and variant.space is Space.NOTHING


TECHNIQUES = {
    technique.key: technique
    for technique in (
        Technique(Key.HOME, _always),
        Technique(Key.FREE, _has_free_moves),
        Technique(Key.REDEAL, lambda variant: variant.redeals > 0),
        Technique(Key.PIN, _has_rings),
        Technique(Key.TRACE, _always, 96),
        Technique(Key.LEVEL, _both_ways, 99, tallies.far_ahead, 1),
        Technique(Key.LAST_CARD, _loses_fans, 99, tallies.last_cards, 3),
        Technique(Key.COUNT, _by_colour, 99, tallies.blockers, 2),
        Technique(Key.COMPARE, _by_suit, 96, tallies.loose, 2),
        Technique(Key.CELLS, lambda variant: variant.cells > 0, 99, tallies.in_cells, 4),
        Technique(Key.CLEAR, _needs_clearing, 95),
        Technique(Key.LOCK, _by_colour, 97, tallies.locked, 2),
        Technique(Key.MOST_HOME, _by_colour, 98, tallies.not_home, 1),
        Technique(Key.PARENT_FIRST, _locks_parents, 98),
        Technique(Key.RING, _has_rings),
        Technique(Key.DRAW, lambda variant: variant.draws > 0, 99),
    )
}


def techniques(variant: Variant) -> tuple[Technique, ...]:
    """The method for a game."""
    return tuple(technique for technique in TECHNIQUES.values() if technique.fits(variant))


def known_keys(variant: Variant, known: int | None) -> tuple[Key, ...]:
    if known is not None and known < 0:
        raise ValueError("A player knows zero techniques or more.")
    return tuple(technique.key for technique in techniques(variant)[:known])
