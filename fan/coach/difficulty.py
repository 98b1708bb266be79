"""How hard a winnable deal is: how often a player with one rule of thumb, and no Undo, wins it.

The solver plays no part, so a better solver never changes a deal's grade.
"""

from collections.abc import Callable, Generator
from functools import cache
from random import Random
from typing import Literal, NamedTuple

from fan.engine import rules
from fan.engine.cards import DECK, SUITS, Card
from fan.engine.moves import EmptyFan, Move
from fan.engine.position import Position
from fan.engine.variant import Variant

Grade = Literal["easy", "medium", "hard"]

TRIES = 40
# The wins out of TRIES that earn each grade. The gaps keep borderline deals out of all three.
GRADES: dict[Grade, range] = {
    "easy": range(24, TRIES + 1),
    "medium": range(8, 20),
    "hard": range(1),
}
# The most that the player misjudges a move by, in buried cards. Over 1, so that a deal whose
# only win hangs on a fine distinction does not pass for easy.
_MISJUDGEMENT = 1.5

# Grading plays thousands of games, too many for the engine, so here a card is its index in DECK.
# A step is a card and where it goes: onto another card, or to one of these two.
Step = tuple[int, int]
_TO_HOME, _TO_SPACE = -1, -2
_INDEX = {card: index for index, card in enumerate(DECK)}
_RANK = [card.rank for card in DECK]
_SUIT = [SUITS.index(card.suit) for card in DECK]


class _Tables(NamedTuple):
    parents: list[list[int]]
    takes_space: list[bool]


@cache
def _tables(variant: Variant) -> _Tables:
    def takes_space(card: Card) -> bool:
        beside_space = Position(variant, ((card,), ()), (0,) * len(SUITS))
        return rules.refusal(beside_space, Move(card, EmptyFan())) is None

    parents = [[_INDEX[parent] for parent in variant.parents(card)] for card in DECK]
    return _Tables(parents, [takes_space(card) for card in DECK])


class _Table:
    """One game in progress."""

    def __init__(self, position: Position) -> None:
        self.parents, self.takes_space = _tables(position.variant)
        self.homes = list(position.foundations)
        self.spaces = position.fans.count(())
        fans = ([_INDEX[card] for card in fan] for fan in position.fans if fan)
        self.fan_under = {fan[-1]: fan for fan in fans}  # each top card, and the fan that it ends

    def choose(self, random: Callable[[], float]) -> Step | None:
        """Any card that can go home; else the move that seems to bury the fewest lower cards."""
        homes, fan_under = self.homes, self.fan_under
        for card in fan_under:
            if _RANK[card] == homes[_SUIT[card]] + 1:
                return card, _TO_HOME
        options: list[tuple[float, Step]] = []
        for card, fan in fan_under.items():
            if self.spaces and self.takes_space[card] and len(fan) > 1:
                options.append((_MISJUDGEMENT * random(), (card, _TO_SPACE)))
            for parent in self.parents[card]:
                if parent in fan_under and not self._is_settled(fan):
                    buried = sum(_RANK[other] < _RANK[parent] for other in fan_under[parent])
                    options.append((buried + _MISJUDGEMENT * random(), (card, parent)))
        return min(options)[1] if options else None

    def _is_settled(self, fan: list[int]) -> bool:
        """A card leaves one parent for another only to let the first go home, so games end."""
        if len(fan) < 2:
            return False
        under, card = fan[-2:]
        return under in self.parents[card] and _RANK[under] != self.homes[_SUIT[under]] + 1

    def play(self, card: int, to: int) -> None:
        source = self.fan_under.pop(card)
        source.pop()
        if source:
            self.fan_under[source[-1]] = source
        else:
            self.spaces += 1
        if to == _TO_HOME:
            self.homes[_SUIT[card]] += 1
        elif to == _TO_SPACE:
            self.spaces -= 1
            self.fan_under[card] = [card]
        else:
            self.fan_under[card] = [*self.fan_under.pop(to), card]


def play_by_thumb(position: Position, random: Callable[[], float]) -> tuple[bool, list[Step]]:
    """Plays one game by the rule of thumb. Returns whether it was won, and its steps."""
    table = _Table(position)
    steps = []
    while step := table.choose(random):
        table.play(*step)
        steps.append(step)
    return not table.fan_under, steps


def has_grade(position: Position, grade: Grade) -> Generator[int, None, bool]:
    """Whether `position`, if winnable, has that grade. Yields moves as a search yields nodes."""
    band = GRADES[grade]
    random = Random(0).random
    wins = 0
    for tries_left in reversed(range(TRIES)):
        won, steps = play_by_thumb(position, random)
        wins += won
        yield len(steps)
        if wins >= band.stop or wins + tries_left < band.start:
            return False
    return True
