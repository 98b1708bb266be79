"""Shuffling until a deal is proved winnable, and of the grade asked for."""

from collections.abc import Generator
from random import Random
from typing import Literal

from fan.dealing.grades import has_grade
from fan.engine.deals import GRADES, LAST_SHORT_DEAL, deal
from fan.engine.errors import NotationError, quoted
from fan.engine.moves import AnyMove
from fan.engine.position import Position
from fan.engine.variant import Variant
from fan.solver import one_parent, redeals, search

Shuffle = Literal["winnable", "easy", "medium", "hard"]

# Past this, a fresh shuffle is a quicker way to a proved win than searching on.
NODES_PER_DEAL = 10_000


def find_deal(
    variant: Variant, kind: Shuffle, seed: int
) -> Generator[int, None, tuple[int, tuple[AnyMove, ...]]]:
    """A deal number and a line that wins it. Yields its work every few ms, as `search` does."""
    if kind != "winnable" and kind not in GRADES:
        raise NotationError(f"{quoted(str(kind))} is not a kind of deal.")
    random = Random(seed).random
    is_soon_solved = one_parent.fits(variant) or redeals.fits(variant)
    while True:
        yield 0  # a deal that is turned down at once may not have paused
        number = 1 + int(random() * LAST_SHORT_DEAL)
        position = deal(variant, number)
        # The cheaper test comes first.
        if kind != "winnable" and not is_soon_solved and not (yield from has_grade(position, kind)):
            continue
        if not (line := (yield from winning_line(position, NODES_PER_DEAL))):
            continue
        if kind == "winnable" or not is_soon_solved or (yield from has_grade(position, kind)):
            return number, line


def winning_line(
    position: Position, nodes: int | None = None
) -> Generator[int, None, tuple[AnyMove, ...]]:
    """The line that proves a deal winnable, or () if there is none within `nodes`."""
    if not (yield from _survives_ties(position)):
        return ()
    result = yield from search(position, nodes=nodes)
    return result.moves if result.verdict == "won" else ()


def _survives_ties(position: Position) -> Generator[int, None, bool]:
    """A player cannot see the coming shuffle, so each of a deal's best ends has to win."""
    return not position.redeals or (yield from redeals.always_wins(position))
