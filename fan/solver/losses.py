"""Explains a loss by the lowest card that can never get home, and what holds it down."""

from collections.abc import Generator
from typing import NamedTuple

from fan.engine.cards import Card
from fan.engine.position import Position
from fan.solver.knots import Block, knot


class Loss(NamedTuple):
    """What is proved about a lost position. Any part may be empty."""

    card: Card | None  # the lowest card that no play brings home
    # Cards that no play moves. The first lies over `card`, and each of the others is named in a
    # wait before it. Unlike a knot's, a block here lists only the ways that are plainly shut.
    chain: tuple[Block, ...]
    knot: tuple[Block, ...]


def never(position: Position, *, nodes: int | None = None) -> Generator[int, None, Loss]:
    yield 0
    return Loss(None, (), knot(position))
