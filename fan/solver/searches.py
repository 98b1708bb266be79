"""Picks the search that fits a game's rules, and runs a search in slices within a limit."""

from collections.abc import Generator
from typing import TypeVar

from fan.engine.position import Position
from fan.solver import cells, general, one_parent, two_parents
from fan.solver.board import Goal, LineSearch

T = TypeVar("T")
# Work that can be paused. It yields the nodes of each slice, and closing it cancels.
Search = Generator[int, None, T]

# A node stores at most one state, so this many keep a search well within 150 MB in the browser.
MOST_NODES = 500_000
_NODES_PER_SLICE = 32


def play_out(position: Position, goal: Goal | None = None) -> LineSearch:
    """Searches the present deal for a line to the goal, or else to the win."""
    if one_parent.fits(position.variant):
        return one_parent.search(position, goal)
    if two_parents.fits(position.variant):
        return two_parents.search(position, goal)
    if cells.fits(position.variant) and (not goal or goal.home):
        return cells.search(position, goal)
    return general.search(position, goal)


class Budget:
    """The nodes that one or more searches may spend between them."""

    def __init__(self, nodes: int | None) -> None:
        if nodes is not None and nodes < 0:
            raise ValueError("The node limit must be zero or more.")
        self.limit = MOST_NODES if nodes is None else int(min(nodes, MOST_NODES))
        self.spent = 0

    def allow_only(self, more: int) -> None:
        self.limit = min(self.limit, self.spent + more)

    def run(
        self, task: Generator[object, None, T], *, otherwise: T, at_most: int = MOST_NODES
    ) -> Search[T]:
        """The task's answer, or `otherwise` at the limit. Yields the nodes of each slice."""
        stop = min(self.limit, self.spent + at_most)
        try:
            next(task)
            for node in range(self.spent, stop):
                if node and not node % _NODES_PER_SLICE:
                    yield _NODES_PER_SLICE
                self.spent += 1
                next(task)
        except StopIteration as finished:
            answer: T = finished.value
            return answer
        finally:
            task.close()
        return otherwise
