"""Explains a loss by a card that can never get home, or by cards that cannot all get there."""

from collections.abc import Iterable
from typing import NamedTuple

from fan.engine.cards import DECK, KING, SUITS, Card
from fan.engine.position import Position
from fan.solver import redeals
from fan.solver.board import CARD, HOME, Goal, LetterMove
from fan.solver.knots import Block, Ways, knot
from fan.solver.searches import Budget, Search, play_out

_USUAL_NODES = 12_000  # at most about a second in the browser
_NODES_PER_LINK = 1000
_NODES_FOR_DETAIL = 6000  # once the cards are known, for the chain or for fewer rivals
_LONGEST_CHAIN = 6


class Loss(NamedTuple):
    """What is proved about a lost position. Any part may be empty."""

    card: Card | None  # the lowest card that no play brings home
    # Cards that no play moves. The first lies over `card`, and each of the others is named in a
    # wait before it. Unlike a knot's, a block here lists only the ways that are plainly shut.
    chain: tuple[Block, ...]
    knot: tuple[Block, ...]
    # If every card can get home by itself: some that no one game brings home together.
    rivals: tuple[Card, ...] = ()


def never(position: Position, *, nodes: int | None = None) -> Search[Loss]:
    """The facts of a loss, in slices as from `search`. A redeal that is left allows none."""
    inquiry = _Inquiry(position, Budget(_USUAL_NODES if nodes is None else nodes))
    card = None if position.redeals else (yield from inquiry.lowest_never_home())
    # The draw could take a card from under one that never moves.
    chain = (yield from inquiry.chain(card)) if card and not position.draws else ()
    rivals = (yield from inquiry.rivals()) if len(inquiry.get_home) == len(DECK) else ()
    return Loss(card, chain, knot(position), rivals)


class _Inquiry:
    """Asks what one card can do at a time. Each line that is found answers for all of its cards."""

    def __init__(self, position: Position, budget: Budget) -> None:
        self.position, self.budget = position, budget
        self.get_home = set(filter(position.is_home, DECK))
        self.may_move: set[Card] = set()
        self.stuck: set[Card] = set()

    def lowest_never_home(self) -> Search[Card | None]:
        if redeals.fits(self.position.variant):
            home = yield from self.budget.run(redeals.ever_home(self.position), otherwise=None)
            self.get_home |= home or set()
            return None if home is None else min(set(DECK) - home, default=None)
        for card in sorted(DECK):
            if card not in self.get_home:
                task = play_out(self.position, Goal((card,), home=True))
                line = yield from self.budget.run(task, otherwise=[])
                if line is None:
                    return card
                if self.budget.spent == self.budget.limit:
                    break
                self._learn(line)
        return None

    def rivals(self) -> Search[tuple[Card, ...]]:
        """Starts from the four Kings, and asks for as little of each suit as still cannot be."""
        asked = dict.fromkeys(SUITS, KING)
        if not (yield from self._is_too_much(asked, self.budget.limit)):
            return ()
        self.budget.allow_only(_NODES_FOR_DETAIL)
        for suit in SUITS:
            least = self.position.home_rank(suit)
            while least < asked[suit]:
                fewer = asked | {suit: (least + asked[suit]) // 2}
                if (yield from self._is_too_much(fewer, _NODES_PER_LINK)):
                    asked = fewer
                else:
                    least = fewer[suit] + 1
        return self._not_home(asked)

    def _is_too_much(self, ranks: dict[str, int], nodes: int) -> Search[bool]:
        task = play_out(self.position, Goal(self._not_home(ranks), home=True))
        return (yield from self.budget.run(task, otherwise=[], at_most=nodes)) is None

    def _not_home(self, ranks: dict[str, int]) -> tuple[Card, ...]:
        cards = (Card(rank, suit) for suit, rank in ranks.items())
        return tuple(sorted(card for card in cards if not self.position.is_home(card)))

    def chain(self, card: Card) -> Search[tuple[Block, ...]]:
        self.budget.allow_only(_NODES_FOR_DETAIL)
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

    def _first_stuck(self, cards: Iterable[Card]) -> Search[Card | None]:
        for card in cards:
            if card not in self.stuck and card not in self.may_move and self._can_ask(card):
                task = play_out(self.position, Goal((card,), home=False))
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

    def _learn(self, line: list[LetterMove]) -> None:
        self.may_move.update(CARD[card] for card, _ in line)
        self.get_home.update(CARD[card] for card, to in line if to == HOME)
