"""Finding the turn that lost a game."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from fan.coach.verdicts import Verdict
from fan.engine import rules
from fan.engine.history import Game
from fan.engine.moves import Move, unnumbered
from fan.engine.position import Position
from fan.text.words import move_words

Judge = Callable[[Position], Awaitable[Verdict]]


class Blame(NamedTuple):
    """Both are counts of turns played. Between them lie positions that were not decided."""

    last_winnable: int | None
    first_lost: int

    @property
    def losing_turn(self) -> int | None:
        """The index of the turn that lost the game, where that is proved."""
        return self.last_winnable if self.last_winnable == self.first_lost - 1 else None


async def find_blame(positions: Sequence[Position], judge: Judge) -> Blame:
    """Bisects a game whose last position is lost: once lost, a game stays lost."""
    last_winnable, first_lost = -1, len(positions) - 1
    undecided: set[int] = set()
    while left := [n for n in range(last_winnable + 1, first_lost) if n not in undecided]:
        # The deal comes first, as its verdict is usually known and may settle everything.
        probe = 0 if left[0] == 0 else left[len(left) // 2]
        word = (await judge(positions[probe])).word
        if word == "won":
            last_winnable = probe
        elif word == "lost":
            first_lost = probe
        else:
            undecided.add(probe)
    return Blame(None if last_winnable < 0 else last_winnable, first_lost)


async def winning_moves(position: Position, judge: Judge) -> tuple[list[Move], int]:
    """The moves proved to keep the win, and how many others were not decided."""
    moves = dict.fromkeys(map(unnumbered, rules.legal_moves(position)))
    words = {move: (await judge(rules.play(position, move))).word for move in moves}
    return [move for move in words if words[move] == "won"], list(words.values()).count("unknown")


def move_number(game: Game, turn: int) -> int:
    """The number, as the move counter shows it, of the move that began a turn."""
    return sum(map(len, game.turns[:turn])) + 1


def blame_words(game: Game, blame: Blame, *, is_deal: bool = True) -> str:
    if blame.first_lost == 0:
        return f"This {'deal' if is_deal else 'board'} was never winnable."
    if (turn := blame.losing_turn) is not None:
        return f"Move {move_number(game, turn)} lost the game: {move_words(game.turns[turn][0])}."
    lost_by = move_number(game, blame.first_lost - 1)
    if blame.last_winnable is None:
        return f"The game was lost by move {lost_by}. Whether it was ever winnable is undecided."
    first = move_number(game, blame.last_winnable)
    return f"One of moves {first} to {lost_by} lost the game. Which one is undecided."
