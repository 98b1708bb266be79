"""Explains a loss by the lowest card that can never get home, and what holds it down."""

from collections.abc import Generator, Iterable
from typing import NamedTuple

from fan.engine.cards import DECK, Card
from fan.engine.position import Position
from fan.solver import redeals
from fan.solver.board import CARD, HOME, Goal, Step
from fan.solver.knots import Block, Ways, knot
from fan.solver.searches import Budget, play_out

_USUAL_NODES = 12_000  # at most about a second in the browser
_NODES_PER_LINK = 1000
_LONGEST_CHAIN = 6


class Loss(NamedTuple):
    """What is proved about a lost position. Any part may be empty."""

    card: Card | None  # the lowest card that no play brings home
    # Cards that no play moves. The first lies over `card`, and each of the others is named in a
    # wait before it. Unlike a knot's, a block here lists only the ways that are plainly shut.
    chain: tuple[Block, ...]
    knot: tuple[Block, ...]


def never(position: Position, *, nodes: int | None = None) -> Generator[int, None, Loss]:
    """The facts of a loss, in slices as from `search`. A redeal that is left allows none."""
    inquiry = _Inquiry(position, Budget(_USUAL_NODES if nodes is None else nodes))
    card = None if position.redeals else (yield from inquiry.lowest_never_home())
    # The draw could take a card from under one that never moves.
    chain = (yield from inquiry.chain(card)) if card and not position.draws else ()
    return Loss(card, chain, knot(position))


class _Inquiry:
    """Asks what one card can do at a time. Each line that is found answers for all of its cards."""

    def __init__(self, position: Position, budget: Budget) -> None:
        self.position, self.budget = position, budget
        self.get_home = set(filter(position.is_home, DECK))
        self.may_move: set[Card] = set()
        self.stuck: set[Card] = set()

    def lowest_never_home(self) -> Generator[int, None, Card | None]:
        if redeals.fits(self.position.variant):
            home = yield from self.budget.run(redeals.ever_home(self.position), otherwise=set(DECK))
            return min(set(DECK) - home, default=None)
        for card in sorted(DECK):
            if card not in self.get_home:
                task = play_out(self.position, Goal(card, home=True))
                line = yield from self.budget.run(task, otherwise=[])
                if line is None:
                    return card
                if self.budget.spent == self.budget.limit:
                    break
                self._learn(line)
        return None

    def chain(self, card: Card) -> Generator[int, None, tuple[Block, ...]]:
        ways = Ways(self.position)
        first = yield from self._first_stuck(reversed(ways.over[card]))
        cards, blocks = [first] if first else [], []
        for held in cards:
            for shutters in ways.shutters_of_cards(held):
                yield from self._first_stuck(shutters)
            blocks.append(Block(held, tuple(ways.shut(held, self.stuck))))
            named = dict.fromkeys(wait.under for wait in blocks[-1].waits)
            cards += [under for under in named if under and under not in cards]
            del cards[_LONGEST_CHAIN:]
        return tuple(blocks)

    def _first_stuck(self, cards: Iterable[Card]) -> Generator[int, None, Card | None]:
        for card in cards:
            if card not in self.stuck and card not in self.may_move and self._can_ask(card):
                task = play_out(self.position, Goal(card, home=False))
                line = yield from self.budget.run(task, otherwise=[], at_most=_NODES_PER_LINK)
                (self.stuck if line is None else self.may_move).add(card)
                self._learn(line or [])
            if card in self.stuck:
                return card
        return None

    def _can_ask(self, card: Card) -> bool:
        """The searches leave out idle moves: from the bottom of a fan, or between two parents."""
        fan = next((fan for fan in self.position.fans if card in fan), None)
        if fan is None:
            return True
        parents = self.position.variant.parents(card)
        return card != fan[0] and not (len(parents) == 2 and fan[fan.index(card) - 1] in parents)

    def _learn(self, line: list[Step]) -> None:
        self.may_move.update(CARD[card] for card, _ in line)
        self.get_home.update(CARD[card] for card, to in line if to == HOME)
