"""Whether a student's play meets an aim. The solver is the judge."""

from collections.abc import Iterable

from fan.coach.outlook import outlook
from fan.course.students import moves_with
from fan.engine import rules
from fan.engine.cards import Card
from fan.engine.moves import REDEAL, AnyMove
from fan.engine.position import Position
from fan.method import Key, techniques
from fan.solver import Search

NODES = 600  # few, since the player waits for the same searches after each move


def reach(position: Position) -> Search[int | None]:
    return (yield from outlook(position, NODES)).reach


def meets(start: Position, moves: Iterable[AnyMove], aim: Card, most: int) -> Search[bool | None]:
    """Whether the moves bring `aim` home in this deal at no cost. None if that is undecided."""
    position = start
    for move in moves:
        yield 0
        if move == REDEAL:
            break
        position = rules.play(position, move)
        if position.is_home(aim):
            left = yield from reach(position)
            return None if left is None else left == most
    return False


def wins(position: Position, moves: Iterable[AnyMove]) -> Search[bool]:
    for move in moves:
        yield 0
        position = rules.play(position, move)
    return rules.is_won(position)


def first_to_win(start: Position) -> Search[Key | None]:
    """The first technique with which a student wins a deal."""
    for technique in techniques(start.variant):
        if (yield from wins(start, moves_with(start, technique.key))):
            return technique.key
    return None
