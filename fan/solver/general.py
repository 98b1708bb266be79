"""The search that plays out a deal of any game.

It is best first over `plays`. The costs and the fresh starts only steer it, and have no bearing on
its verdict. It drops a board that it has seen before, and a *lookalike* that leads nowhere.

Where suits do not matter to building, two boards with the same cards home look alike if they differ
only in the suits of cards that are not yet due. The same plays are open on both, until a card goes
home. So a lookalike is put aside until some board with those cards home can send another.
"""

from heapq import heappop, heappush
from itertools import count, pairwise

from fan.engine.cards import KING
from fan.engine.deals import shuffled_deck
from fan.engine.position import Position
from fan.solver import room
from fan.solver.board import (
    CARD,
    CELL,
    FOLLOWS,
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
_LOOKALIKE = 20_000
_GOAL_URGENCY = 100
_URGENCY_STEP = 1.3
_FIRST_BUDGET = 2000
_BUDGET_GROWTH = 1.05
_STEADY_SHARE = 0.2  # of the nodes of each fresh start

_Entry = tuple[int, int, Shorthand, int]  # in the queue: distance, age, board, cards sent home
Urgency = dict[str, float]  # for some cards, the cost of each card that covers them


def search(position: Position, goal: Goal | None = None) -> LineSearch:
    """Looks for a line to the goal, or else to the win.

    A search that goes on for long has usually spoilt the game early, and will take for ever to come
    back to that move. So most of the nodes go to short, fresh searches, each with its own idea of
    which cards are urgent. Most deals are won before it would pay to count the room.
    """
    explorer = _Explorer(position, goal)
    steady, budget, numbers = explorer.explore({}), float(_FIRST_BUDGET), count(1)
    try:
        for _ in range(int(budget)):
            yield next(steady)
        if not goal and room.fits(position.variant):
            explorer.room = room.Room(position)
            if not (yield from explorer.room.has_room()):
                return None
        while True:
            order = enumerate(shuffled_deck(next(numbers)))
            fresh = explorer.explore({LETTER[card]: _URGENCY_STEP * place for place, card in order})
            for _ in range(int(budget)):
                yield next(fresh)
            for _ in range(int(budget * _STEADY_SHARE) + 1):
                yield next(steady)
            budget *= _BUDGET_GROWTH
    except StopIteration as finished:
        line: list[LetterMove] | None = finished.value
        return line


class _Explorer:
    def __init__(self, position: Position, goal: Goal | None) -> None:
        self.rules = rules_of(position.variant)
        self.start = in_order(board_of(position))
        self.goal = goal
        self.room: room.Room | None = None
        self.watched = letters(goal.cards) if goal and not goal.home else HOME

    def explore(self, urgency: Urgency) -> LineSearch:
        rules, watched = self.rules, self.watched
        cost = _Costs(rules, urgency | self._goal_urgency()).__getitem__
        came_from: dict[Shorthand, Shorthand | None] = {self.start: None}
        queue: list[_Entry] = [(0, 0, self.start, 0)]
        stages = {0: _Stage(rules, self.start, watched)}
        yield
        while queue:
            _, _, board, sent_home = heappop(queue)
            if self._is_reached(board):
                return self._line(came_from, board)
            if self.room and not (yield from self.room.leads_on(self.room.start ^ sent_home)):
                continue
            for play in plays(rules, board, watched):
                # Most plays leave the piles in order, so most repeats are known without sorting.
                child, home = after(board, play), sent_home
                if play[2] == HOME:
                    home |= room.BIT[play[1]]
                    for entry in stages[sent_home].open():
                        heappush(queue, entry)
                if child in came_from:
                    continue
                piles = sorted(child.split())
                if (child := " ".join(piles) + " ") in came_from:
                    continue
                yield
                came_from[child] = board
                if (stage := stages.get(home)) is None:
                    stage = stages[home] = _Stage(rules, child, watched)
                distance = sum(map(cost, piles))
                # A board goes to the back unless it has a pile that is new among boards with the
                # same cards home. That keeps the search from trying every mixture of a few moves.
                if stage.piles.issuperset(piles):
                    distance += _STALE
                else:
                    stage.piles.update(piles)
                if not stage.has_seen_the_like(child):
                    heappush(queue, (distance, -len(came_from), child, home))
                elif stage.is_open:
                    heappush(queue, (distance + _LOOKALIKE, -len(came_from), child, home))
                else:
                    stage.aside.append((distance + _LOOKALIKE, -len(came_from), child, home))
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


class _Stage:
    """What a search knows of the boards that have the same cards home."""

    __slots__ = ("aside", "disguise", "is_open", "looks", "piles")

    def __init__(self, rules: Rules, board: Shorthand, watched: str) -> None:
        self.piles: set[str] = set()
        self.looks: set[str] = set()
        self.aside: list[_Entry] = []
        # Whether a card has gone home from here. A watched card may get its way without that.
        self.is_open = watched != HOME
        self.disguise = rules.disguise
        for card, lower in FOLLOWS.items():
            if card in board and lower not in board:
                self.disguise = self.disguise[: ord(card)] + card + self.disguise[ord(card) + 1 :]

    def open(self) -> list[_Entry]:
        """Returns the boards that were put aside."""
        aside, self.aside, self.is_open = self.aside, [], True
        return aside

    def has_seen_the_like(self, board: Shorthand) -> bool:
        look = "".join(sorted(board.translate(self.disguise).split()))
        is_seen = look in self.looks
        self.looks.add(look)
        return is_seen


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
