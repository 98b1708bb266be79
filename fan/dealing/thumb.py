"""A simulated player with one rule of thumb and no Undo, whose wins grade a deal.

Grading plays thousands of games, too many for the engine's positions, so it plays on the solver's
boards. Released grades depend on the order in which it looks at cards and draws random numbers.
"""

from collections.abc import Callable
from functools import cache, lru_cache

from fan.engine.deals import redeal
from fan.engine.position import Position
from fan.solver.board import (
    CARD,
    CELL,
    DRAW,
    FOLLOWS,
    HOME,
    SPACE,
    LetterMove,
    board_of,
    foundations_of,
    is_cleared,
    letters,
    moved,
    pile_of,
    rules_of,
)

REDEAL_STEP = ("", "")

# The most that the player misjudges a move by, in buried cards. Over 1, so that a deal whose
# only win hangs on a fine distinction does not pass for easy.
_MISJUDGEMENT = 1.5


class Player:
    """Plays one position again and again."""

    def __init__(self, start: Position, random: Callable[[], float]) -> None:
        self.start, self.random = start, random
        self.rules = rules_of(start.variant)
        self.redeal = cache(redeal)  # most tries end a deal with the same cards home

    def play(self) -> tuple[bool, list[LetterMove]]:
        """One game. Returns whether it was won, and its steps."""
        position, steps = self.start, []
        while True:
            self.board, self.may_draw = board_of(position), position.can_draw
            self.free = letters(position.free_cards)  # in the order of coming to light
            while step := self._send_home() or self._land() or self._park() or self._draw():
                self._move(*step)
                steps.append(step)
            won = is_cleared(self.board)
            if won or not position.redeals:
                return won, steps
            ended = position._replace(fans=(), foundations=foundations_of(self.board))
            position = self.redeal(ended)
            steps.append(REDEAL_STEP)

    def _move(self, card: str, to: str) -> None:
        under = self.board[self.board.index(card) - 1]
        if card in self.free:
            self.free = self.free.replace(card, "") + under * (under in CARD)
        if to != HOME:
            self.free = self.free.replace(to, "") + card
        self.board = moved(self.board, card, to)

    def _send_home(self) -> LetterMove | None:
        board = self.board
        for card in self.free:
            if FOLLOWS[card] not in board:
                return card, HOME
        return None

    def _land(self) -> LetterMove | None:
        """The move that seems to bury the fewest lower cards."""
        piles, rules = {pile[-1]: pile for pile in self.board.split()}, self.rules
        options = [
            (_lower_cards(piles[to]) + _MISJUDGEMENT * self.random(), (card, to))
            for card in self.free
            for to in rules.places[card]
            if to in piles and rules.has_room(piles[to]) and not self._is_settled(piles[card])
        ]
        return min(options)[1] if options else None

    def _is_settled(self, pile: str) -> bool:
        """A card leaves a parent only to let it go home, so games end; a fan, only for a space."""
        under, card, children = pile[-2], pile[-1], self.rules.children
        if under == SPACE:
            return card in children[SPACE] or not children[SPACE]
        return under != CELL and card in children[under] and FOLLOWS[under] in self.board

    def _park(self) -> LetterMove | None:
        """Into a cell, from the fan that seems nearest to sending a card home."""
        if f"{CELL} " not in self.board:
            return None
        options = [
            (self._digging(pile[1:-1]) + _MISJUDGEMENT * self.random(), card)
            for card in self.free
            if len(pile := pile_of(self.board, card)) > 2 and not self._is_settled(pile)
        ]
        return (min(options)[1], CELL) if options else None

    def _digging(self, covered: str) -> int:
        return min(depth + self._turns_to_wait(card) for depth, card in enumerate(covered[::-1]))

    def _turns_to_wait(self, card: str) -> int:
        turns = 0
        while (card := FOLLOWS[card]) in self.board:
            turns += 1
        return turns

    def _draw(self) -> LetterMove | None:
        """Any buried card that can go home."""
        board = self.board
        if not self.may_draw or DRAW not in board:
            return None
        buried = (card for top in self.free for card in pile_of(board, top)[1:])
        options = [(self.random(), card) for card in buried if FOLLOWS[card] not in board]
        return (min(options)[1], HOME) if options else None


@lru_cache(maxsize=4096)
def _lower_cards(pile: str) -> int:
    """How many of a pile's cards rank below its uncovered one."""
    return sum(CARD[card].rank < CARD[pile[-1]].rank for card in pile[1:-1])
