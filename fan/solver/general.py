"""The search that plays any declared game to the end of a deal, best first."""

from collections import defaultdict
from collections.abc import Generator, Iterator
from heapq import heappop, heappush
from itertools import pairwise

from fan.engine.position import Position
from fan.engine.variant import Variant
from fan.solver.board import (
    CARD,
    CELL,
    DRAW,
    FOLLOWS,
    HOME,
    SPACE,
    Board,
    Rules,
    Step,
    board_of,
    in_order,
    moved,
    rules_of,
)

W = {"card": 10, "over": 10, "suit": 10, "cell": 15, "room": 20, "stale": 1000, "band": 8}


def fits(variant: Variant) -> bool:
    return not variant.redeals


class Costs(dict[str, int]):
    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def __missing__(self, pile: str) -> int:
        cards = [CARD[letter] for letter in pile[1:]]
        cost = W["card"] * len(cards)
        for height, card in enumerate(cards):
            lower = [under for under in cards[:height] if under.rank < card.rank]
            cost += W["over"] * bool(lower)
            cost += W["suit"] * any(under.suit == card.suit for under in lower)
        if pile[0] == CELL:
            cost += W["cell"] * len(cards)
        elif cards and not self.rules.space_fillers:
            cost -= W["room"]
        self[pile] = cost
        return cost


def search(position: Position) -> Generator[None, None, list[Step] | None]:
    """Yields before each node. Returns a winning line, or None if there is none."""
    rules = rules_of(position.variant)
    cost = Costs(rules).__getitem__
    start = in_order(board_of(position))
    came_from: dict[Board, Board | None] = {start: None}
    queue = [(0, 0, start)]
    seen = defaultdict(set)
    yield
    while queue:
        board = heappop(queue)[2]
        if all(map(_descends, board.split())):
            rest = [(card, HOME) for card in _lowest_first(board)]
            return _line(rules, came_from, board) + rest
        for _, child in _plays(rules, board):
            piles = sorted(child.split())
            child = " ".join(piles) + " "
            if child not in came_from:
                yield
                came_from[child] = board
                distance = sum(map(cost, piles))
                known = seen[distance // W["band"]]
                if known.issuperset(piles):
                    distance += W["stale"]
                else:
                    known.update(piles)
                heappush(queue, (distance, -len(came_from), child))
    return None


def _lowest_first(board: Board) -> list[str]:
    return sorted((card for card in reversed(board) if card in CARD), key=lambda c: CARD[c].rank)


def _descends(pile: str) -> bool:
    return all(CARD[under].rank >= CARD[over].rank for under, over in pairwise(pile[1:]))


def _plays(rules: Rules, board: Board) -> Iterator[tuple[list[Step], Board]]:
    free = board.count(f"{CELL} ")
    piles = board.split()
    covers = {}
    places = {}
    for pile in piles:
        for height in range(max(len(pile) - 1 - free, 0), len(pile)):
            if height:
                covers[pile[height]] = pile[:height:-1]
            if pile[0] == SPACE and height < rules.fan_limit:
                places.setdefault(pile[height], []).append(pile[:height:-1])
    for card, over in covers.items():
        if (
            not over
            and FOLLOWS[card] not in board
            and not any(c in board for c in rules.children[card])
        ):
            yield [(card, HOME)], moved(board, card, HOME)
            return
    for card, over in covers.items():
        if FOLLOWS[card] not in board:
            yield _dig(board, over, card, HOME)
        for to in rules.parents[card] + SPACE * (card in rules.space_fillers):
            if to in places and to + card not in board and to not in over:
                for other in dict.fromkeys(places[to]):
                    both = other if card in other else over + other
                    if len(both) <= free:
                        yield _dig(board, both, card, to)
    if DRAW in board:
        spent = board.replace(DRAW, "", 1)
        for pile in piles:
            for card in pile[1:-1]:
                if FOLLOWS[card] not in board:
                    yield _dig(spent, "", card, HOME)
                for to in rules.parents[card] + SPACE * (card in rules.space_fillers):
                    if to == SPACE or to not in pile:
                        for other in places.get(to, ()):
                            if other[-1:] != pile[1]:
                                yield _dig(spent, other, card, to)


def _dig(board, over, card, to):
    steps = [(c, CELL) for c in over] + [(card, to)]
    for step in steps:
        board = moved(board, *step)
    return steps, board


def _line(rules: Rules, came_from: dict[Board, Board | None], end: Board) -> list[Step]:
    path = [end]
    while board := came_from[path[-1]]:
        path.append(board)
    line = []
    for board, child in pairwise(reversed(path)):
        line += next(steps for steps, after in _plays(rules, board) if in_order(after) == child)
    return line
