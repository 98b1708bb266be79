"""The search for games in which a card has two parents, as in Box Fan.

A best-first search finds most wins at once. When it does not, it is usually wandering among
positions that are all lost for one small reason, which no amount of play elsewhere will mend. So
now and then it stops to look for a *core*: a few cards whose rules alone lose the position in hand.
A search with only those cards strict is tiny, and from then on it vets each position.
"""

from collections import Counter
from collections.abc import Generator
from heapq import heappop, heappush
from itertools import pairwise
from typing import Literal

from fan.engine.position import Position
from fan.engine.variant import Building, Variant
from fan.solver import twins
from fan.solver.board import Goal, LineSearch
from fan.solver.hops import spell_out
from fan.solver.relaxation import Relaxation
from fan.solver.table import ALL, KINGS, UP, Table, fits_a_table
from fan.solver.twins import Play, State, pack, unpack, with_twins

Verdict = Literal["won", "lost", "unknown"]

# The sets of cards that are strict or lax together.
GROUPS = (*(0b11 << shift for shift in range(0, 48, 2)), KINGS)

# These steer the search and have no bearing on its verdict. Budgets are in nodes.
_FIRST_BUDGET = 2500
_FIRST_BUDGET_FOR_A_GOAL = 600  # which is asked about because it may be out of reach
_SEARCH_PER_CORE_NODE = 3
_CORE_BUDGET = 150
_CORE_BUDGET_GROWTH = 1.1
_VETTING_BUDGET = 200
_CORES_KEPT = 4
_NOVELTY_BAND = 8

# A queue entry is one int, to save memory: staleness, distance, age, then the packed state.
_STALE = 1 << 16
_AGE_BITS = 24
_STATE_BITS = 5 * 52
_STATE_MASK = (1 << _STATE_BITS) - 1


class Effort:
    """What all the searches of one position have done between them."""

    def __init__(self) -> None:
        self.nodes = 0
        self.dead_ends: Counter[int] = Counter()  # by the twins whose freedom the fatal move took


class Explorer:
    """A best-first search of one relaxation. It drops a state only on proof that it is lost."""

    def __init__(self, game: Relaxation, effort: Effort) -> None:
        self.game = game
        self.effort = effort
        self.verdicts: dict[int, Verdict] = {}  # from earlier searches

    def begin(self, root: State) -> None:
        self.latest = pack(root)
        self.came_from: dict[int, int | None] = {self.latest: None}
        self.queue: list[int] = []
        self.facts_seen: dict[int, int] = {}
        self._enqueue(root, self.latest)

    def run(
        self, budget: int, cores: list["Explorer"] | None = None
    ) -> Generator[None, None, Verdict]:
        """Searches on for about `budget` nodes, and yields before each."""
        game, effort, came_from, verdicts = self.game, self.effort, self.came_from, self.verdicts
        stop = effort.nodes + budget
        while self.queue:
            if effort.nodes >= stop:
                return "unknown"
            key = heappop(self.queue) & _STATE_MASK
            state = unpack(key)
            if cores and (yield from _is_refuted(state, cores)):
                continue
            self.latest = key
            if game.table.is_reached(state[0], state[2]) or verdicts.get(key) == "won":
                return "won"
            for play in game.plays(state):
                yield
                effort.nodes += 1
                child = game.after(state, play)
                child_key = pack(child)
                if child_key in came_from or verdicts.get(child_key) == "lost":
                    continue
                came_from[child_key] = key
                if not self._enqueue(child, child_key):
                    card, went_home = play
                    hurt = with_twins(card >> UP if went_home else card)
                    effort.dead_ends[KINGS if hurt & KINGS else hurt] += 1
        return "lost"

    def _enqueue(self, state: State, key: int) -> bool:
        distance = self.game.distance(state)
        if distance is None:
            return False
        # A state goes to the back unless it shows a fact that is new among states about as far
        # from the win. That keeps the search from trying every mixture of the same few moves.
        facts = key << 52 | twins.tops(state)
        seen = self.facts_seen.get(distance // _NOVELTY_BAND, 0)
        if facts | seen == seen:
            distance += _STALE
        else:
            self.facts_seen[distance // _NOVELTY_BAND] = facts | seen
        heappush(self.queue, ((distance << _AGE_BITS) - len(self.came_from)) << _STATE_BITS | key)
        return True

    def path(self) -> list[int]:
        """The packed states from the root to the latest."""
        keys = [self.latest]
        while (key := self.came_from[keys[-1]]) is not None:
            keys.append(key)
        return keys[::-1]

    def judge(self, state: State, budget: int) -> Generator[None, None, Verdict]:
        """The verdict of this relaxation on a state of the real game."""
        yield
        self.effort.nodes += 1
        root = self.game.settle(state)
        key = pack(root)
        if key not in self.verdicts:
            self.begin(root)
            verdict = yield from self.run(budget)
            proved = {"won": self.path(), "lost": self.came_from, "unknown": [key]}[verdict]
            self.verdicts.update(dict.fromkeys(proved, verdict))
        return self.verdicts[key]


def fits(variant: Variant) -> bool:
    return variant.building is Building.OTHER_COLOUR and fits_a_table(variant)


def search(position: Position, goal: Goal | None = None) -> LineSearch:
    table, effort = Table(position, goal), Effort()
    real = Explorer(Relaxation(table, ALL), effort)
    yield
    root = real.game.settle(twins.start(table))
    real.begin(root)
    cores: list[Explorer] = []
    budget, core_budget = _FIRST_BUDGET_FOR_A_GOAL if goal else _FIRST_BUDGET, _CORE_BUDGET
    while (verdict := (yield from real.run(budget, cores))) == "unknown":
        before = effort.nodes
        core = yield from _find_core(table, unpack(real.latest), core_budget, effort)
        if core is None:
            core_budget = int(core_budget * _CORE_BUDGET_GROWTH)
        elif (yield from core.judge(root, 2 * core_budget)) == "lost":
            return None
        else:
            cores[:] = [core, *cores[: _CORES_KEPT - 1]]
        budget = _SEARCH_PER_CORE_NODE * (effort.nodes - before)
    if verdict == "lost":
        return None
    return table.in_letters(spell_out(table, _plays(real.game, real.path())))


def _is_refuted(state: State, cores: list[Explorer]) -> Generator[None, None, bool]:
    """Whether a core proves the state lost. Moves that core to the front."""
    for index, core in enumerate(cores):
        if (yield from core.judge(state, _VETTING_BUDGET)) == "lost":
            cores.insert(0, cores.pop(index))
            return True
    return False


def _find_core(
    table: Table, state: State, budget: int, effort: Effort
) -> Generator[None, None, Explorer | None]:
    """Looks for a few groups of cards that, when they alone are strict, lose `state`."""
    home = state[2]
    suspects = [group for group in GROUPS if group & ~home]
    suspects.sort(key=lambda group: -effort.dead_ends[group])
    needed = 0
    while True:
        core = Explorer(Relaxation(table, needed), effort)
        verdict = yield from core.judge(state, budget)
        if verdict != "won":
            return core if verdict == "lost" else None
        # Tighten the rules group by group. The group that puts an end to easy wins is needed.
        strict = needed
        for group in suspects:
            strict |= group
            verdict = yield from Explorer(Relaxation(table, strict), effort).judge(state, budget)
            if verdict != "won":
                break
        else:
            return None
        needed |= group
        if verdict == "lost":
            del suspects[suspects.index(group) :]
        else:
            suspects.remove(group)


def _plays(game: Relaxation, path: list[int]) -> list[Play]:
    """The plays along a path. Finding them again costs less than keeping one for every state."""
    line: list[Play] = []
    game.settle(twins.start(game.table), line)
    for state, child in pairwise(map(unpack, path)):
        play = next(play for play in game.plays(state) if game.after(state, play) == child)
        line.append(play)
        game.after(state, play, line)
    return line
