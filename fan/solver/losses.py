"""Explains a loss by a card that can never get home, or by cards that cannot all get there."""

from collections.abc import Sequence
from typing import NamedTuple

from fan.engine.cards import DECK, KING, SUITS, Card
from fan.engine.position import Position
from fan.solver import redeals
from fan.solver.board import CARD, HOME, Goal, LetterMove
from fan.solver.searches import Budget, Search, play_out

_USUAL_NODES = 4000  # so that a lesson still comes within about a second in the browser
_NODES_PER_LINK = 500
_NODES_FOR_DETAIL = 1500  # once the cards are known, for the holder or for fewer rivals


class Loss(NamedTuple):
    """What is proved about a lost position. Any part may be empty."""

    card: Card | None  # one that no play brings home
    holder: Card | None = None  # a card over it that no play moves
    # If every card can get home by itself: some that no one game brings home together.
    rivals: tuple[Card, ...] = ()


def never(
    position: Position, *, nodes: int | None = None, first: Sequence[Card] = ()
) -> Search[Loss]:
    """The facts of a loss, in slices as from `search`. A redeal that is left allows none.

    The card is the lowest there is, unless it is one of those to ask about `first`.
    """
    inquiry = _Inquiry(position, Budget(_USUAL_NODES if nodes is None else nodes))
    card = None if position.redeals else (yield from inquiry.never_home([*first, *sorted(DECK)]))
    # The draw could take a card from under one that never moves.
    holder = (yield from inquiry.holder(card)) if card and not position.draws else None
    rivals = (yield from inquiry.rivals()) if len(inquiry.get_home) == len(DECK) else ()
    return Loss(card, holder, rivals)


class _Inquiry:
    """Asks what one card can do at a time. Each line that is found answers for all of its cards."""

    def __init__(self, position: Position, budget: Budget) -> None:
        self.position, self.budget = position, budget
        self.get_home = set(filter(position.is_home, DECK))
        self.may_move: set[Card] = set()

    def never_home(self, cards: Sequence[Card]) -> Search[Card | None]:
        if redeals.fits(self.position.variant):
            home = yield from self.budget.run(redeals.ever_home(self.position), otherwise=None)
            self.get_home |= home or set()
            return None if home is None else next((c for c in cards if c not in home), None)
        for card in cards:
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

    def holder(self, card: Card) -> Search[Card | None]:
        self.budget.allow_only(_NODES_FOR_DETAIL)
        for cover in reversed(self.position.covers(card)):
            if cover not in self.may_move and self._can_ask(cover):
                task = play_out(self.position, Goal((cover,), home=False))
                line = yield from self.budget.run(task, otherwise=[], at_most=_NODES_PER_LINK)
                if line is None:
                    return cover
                self._learn(line)
        return None

    def _can_ask(self, card: Card) -> bool:
        """The searches leave out idle moves, such as those between two parents."""
        fan = next(fan for fan in self.position.fans if card in fan)
        parents = self.position.variant.parents(card)
        return not (len(parents) == 2 and fan[fan.index(card) - 1] in parents)

    def _learn(self, line: list[LetterMove]) -> None:
        self.may_move.update(CARD[card] for card, _ in line)
        self.get_home.update(CARD[card] for card, to in line if to == HOME)
