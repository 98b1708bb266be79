"""Decides whether a position can be won. docs/solver.md is the guide to these modules."""

from collections.abc import Generator
from contextlib import closing
from time import perf_counter
from typing import Literal, NamedTuple

from fan.engine.cards import DECK
from fan.engine.moves import AnyMove
from fan.engine.position import Position
from fan.solver import redeals
from fan.solver.board import board_of, move_of, rules_of
from fan.solver.losses import Loss, never
from fan.solver.searches import MOST_NODES, Budget, Search, play_out
from fan.solver.shorten import shorten

__all__ = [
    "MOST_NODES",
    "Loss",
    "Result",
    "Search",
    "Verdict",
    "never",
    "search",
    "solve",
]

Verdict = Literal["won", "lost", "short", "unknown"]
_Finding = tuple[Verdict, tuple[AnyMove, ...]]
_UNKNOWN: _Finding = "unknown", ()


class Result(NamedTuple):
    verdict: Verdict
    moves: tuple[AnyMove, ...]  # the win; in a game with redeals, best play whether it wins or not
    nodes: int
    seconds: float  # spent searching; pauses do not count

    @property
    def reached_bound(self) -> bool:
        """Whether the search gave up at its memory bound, so that more time would not help."""
        return self.verdict == "unknown" and self.nodes >= MOST_NODES


def solve(position: Position, *, seconds: float | None = None, nodes: int | None = None) -> Result:
    """Searches until it has a proof, or answers "unknown" at either limit or the memory bound."""
    if seconds is not None and not seconds >= 0:
        raise ValueError("The time limit must be zero seconds or more.")
    started, searched = perf_counter(), 0
    task = search(position, nodes=nodes)
    try:
        while True:
            searched += next(task)
            if seconds is not None and (spent := perf_counter() - started) >= seconds:
                return Result("unknown", (), searched, spent)
    except StopIteration as finished:
        result: Result = finished.value
        return result
    finally:
        task.close()


def search(position: Position, *, nodes: int | None = None) -> Search[Result]:
    """`solve` in slices of a few milliseconds. Yields the nodes of each; closing it cancels."""
    budget, started = Budget(nodes), perf_counter()
    with closing(budget.run(_decide(position), otherwise=_UNKNOWN)) as task:
        try:
            while True:
                count = next(task)
                paused = perf_counter()
                yield count
                started += perf_counter() - paused
        except StopIteration as finished:
            verdict, moves = finished.value
    return Result(verdict, moves, budget.spent, perf_counter() - started)


def _decide(position: Position) -> Generator[object, None, _Finding]:
    variant = position.variant
    if redeals.fits(variant):
        moves = tuple((yield from redeals.search(position)))
        if redeals.homes(position, moves)[-1] == len(DECK):
            return "won", moves
        return "short" if position.redeals else "lost", moves if variant.redeals else ()
    if position.redeals:
        raise NotImplementedError(f"No search knows best play under the rules of {variant.key}.")
    steps = yield from play_out(position)
    if steps is None:
        return "lost", ()
    return "won", tuple(map(move_of, shorten(rules_of(variant), board_of(position), steps)))
