"""A game's history, with unlimited undo and redo."""

from collections.abc import Sequence

from fan.engine import rules
from fan.engine.moves import AnyMove
from fan.engine.position import Position

Turn = tuple[AnyMove, ...]


def common_length(one: Sequence[object], other: Sequence[object]) -> int:
    """How far two lines of play, or two piles, are the same from their start."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(one), len(other)))


class Game:
    """A starting position and the turns played from it.

    A turn is one move of the player's, with any moves that followed by themselves.
    Undo and redo work on whole turns.
    """

    def __init__(self, start: Position) -> None:
        self._turns: list[Turn] = []  # those played, then those that Redo would play
        self._positions = [start]  # the start, then the position after each of _turns
        self._played = 0

    @property
    def start(self) -> Position:
        return self._positions[0]

    @property
    def position(self) -> Position:
        return self._positions[self._played]

    @property
    def positions(self) -> list[Position]:
        """The start, then the position after each turn played."""
        return self._positions[: self._played + 1]

    @property
    def turns(self) -> list[Turn]:
        return self._turns[: self._played]

    @property
    def undone(self) -> list[Turn]:
        """The turns that Redo would play, the next one first."""
        return self._turns[self._played :]

    @property
    def moves(self) -> list[AnyMove]:
        return [move for turn in self.turns for move in turn]

    def play(self, move: AnyMove, followed_by: Sequence[AnyMove] = ()) -> None:
        """Plays one turn. If any of its moves is illegal, nothing changes."""
        turn = (move, *followed_by)
        position = self.position
        for step in turn:
            position = rules.play(position, step)
        self._turns[self._played :] = [turn]
        self._played += 1
        self._positions[self._played :] = [position]

    def undo(self) -> bool:
        """Takes back the last turn. False if there is none."""
        return self.go_to(self._played - 1)

    def redo(self) -> bool:
        """Plays the turn last undone. False if there is none."""
        return self.go_to(self._played + 1)

    def restart(self) -> None:
        """Undoes every turn. Redo can still play them."""
        self.go_to(0)

    def go_to(self, turns_played: int) -> bool:
        """Undoes or redoes until that many turns are played. False if there are not so many."""
        if not 0 <= turns_played <= len(self._turns):
            return False
        self._played = turns_played
        return True
