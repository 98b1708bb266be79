"""A simulated player with one rule of thumb and no Undo, whose wins grade a deal.

Grading plays thousands of games, too many for the engine's positions, so here a card is its index
in DECK. Where it may go is looked up in the game's declaration, and the engine does the redeals.
Released grades depend on the order in which this player looks at cards and draws random numbers.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from fan.engine.cards import DECK, SUITS
from fan.engine.deals import redeal
from fan.engine.position import Position
from fan.engine.variant import Variant

# A step is a card and where it goes: onto another card, or to one of these.
Step = tuple[int, int]
TO_HOME, TO_SPACE, TO_CELL = -1, -2, -3
REDEAL_STEP = (-4, -4)

# The most that the player misjudges a move by, in buried cards. Over 1, so that a deal whose
# only win hangs on a fine distinction does not pass for easy.
_MISJUDGEMENT = 1.5
_INDEX = {card: index for index, card in enumerate(DECK)}
_RANK = [card.rank for card in DECK]
_SUIT = [SUITS.index(card.suit) for card in DECK]


class _Places(NamedTuple):
    parents: list[list[int]]
    takes_space: list[bool]


@cache
def _places(variant: Variant) -> _Places:
    parents = [[_INDEX[parent] for parent in variant.parents(card)] for card in DECK]
    return _Places(parents, [variant.fills_space(card) for card in DECK])


class Player:
    """Plays one position again and again."""

    def __init__(self, start: Position, random: Callable[[], float]) -> None:
        self.start, self.random = start, random
        self.parents, self.takes_space = _places(start.variant)
        self.spaces_are_useful = any(self.takes_space)
        self.fan_limit = start.variant.fan_limit or len(DECK)
        self.redeal = cache(redeal)  # most tries end a deal with the same cards home

    def play(self) -> tuple[bool, list[Step]]:
        """One game. Returns whether it was won, and its steps."""
        position, steps = self.start, []
        while True:
            self._lay_out(position)
            while step := self._send_home() or self._land() or self._park() or self._draw():
                self._move(*step)
                steps.append(step)
            won = not self.fan_under
            if won or not position.redeals:
                return won, steps
            position = self.redeal(position._replace(fans=(), foundations=tuple(self.homes)))
            steps.append(REDEAL_STEP)

    def _lay_out(self, position: Position) -> None:
        self.homes = list(position.foundations)
        self.spaces = position.fans.count(())
        self.free_cells = position.cells.count(None)
        self.draws = position.draws if position.can_draw else 0
        fans = ([_INDEX[card] for card in fan] for fan in position.fans if fan)
        # Each card that can be picked up, and the fan that it ends: an empty one, for a cell.
        self.fan_under = {fan[-1]: fan for fan in fans}
        self.fan_under |= {_INDEX[card]: [] for card in position.cells if card}

    def _send_home(self) -> Step | None:
        homes = self.homes
        for card in self.fan_under:
            if _RANK[card] == homes[_SUIT[card]] + 1:
                return card, TO_HOME
        return None

    def _land(self) -> Step | None:
        """The move that seems to bury the fewest lower cards."""
        fan_under, random = self.fan_under, self.random
        options: list[tuple[float, Step]] = []
        for card, fan in fan_under.items():
            if self.spaces and self.takes_space[card] and len(fan) != 1:
                options.append((_MISJUDGEMENT * random(), (card, TO_SPACE)))
            for parent in self.parents[card]:
                target = fan_under.get(parent)
                if target and len(target) < self.fan_limit and not self._is_settled(fan):
                    buried = sum(_RANK[other] < _RANK[parent] for other in target)
                    options.append((buried + _MISJUDGEMENT * random(), (card, parent)))
        return min(options)[1] if options else None

    def _is_settled(self, fan: list[int]) -> bool:
        """A card leaves a parent only to let it go home, so games end; a fan, only for a space."""
        if len(fan) < 2:
            return bool(fan) and not self.spaces_are_useful
        under, card = fan[-2:]
        return under in self.parents[card] and self._turns_to_wait(under) > 0

    def _park(self) -> Step | None:
        """Into a cell, from the fan that seems nearest to sending a card home."""
        if not self.free_cells:
            return None
        options = [
            (self._digging(fan) + _MISJUDGEMENT * self.random(), card)
            for card, fan in self.fan_under.items()
            if len(fan) > 1 and not self._is_settled(fan)
        ]
        return (min(options)[1], TO_CELL) if options else None

    def _digging(self, fan: list[int]) -> int:
        return min(depth + self._turns_to_wait(card) for depth, card in enumerate(fan[-2::-1]))

    def _draw(self) -> Step | None:
        """Any buried card that can go home."""
        if not self.draws:
            return None
        buried = (card for fan in self.fan_under.values() for card in fan)
        options = [(self.random(), card) for card in buried if not self._turns_to_wait(card)]
        return (min(options)[1], TO_HOME) if options else None

    def _turns_to_wait(self, card: int) -> int:
        return _RANK[card] - self.homes[_SUIT[card]] - 1

    def _move(self, card: int, to: int) -> None:
        fan_under = self.fan_under
        source = fan_under.pop(card, None)
        if source is None:
            next(fan for fan in fan_under.values() if card in fan).remove(card)
            self.draws -= 1
        elif not source:
            self.free_cells += 1
        elif len(source) == 1:
            self.spaces += 1
        else:
            source.pop()
            fan_under[source[-1]] = source
        if to == TO_HOME:
            self.homes[_SUIT[card]] += 1
        elif to == TO_SPACE:
            self.spaces -= 1
            fan_under[card] = [card]
        elif to == TO_CELL:
            self.free_cells -= 1
            fan_under[card] = []
        else:
            fan_under[card] = [*fan_under.pop(to), card]
