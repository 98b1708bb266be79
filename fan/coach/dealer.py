"""Shuffling until a deal is proved winnable, and of the grade asked for."""

from collections.abc import Generator
from random import Random
from typing import Literal

from fan.coach.difficulty import GRADES, has_grade
from fan.engine.deals import LAST_SHORT_DEAL, deal
from fan.engine.errors import NotationError, quoted
from fan.engine.moves import Move
from fan.engine.variant import Variant
from fan.solver import search

Kind = Literal["winnable", "easy", "medium", "hard"]

# Past this, a fresh shuffle is a quicker way to a proved win than searching on.
NODES_PER_DEAL = 10_000


def find_deal(
    variant: Variant, kind: Kind, seed: int
) -> Generator[int, None, tuple[int, tuple[Move, ...]]]:
    """A deal number and a line that wins it. Yields its work every few ms, as `search` does."""
    if kind != "winnable" and kind not in GRADES:
        raise NotationError(f"{quoted(str(kind))} is not a kind of deal.")
    random = Random(seed).random
    while True:
        number = 1 + int(random() * LAST_SHORT_DEAL)
        position = deal(variant, number)
        if kind != "winnable" and not (yield from has_grade(position, kind)):
            continue
        result = yield from search(position, nodes=NODES_PER_DEAL)
        if result.verdict == "won":
            return number, result.moves
        yield 0  # a search that ends at once may not have paused
