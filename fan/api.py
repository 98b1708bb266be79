"""The public calls that word a refusal. The engine itself gives only the fact."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from fan.engine import rules
from fan.engine.errors import IllegalMoveError
from fan.engine.moves import AnyMove, Turn
from fan.engine.position import Position
from fan.text.refusals import refusal_words
from fan.tree import Cursor, Node


def refusal(position: Position, move: AnyMove) -> str | None:
    """Why `move` is illegal, in a sentence; None if it is legal."""
    reason = rules.refusal(position, move)
    return refusal_words(position, move, reason) if reason else None


def play(position: Position, move: AnyMove) -> Position:
    """The position after `move`. Raises IllegalMoveError."""
    with _worded():
        return rules.play(position, move)


class Game:
    """A starting position and the turns played from it, with unlimited undo and redo."""

    def __init__(self, start: Position) -> None:
        self._cursor = Cursor(Node(start))

    @property
    def start(self) -> Position:
        return self._cursor.node.root.position

    @property
    def position(self) -> Position:
        return self._cursor.node.position

    @property
    def positions(self) -> list[Position]:
        """The start, then the position after each turn played."""
        return [node.position for node in self._cursor.node.path]

    @property
    def turns(self) -> list[Turn]:
        return self._cursor.node.turns

    @property
    def undone(self) -> list[Turn]:
        """The turns that `redo` would play, the next one first."""
        return self._cursor.end.turns[self._cursor.node.depth :]

    @property
    def moves(self) -> list[AnyMove]:
        return list(self._cursor.node.moves)

    def play(self, move: AnyMove, followed_by: Sequence[AnyMove] = ()) -> None:
        """Plays one turn, or raises IllegalMoveError and changes nothing."""
        with _worded():
            self._cursor = Cursor(self._cursor.node.after((move, *followed_by)))

    def undo(self) -> bool:
        return self.go_to(self._cursor.node.depth - 1)

    def redo(self) -> bool:
        return self.go_to(self._cursor.node.depth + 1)

    def restart(self) -> None:
        self.go_to(0)

    def go_to(self, turns_played: int) -> bool:
        """Undoes or redoes until that many turns are played. False if there are not so many."""
        if is_there := 0 <= turns_played <= self._cursor.end.depth:
            self._cursor.go_to(self._cursor.end.path[turns_played])
        return is_there


@contextmanager
def _worded() -> Iterator[None]:
    try:
        yield
    except rules.RefusedError as error:
        raise IllegalMoveError(refusal_words(error.position, error.move, error.refusal)) from None
