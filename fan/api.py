"""The public calls that word a refusal. The engine itself gives only the fact."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from fan.engine import history, rules
from fan.engine.errors import IllegalMoveError
from fan.engine.moves import AnyMove
from fan.engine.position import Position
from fan.text.refusals import refusal_words


def refusal(position: Position, move: AnyMove) -> str | None:
    """Why `move` is illegal, in a sentence; None if it is legal."""
    reason = rules.refusal(position, move)
    return refusal_words(position, move, reason) if reason else None


def play(position: Position, move: AnyMove) -> Position:
    """The position after `move`. Raises IllegalMoveError."""
    with _worded():
        return rules.play(position, move)


class Game(history.Game):
    """A starting position and the turns played from it, with unlimited undo and redo."""

    def play(self, move: AnyMove, followed_by: Sequence[AnyMove] = ()) -> None:
        """Plays one turn, or raises IllegalMoveError and changes nothing."""
        with _worded():
            super().play(move, followed_by)


@contextmanager
def _worded() -> Iterator[None]:
    try:
        yield
    except rules.RefusedError as error:
        raise IllegalMoveError(refusal_words(error.position, error.move, error.refusal)) from None
