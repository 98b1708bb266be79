"""What the solver has proved, kept with the positions so that Undo brings it back at once."""

from fan.coach.facts import LOST, Line, Outlook
from fan.coach.lines import Break, carry_over, this_deal
from fan.engine import rules
from fan.engine.history import Game
from fan.engine.moves import AnyMove, Move, unnumbered
from fan.engine.position import Position
from fan.engine.rules import RefusedError

_MOST_POSITIONS = 5000


class Verdicts:
    """Holds only proofs.

    A position keeps the first best move found for it. Each such move leads further along its own
    line or onto an older one, so following them can never go round in a loop.
    """

    def __init__(self) -> None:
        self._next: dict[Position, tuple[AnyMove, Position]] = {}
        self._spent: set[Position] = set()  # no more cards can go home before a redeal
        self._lost: set[Position] = set()

    def known(self, position: Position) -> Outlook | None:
        if position in self._lost:
            return Outlook(LOST)
        line = []
        while step := self._next.get(position):
            move, position = step
            line.append(move)
        is_proved = rules.is_won(position) or position in self._spent
        return Outlook(position.cards_home, tuple(line)) if is_proved else None

    def known_in(self, game: Game, turns_played: int) -> Outlook | None:
        """The outlook at a point of a game, from what is known of it or of those before it."""
        *earlier, position = game.positions[: turns_played + 1]
        if known := self.known(position):
            return known
        if rules.is_stuck(position) or not self._lost.isdisjoint(earlier):
            self.add_loss(position)
        elif earlier and (before := self.known(earlier[-1])):
            self._carry(earlier[-1], before.line, game.turns[turns_played - 1])
        return self.known(position)

    def add_loss(self, position: Position) -> None:
        self._make_room()
        self._lost.add(position)

    def add_line(self, position: Position, line: Line) -> bool:
        """Keeps a line of best play if the rules agree that it wins, or lasts until a redeal."""
        self._make_room()
        steps = {}
        # The line may have been found with other fans empty.
        for move in map(unnumbered, this_deal(line)):
            if position in self._next:
                break
            if not rules.is_idle(position, move):
                try:
                    steps[position] = (move, rules.play(position, move))
                except RefusedError:
                    return False
                position = steps[position][1]
        if position not in self._next and not rules.is_won(position):
            if not position.redeals:
                return False
            self._spent.add(position)
        self._next |= steps
        return True

    def _carry(self, position: Position, line: Line, turn: tuple[AnyMove, ...]) -> None:
        for move in turn:
            if not isinstance(move, Move):
                return
            carried = carry_over(position, line, move)
            if isinstance(carried, Break):
                return
            position, line = rules.play(position, move), carried
        self.add_line(position, line)

    def _make_room(self) -> None:
        if len(self._next) + len(self._spent) + len(self._lost) > _MOST_POSITIONS:
            self._next, self._spent, self._lost = {}, set(), set()
