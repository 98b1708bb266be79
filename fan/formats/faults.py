"""What is wrong with a position that somebody laid out, as facts for the caller to word."""

from collections import Counter
from collections.abc import Collection, Iterator
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from fan.engine.cards import ACE, DECK, KING, SUITS, Card
from fan.engine.deals import DEALT_LENGTH
from fan.engine.position import Position


class Problem(Enum):
    EXTRA_FAN = auto()  # the game has fewer
    OVERFULL_FAN = auto()
    ACE_NOT_HOME = auto()  # in a game that starts them there
    DOUBLED = auto()  # twice among the fans and cells
    ALSO_HOME = auto()  # in a fan or a cell, and on its foundation
    MISSING = auto()


class Fault(NamedTuple):
    problem: Problem
    cards: tuple[Card, ...]
    fan: int | None = None  # its index, if the fault is a fan's


def find_faults(position: Position) -> Iterator[Fault]:
    """None for a whole board. The fans may hold anything, and those left out count as empty."""
    variant = position.variant
    for index, fan in enumerate(position.fans):
        if index >= variant.fan_count:
            yield Fault(Problem.EXTRA_FAN, fan, index)
        elif variant.fan_limit and len(fan) > variant.fan_limit:
            yield Fault(Problem.OVERFULL_FAN, fan, index)
    counts = Counter(card for pile in (*position.fans, position.cells) for card in pile if card)
    start_home = [Card(ACE, suit) for suit in SUITS if variant.aces_start_home]
    for ace in start_home:
        if ace in counts or not position.is_home(ace):
            yield Fault(Problem.ACE_NOT_HOME, (ace,))
    for card, count in counts.items():
        if count > 1:
            yield Fault(Problem.DOUBLED, (card,))
    for card in counts:
        if position.is_home(card) and card not in start_home:
            yield Fault(Problem.ALSO_HOME, (card,))
    if missing := tuple(c for c in DECK if c not in counts and not position.is_home(c)):
        yield Fault(Problem.MISSING, missing)


def impossible_builds(position: Position) -> Iterator[tuple[int, Card, Card]]:
    """Each fan's index, card and card beneath that neither a deal nor a move puts together."""
    variant = position.variant
    if position.draws < variant.draws:  # a draw can leave any two cards together
        return
    for index, fan in enumerate(position.fans):
        for under, card in pairwise(fan[DEALT_LENGTH - 1 :]):
            if under not in variant.parents(card):
                yield index, card, under


def infer_homes(present: Collection[Card]) -> tuple[int, ...]:
    """Takes each suit to be home up to its lowest card on the table."""
    return tuple(
        min((card.rank - 1 for card in present if card.suit == suit), default=KING)
        for suit in SUITS
    )
