"""How hard a winnable deal is: how often a player with one rule of thumb, and no Undo, wins it.

The solver plays no part, so a better solver never changes a deal's grade. The generators here
yield moves as a search yields nodes.
"""

from collections.abc import Callable, Generator
from random import Random

from fan.dealing.tables import GRADES, Bands, Grade, tables_of
from fan.dealing.thumb import Player
from fan.engine.position import Position

TRIES = 40


def count_wins(
    position: Position, is_enough: Callable[[int, int], bool] = int.__eq__
) -> Generator[int, None, int]:
    """The wins out of TRIES. Stops once `is_enough` accepts the fewest and most still possible."""
    player, wins = Player(position, Random(0).random), 0
    for tries_left in reversed(range(TRIES)):
        won, steps = player.play()
        wins += won
        yield len(steps)
        if is_enough(wins, wins + tries_left):
            break
    return wins


def has_grade(
    position: Position, grade: Grade, bands: Bands | None = None
) -> Generator[int, None, bool]:
    """Whether `position`, if winnable, has that grade. One between two grades has neither.

    True is certain. To keep a hunt short, a deal is given up if it has had no win by the time that
    the grade's weakest would expect two, which passes over a few that would have made it.
    """
    band = (bands or tables_of(position.variant).bands)[grade]

    def is_settled(fewest: int, most: int) -> bool:
        if not fewest and (TRIES - most) * band.start >= 2 * TRIES:
            return True
        return most < band.start or fewest >= band.stop or (fewest in band and most in band)

    return (yield from count_wins(position, is_settled)) in band


def grade_of(position: Position, bands: Bands | None = None) -> Generator[int, None, Grade]:
    """A label for any winnable deal: its grade, or the nearer of the two that it falls between."""
    band = bands or tables_of(position.variant).bands

    def nearest(wins: int) -> Grade:
        return min(GRADES, key=lambda grade: max(band[grade][0] - wins, wins - band[grade][-1], 0))

    wins = yield from count_wins(position, lambda fewest, most: nearest(fewest) == nearest(most))
    return nearest(wins)
