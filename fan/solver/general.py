"""The search that plays out a deal of any game.

It is best first over `plays`, and drops a board only if it has seen it before. So the costs and
the fresh starts here only steer the search, and have no bearing on its verdict.
"""

from collections import defaultdict
from heapq import heappop, heappush
from itertools import count, pairwise

from fan.engine.cards import KING
from fan.engine.deals import shuffled_deck
from fan.engine.position import Position
from fan.solver.board import (
    CARD,
    CELL,
    HOME,
    LETTER,
    SPACE,
    Goal,
    LetterMove,
    LineSearch,
    Rules,
    Shorthand,
    board_of,
    in_order,
    is_cleared,
    letters,
    rules_of,
)
from fan.solver.plays import after, plays, steps_of

_CARD_COST = 10
_CELL_COST = 15
_BURYING_COST = 13  # for a card over a lower one, and the next three on top of that
_SAME_SUIT_COST = 12
_COST_PER_RANK_APART = 4
_COST_PER_RANK_LOW = 1.7
_FAN_WORTH = 8  # where an emptied fan is gone for good
_STALE = 10_000
_GOAL_URGENCY = 100
_URGENCY_STEP = 0.8
_FIRST_BUDGET = 2000
_BUDGET_GROWTH = 1.1

_BIT = {card: 1 << index for index, card in enumerate(CARD)}

Urgency = dict[str, float]  # for some cards, the cost of each card that covers them


def search(position: Position, goal: Goal | None = None) -> LineSearch:
    """Looks for a line to the goal, or else to the win.

    A search that goes on for long has usually spoilt the game early, and will take for ever to come
    back to that move. So it gets only half of the nodes. The rest go to short, fresh searches, each
    with its own idea of which cards are urgent.
    """
    explorer = _Explorer(position, goal)
    steady, budget, numbers = explorer.explore({}), float(_FIRST_BUDGET), count(1)
    try:
        while True:
            for _ in range(int(budget)):
                yield next(steady)
            order = enumerate(shuffled_deck(next(numbers)))
            fresh = explorer.explore({LETTER[card]: _URGENCY_STEP * place for place, card in order})
            for _ in range(int(budget)):
                yield next(fresh)
            budget *= _BUDGET_GROWTH
    except StopIteration as finished:
        line: list[LetterMove] | None = finished.value
        return line


class _Explorer:
    def __init__(self, position: Position, goal: Goal | None) -> None:
        self.rules = rules_of(position.variant)
        self.start = in_order(board_of(position))
        self.goal = goal
        self.watched = letters(goal.cards) if goal and not goal.home else HOME

    def explore(self, urgency: Urgency) -> LineSearch:
        rules, watched = self.rules, self.watched
        cost = _Costs(rules, urgency | self._goal_urgency()).__getitem__
        came_from: dict[Shorthand, Shorthand | None] = {self.start: None}
        queue = [(0, 0, self.start, 0)]
        piles_seen: defaultdict[int, set[str]] = defaultdict(set)
        yield
        while queue:
            _, _, board, sent_home = heappop(queue)
            if self._is_reached(board):
                return self._line(came_from, board)
            for play in plays(rules, board, watched):
                # Most plays leave the piles in order, so most repeats are known without sorting.
                if (child := after(board, play)) in came_from:
                    continue
                piles = sorted(child.split())
                if (child := " ".join(piles) + " ") in came_from:
                    continue
                yield
                came_from[child] = board
                distance = sum(map(cost, piles))
                home = sent_home | _BIT[play[1]] if play[2] == HOME else sent_home
                # A board goes to the back unless it has a pile that is new among boards with the
                # same cards home. That keeps the search from trying every mixture of a few moves.
                seen = piles_seen[home]
                if seen.issuperset(piles):
                    distance += _STALE
                else:
                    seen.update(piles)
                heappush(queue, (distance, -len(came_from), child, home))
        return None

    def _goal_urgency(self) -> Urgency:
        if not self.goal:
            return {}
        cards, home = self.goal
        return {
            letter: _GOAL_URGENCY
            for letter, card in CARD.items()
            for rank, suit in cards
            if card.suit == suit and (card.rank == rank or (home and card.rank < rank))
        }

    def _is_reached(self, board: Shorthand) -> bool:
        if not self.goal:
            return is_cleared(board)
        if self.goal.home:
            return not any(LETTER[card] in board for card in self.goal.cards)
        if (card := self.watched) not in board:
            return True
        index = board.index(card)
        fits_in_cells = board.index(" ", index) - index <= board.count(f"{CELL} ")
        return fits_in_cells or board[index - 1] + card not in self.start

    def _line(
        self, came_from: dict[Shorthand, Shorthand | None], end: Shorthand
    ) -> list[LetterMove]:
        """Finding the plays again costs less than keeping one for every board."""
        path = [end]
        while board := came_from[path[-1]]:
            path.append(board)
        line = []
        for board, child in pairwise(reversed(path)):
            options = plays(self.rules, board, self.watched)
            line += steps_of(next(p for p in options if in_order(after(board, p)) == child))
        return line


class _Costs(dict[str, int]):
    """How far each pile is from the win. Remembers its answers."""

    def __init__(self, rules: Rules, urgency: Urgency) -> None:
        self.urgency = urgency
        self.fan_worth = 0 if rules.children[SPACE] else _FAN_WORTH

    def __missing__(self, pile: str) -> int:
        cards = [CARD[letter] for letter in pile[1:]]
        cost = 0.0
        for height, card in enumerate(cards):
            cost += _CARD_COST + self.urgency.get(pile[height + 1], 0) * (len(cards) - 1 - height)
            if lower := [under for under in cards[:height] if under.rank < card.rank]:
                lowest = min(lower).rank
                cost += _BURYING_COST + _COST_PER_RANK_APART * (card.rank - lowest)
                cost += _COST_PER_RANK_LOW * (KING - lowest)
                cost += _SAME_SUIT_COST * any(under.suit == card.suit for under in lower)
        if cards:
            cost += _CELL_COST if pile[0] == CELL else -self.fan_worth
        self[pile] = int(cost)
        return int(cost)
