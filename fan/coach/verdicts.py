"""What the solver has proved, kept with the positions so that Undo brings it back at once."""

from collections.abc import Sequence
from typing import NamedTuple

from fan.engine import rules
from fan.engine.history import Game
from fan.engine.moves import Move, unnumbered
from fan.engine.position import Position
from fan.engine.rules import RefusedError

_MOST_POSITIONS = 5000


class Verdict(NamedTuple):
    word: str  # "won", "lost" or "unknown"
    line: tuple[Move, ...] = ()  # the moves of a win


LOST = Verdict("lost")
UNKNOWN = Verdict("unknown")


class Verdicts:
    """Holds only proofs.

    A position keeps the first winning move found for it. Each such move leads further along its
    own line or onto an older one, so following them can never go round in a loop.
    """

    def __init__(self) -> None:
        self._next: dict[Position, tuple[Move, Position]] = {}
        self._lost: set[Position] = set()

    def known(self, position: Position) -> Verdict | None:
        if position in self._lost:
            return LOST
        line = []
        while step := self._next.get(position):
            move, position = step
            line.append(move)
        return Verdict("won", tuple(line)) if rules.is_won(position) else None

    def known_in(self, game: Game) -> Verdict | None:
        """The verdict on a game's position, from what is known of it or of the one before."""
        positions = game.positions
        if verdict := self.known(game.position):
            return verdict
        if rules.is_stuck(game.position) or not self._lost.isdisjoint(positions):
            self.add_loss(game.position)
        elif len(positions) > 1 and (before := self.known(positions[-2])):
            rest = list(before.line)
            if (played := game.turns[-1][0]) in rest:
                rest.remove(played)
            self.add_win(game.position, [m for m in rest if not game.position.is_home(m.card)])
        return self.known(game.position)

    def add_loss(self, position: Position) -> None:
        self._make_room()
        self._lost.add(position)

    def add_win(self, position: Position, line: Sequence[Move]) -> bool:
        """Keeps `line` if the rules agree that it wins."""
        steps = {}
        # The line may have been found with other fans empty.
        for move in map(unnumbered, line):
            if rules.is_idle(position, move):
                continue
            try:
                after = rules.play(position, move)
            except RefusedError:
                return False
            steps[position] = (move, after)
            position = after
        if not rules.is_won(position):
            return False
        self._make_room()
        self._next = steps | self._next
        return True

    def _make_room(self) -> None:
        if len(self._next) + len(self._lost) > _MOST_POSITIONS:
            self._next, self._lost = {}, set()
