"""Decides whether a position can be won. docs/solver.md is the guide to these modules."""

from collections.abc import Generator
from time import perf_counter
from typing import NamedTuple

from fan.engine.moves import HOME, EmptyFan, Move
from fan.engine.position import Position
from fan.engine.variant import Building
from fan.solver import one_parent, two_parents
from fan.solver.knots import Block, Wait, knot
from fan.solver.shorten import shorten
from fan.solver.table import SPACE, Step, Table, Verdict

__all__ = ["Block", "Result", "Wait", "knot", "search", "solve"]

_SEARCHES = {Building.SAME_SUIT: one_parent.search, Building.OTHER_COLOUR: two_parents.search}
_NODES_PER_SLICE = 32
# A node stores at most one state, so this many keep a search well within 150 MB in the browser.
MOST_NODES = 500_000


class Result(NamedTuple):
    verdict: Verdict
    moves: tuple[Move, ...]  # the whole line to 52 cards home; () unless won
    nodes: int
    seconds: float  # spent searching; pauses do not count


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


def search(position: Position, *, nodes: int | None = None) -> Generator[int, None, Result]:
    """`solve` in slices of a few milliseconds. Yields the nodes of each; closing it cancels."""
    if nodes is not None and nodes < 0:
        raise ValueError("The node limit must be zero or more.")
    limit = MOST_NODES if nodes is None else min(nodes, MOST_NODES)
    started, searched = perf_counter(), 0

    def pause(count: int) -> Generator[int, None, None]:
        nonlocal started
        paused = perf_counter()
        yield count
        started += perf_counter() - paused

    table = Table(position)
    task = _SEARCHES[position.variant.building](table)
    verdict: Verdict = "unknown"
    steps: list[Step] = []
    try:
        next(task)
        while searched < limit:
            if searched and not searched % _NODES_PER_SLICE:
                yield from pause(_NODES_PER_SLICE)
            searched += 1
            next(task)
    except StopIteration as finished:
        verdict, steps = ("lost", []) if finished.value is None else ("won", finished.value)
    finally:
        task.close()
    if steps:
        steps = shorten(table, steps)
    moves = tuple(_move(table, step) for step in steps)
    return Result(verdict, moves, searched, perf_counter() - started)


def _move(table: Table, step: Step) -> Move:
    card, to = step
    cards = table.numbering.card
    return Move(cards[card], EmptyFan() if to == SPACE else cards.get(to, HOME))
