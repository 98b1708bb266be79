"""A game's review: its moves, and the mistakes that were taken back."""

from collections.abc import Container, Sequence
from functools import reduce
from typing import NamedTuple

from fan.coach.facts import DealResult, Step
from fan.coach.lines import after_all
from fan.engine.history import Turn
from fan.engine.position import Position

# The nodes for one position: so that a review is soon whole, and then for what that left undecided.
REVIEW_NODES = (5000, 100_000)


class Judged(NamedTuple):
    """A move of the game, or of a try that left the game after `at` turns."""

    at: int
    step: Step
    detour: tuple[Turn, ...] = ()  # of such a try, up to and including the move

    def path(self, turns: Sequence[Turn]) -> tuple[Turn, ...]:
        """The turns from the start up to and including the move, given those of the game."""
        return (*turns[: self.at], *(self.detour or [turns[self.at]]))

    def position_in(self, start: Position, turns: Sequence[Turn]) -> Position:
        """The one in which the move was made."""
        return reduce(after_all, self.path(turns)[:-1], start)


class Report(NamedTuple):
    moves: tuple[Judged, ...]
    deals: tuple[DealResult, ...] = ()  # in a game with redeals

    @property
    def steps(self) -> list[Step]:
        return [move.step for move in self.moves]

    def given_away(self, shown: Container[int]) -> int:
        """How many right decisions were at a turn where the coach had shown the move."""
        steps = (move.step for move in self.moves if move.at in shown)
        return sum(step.mattered and not step.is_mistake for step in steps)

    @property
    def is_decided(self) -> bool:
        return all(step.most is not None and step.left is not None for step in self.steps)

    @property
    def is_flawless(self) -> bool:
        return self.is_decided and not any(step.is_mistake for step in self.steps)
