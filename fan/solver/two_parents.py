"""The search for games in which a card has two parents, as in Box Fan.

It dives depth first, and each dead end comes with its blame: see `blame.py`. A play that harms
none of the blamed cards was not the cause, so the search jumps back past it. A play that does is
put to sleep, and the next one is tried.

A dive that meets many dead ends is given up, and only its proofs are kept. Every other fresh dive
plays a relaxation in which only a *core* of the most blamed cards is strict. That game is small,
and its proofs are not cluttered with the accidents of play elsewhere.
"""

from collections.abc import Generator
from itertools import count
from random import Random
from typing import Literal

from fan.engine.position import Position
from fan.engine.variant import Building, Variant
from fan.solver import twins
from fan.solver.blame import NONE_ASLEEP, Asleep, Proofs, blame_for, harm_of
from fan.solver.board import Goal, LineSearch
from fan.solver.hops import spell_out
from fan.solver.relaxation import Relaxation
from fan.solver.table import ALL, KINGS, SPACE, UP, Table, each, fits_a_table
from fan.solver.twins import Play, State, group_of, next_in_suit, tops, twin, with_twins

Outcome = Literal["won", "lost", "given up"]

# The sets of cards that are strict or lax together.
GROUPS = (*(0b11 << shift for shift in range(0, 48, 2)), KINGS)

# All of these steer the search, and have no bearing on its verdict.
_FIRST_DEAD_ENDS = 8
_DEAD_ENDS_GROWTH = 1.05
_DIVES_BEFORE_CORES = 4
_CORE_SIZES = range(4, 17)  # in groups
_COOLING = 0.83
# The cheapest play is tried first.
_HEAT_COST = 15
_MOST_WHIM = 6
_COST_PER_RANK = 0.3
_PINNING_COST = 7
_PINNING_COST_PER_RANK_BURIED = 1.1
_LAST_PARENT_COST = 3.5
_HOME_COST = 2
_WORTH_PER_CARD_UNDER = 1.5
_WORTH_OF_A_CARD_DUE = 6
_WORTH_OF_A_PARENT = 3


def fits(variant: Variant) -> bool:
    return variant.building is Building.OTHER_COLOUR and fits_a_table(variant)


def search(position: Position, goal: Goal | None = None) -> LineSearch:
    table = Table(position, goal)
    diver, dead_ends, cores_won = Diver(table), float(_FIRST_DEAD_ENDS), 0
    for dive in count():
        strict = ALL
        if dive >= _DIVES_BEFORE_CORES and dive % 2:
            strict = diver.core(_CORE_SIZES[cores_won % len(_CORE_SIZES)])
        outcome = yield from diver.dive(Relaxation(table, strict), dead_ends)
        if outcome == "lost":
            return None
        if outcome == "won" and strict == ALL:
            break
        cores_won += outcome == "won"
        dead_ends *= _DEAD_ENDS_GROWTH
        diver.change_whims(dive)
    return table.in_letters(spell_out(table, diver.line))


class Diver:
    """Searches one position again and again, and keeps what each dive has taught it."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.line: list[Play] = []  # of the latest dive
        self.proofs = Proofs()
        self.heat = dict.fromkeys(GROUPS, 0.0)  # how much each has been blamed of late
        self.whims = dict.fromkeys(table.under, 0.0)
        # For each card, how many lie under it, and by how many ranks it is above the lowest.
        self.height, self.burying = {SPACE: -1}, {}
        lowest = {SPACE: SPACE}
        for card, below in table.under.items():
            self.height[card] = self.height[below] + 1
            lowest[card] = min(lowest[below], card)
            self.burying[card] = _rank(card) - _rank(lowest[card])

    def core(self, size: int) -> int:
        return sum(sorted(GROUPS, key=self.heat.__getitem__)[-size:])

    def change_whims(self, seed: int) -> None:
        random = Random(seed).random
        self.whims = {card: _MOST_WHIM * random() for card in self.whims}

    def dive(self, game: Relaxation, most_dead_ends: float) -> Generator[None, None, Outcome]:
        table, line = self.table, self.line
        line.clear()
        state, _ = game.settle(twins.start(table), line)
        asleep, dead_ends, is_revisited = NONE_ASLEEP, 0, False
        # For each play on the way here: its state, what slept there, and the line's length.
        trail: list[tuple[State, Asleep, int]] = []
        while True:
            yield
            if table.is_reached(state[0], state[2]):
                return "won"
            blame = self.proofs.blame_for(game, state)
            if blame is None:
                play = self._cheapest_play(game, state, asleep)
                # Most deals are won without a dead end, so the first dive does not look ahead.
                if not (play and trail) or any(self.heat.values()):
                    blame = blame_for(game, state, asleep, self.heat.__getitem__)
                if blame is None and play:
                    trail.append((state, asleep, len(line)))
                    line.append(play)
                    child, moved = game.settle(twins.after(table, state, play), line)
                    state, asleep, is_revisited = child, asleep.after(state, moved | play[0]), False
                    continue
                blame = game.strict if blame is None else blame
                if is_revisited:
                    self.proofs.add(game, state, blame)
            while trail and not harm_of(trail[-1][0], line[trail[-1][2]]) & blame:
                trail.pop()
            if not trail:
                return "lost"
            self._warm(blame)
            if (dead_ends := dead_ends + 1) > most_dead_ends:
                return "given up"
            state, asleep, length = trail.pop()
            asleep, is_revisited = asleep.with_play(line[length], blame), True
            del line[length:]

    def _warm(self, blame: int) -> None:
        self.heat = {
            group: heat * _COOLING + (1 - _COOLING if group & blame else 0)
            for group, heat in self.heat.items()
        }

    def _cheapest_play(self, game: Relaxation, state: State, asleep: Asleep) -> Play | None:
        waiting, _, home, _, _ = state
        top, due, under = tops(state), next_in_suit(home), self.table.under
        wanted_parents = with_twins(top & waiting) << UP & ~twin(top)
        homing, landing = top & due & ~asleep.homing, game.movers(state, top) & ~asleep.landing
        cheapest, least = None, float("inf")
        for goes_home, cards in (True, homing), (False, landing):
            for card in each(cards):
                if goes_home:
                    cost = _HOME_COST + _HEAT_COST * self.heat.get(with_twins(card >> UP), 0)
                else:
                    cost = self._landing_cost(card, state, top)
                if card & waiting:
                    cost -= _WORTH_PER_CARD_UNDER * self.height[card]
                    cost -= _WORTH_OF_A_CARD_DUE if under[card] & due & ALL else 0
                    cost -= _WORTH_OF_A_PARENT if under[card] & wanted_parents & ALL else 0
                if (cost := cost + self.whims[card]) < least:
                    cheapest, least = (card, goes_home), cost
        return cheapest

    def _landing_cost(self, card: int, state: State, top: int) -> float:
        waiting, _, home, straight, across = state
        group = group_of(card)
        cost = _HEAT_COST * self.heat[group]
        if card & KINGS:
            return cost
        cost += _COST_PER_RANK * (_rank(card) - 6)
        parents = group << UP
        covered = parents if twin(card) & (straight | across) else parents & top
        if covered != parents or twin(card) & (straight | across):
            for parent in each(covered & waiting & ~self.table.floor):
                cost += _PINNING_COST + _PINNING_COST_PER_RANK_BURIED * self.burying[parent]
            cost += _LAST_PARENT_COST if parents & home else 0
        return cost


def _rank(card: int) -> int:
    return (card.bit_length() + 3) // UP
