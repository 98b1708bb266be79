"""The search for The Fan with a cell or two, as in Free Fan. Cards are bits, as in `table`.

It tries the plays of `plays.py`, for the reasons given there, but on bit masks and depth first.

A loss is usually a matter of the cells, and most landings have nothing to do with it. So before the
search tries a second play from a state, it asks a relaxed game, in which only a few cards are
*strict*. Any other card is set aside when it lands: it covers nothing, but can still take its child
and go home. Every real line can be played there too, so what is lost there is lost. And since such
a landing takes no option away, it is made at once, which leaves few choices.

At first no card is strict. Each time the relaxed game wins by moving a card from under its child,
that child is made strict.
"""

from collections.abc import Generator, Iterator
from itertools import count
from random import Random

from fan.engine.position import Position
from fan.engine.variant import Building, Variant
from fan.solver.board import Goal, LineSearch
from fan.solver.table import (
    ACES,
    ALL,
    CELL,
    HOME,
    KINGS,
    SPACE,
    UP,
    BitMove,
    Table,
    each,
    fits_a_table,
)

# Waiting, clear, placed, floor, in a cell, and home. Here a floor card does not count as waiting.
State = tuple[int, int, int, int, int, int]
Batch = tuple[int, int]  # cards that move in any order, and HOME, CELL or _FAN
Step = tuple[State, list[Batch]]  # a state, and the moves that led to it

_FAN = -1  # each card's parent, or a space for a King

# These steer the search and have no bearing on its verdict.
_FIRST_DEAD_ENDS = 6
_DEAD_ENDS_GROWTH = 1.3
_CHEATS_PER_DIVE = 2
_CELL_COST = 3
_PLACED_COST = 0.3
_MOST_WHIM = 3


def fits(variant: Variant) -> bool:
    is_the_fan = variant.building is Building.SAME_SUIT and fits_a_table(variant._replace(cells=0))
    return is_the_fan and variant.cells in (1, 2)


def search(position: Position, goal: Goal | None = None) -> LineSearch:
    """Any goal must be to send cards home."""
    table = Table(position, goal)
    real, relaxed = (_Game(table, position.variant.cells, strict) for strict in (ALL, 0))
    waiting = table.waiting & ~table.floor
    start = waiting, table.clear, table.placed, table.floor, table.celled, table.home
    dead_ends = float(_FIRST_DEAD_ENDS)
    for dive in count(1):
        line = yield from real.dive(start, dead_ends, relaxed)
        if line is not None or real.is_lost(start):
            break
        for _ in range(_CHEATS_PER_DIVE):
            relaxed.won.clear()
            if line := (yield from relaxed.dive(start, float("inf"))):
                relaxed.strict |= _first_cheat(line)
            elif line is None:
                return None
        real.random, real.is_hasty = Random(dive), False
        dead_ends *= _DEAD_ENDS_GROWTH
    return None if line is None else table.in_letters(list(_moves(line)))


def _moves(line: list[Batch]) -> Iterator[BitMove]:
    for cards, to in line:
        for card in each(cards):
            yield card, (SPACE if card & KINGS else card << UP) if to == _FAN else to


def _first_cheat(line: list[Batch]) -> int:
    """The first card whose parent moves while it lies there, or 0."""
    landed = 0
    for cards, to in line:
        landed = landed | cards if to == _FAN else landed & ~cards
        if cheats := landed & cards >> UP:
            return cheats & -cheats
    return 0


class _Game:
    def __init__(self, table: Table, cells: int, strict: int) -> None:
        self.table, self.cells, self.strict = table, cells, strict
        self.cover = {below: card for card, below in table.under.items()}
        # Settled states. One that is lost stays lost when more cards are made strict.
        self.won: set[int] = set()
        self.lost: set[int] = set()
        self.random: Random | None = None
        self.is_hasty = strict == ALL  # takes the first play that fills no cell

    def is_lost(self, state: State) -> bool:
        return _key(self._settle(state, [])) in self.lost

    def dive(
        self, start: State, dead_ends: float, relaxed: "_Game | None" = None
    ) -> Generator[None, None, list[Batch] | None]:
        """A line to the goal or to a state known to be won. None if lost, or given up."""
        won, lost, moves = self.won, self.lost, list[Batch]()
        trail: list[tuple[int, Step, Iterator[Step]]] = []
        step: Step | None = self._settle(start, moves), moves
        while True:
            yield
            if step:
                key = _key(step[0])
                if key in won or not self.table.to_send_home & ~step[0][5]:
                    won.update(earlier for earlier, _, _ in trail)
                    return [batch for _, (_, made), _ in trail for batch in made] + step[1]
                if key not in lost:
                    trail.append((key, step, self._steps(step[0])))
            else:
                lost.add(trail.pop()[0])
                while relaxed and trail:
                    if (yield from relaxed.dive(trail[-1][1][0], float("inf"))) is not None:
                        break
                    lost.add(trail.pop()[0])
                dead_ends -= 1
            if not trail or dead_ends < 0:
                return None
            step = next(trail[-1][2], None)

    def _settle(self, state: State, moves: list[Batch]) -> State:
        """Makes every move that takes no option away."""
        waiting, clear, placed, floor, celled, home = state
        table, strict = self.table, self.strict
        while True:
            free = clear & ~(home | placed << UP)
            if gone := free & (home << UP | ACES):
                home |= gone
                placed &= ~gone
                floor &= ~gone
                moves.append((gone, HOME))
            else:
                top, kings = free & ~celled, KINGS & (waiting | celled)
                state = waiting, clear, placed, floor, celled, home
                gone = free & (waiting | celled | floor & ~strict) & top >> UP
                if gone & strict:
                    gone &= ~strict | self._staying(state) >> UP
                    placed |= gone & strict
                if free & kings and self._has_spare_fans(state):
                    gone |= free & kings
                if not gone:
                    return state
                floor = floor & ~gone | gone & KINGS
                moves.append((gone, _FAN))
            celled &= ~gone
            if gone := gone & waiting:
                clear |= table.uncovered[gone]
                waiting ^= gone

    def _staying(self, state: State) -> int:
        """The cards that need never move again but to go home, so that landing on one is free."""
        waiting, clear, placed, floor, celled, home = state
        aside = clear & ~(waiting | placed | floor | celled | home)
        return _runs_from(aside | floor if self._has_spare_fans(state) else aside, placed)

    def _has_spare_fans(self, state: State) -> bool:
        waiting, _, _, floor, celled, _ = state
        return (floor | KINGS & (waiting | celled)).bit_count() <= self.table.fan_count

    def _costs_nothing(self, state: State, after: State) -> bool:
        """Whether a play has left no new card in a cell, on a card that may have to move, or in a
        space that may be wanted. Then it can still do all that it could have done before."""
        _, _, placed, floor, celled, _ = state
        if after[4] & ~celled or (after[3] & ~floor and not self._has_spare_fans(after)):
            return False
        landed = after[2] & ~placed
        return not (landed and landed & ~self._staying(after))

    def _steps(self, state: State, *, may_swap: bool = True) -> Iterator[Step]:
        """The state after each play, the most promising first. Just one, if it costs nothing."""
        steps = []
        for play in self._plays(state):
            after, moves = step = self._play(state, *play)
            if not moves:
                continue
            if self._costs_nothing(state, after):
                yield step
                return
            if self.is_hasty and not after[4] & ~state[4]:
                yield step
            else:
                steps.append(step)
        for after, moves in sorted(steps, key=self._cost):
            if not _is_swap(state, after):
                yield after, moves
            elif may_swap:
                # It could be taken back, so it counts only as the start of another play.
                for later, more in self._steps(after, may_swap=False):
                    yield later, moves + more

    def _plays(self, state: State) -> Iterator[tuple[int, int, int]]:
        """Each is a card, its place, and for a King the floor of any fan to be emptied for it."""
        waiting, clear, placed, floor, celled, home = state
        table, kings = self.table, KINGS & (waiting | celled)
        spaces = table.fan_count - floor.bit_count()
        top = clear & ~(home | celled | placed << UP)
        movers = waiting | celled | (floor if spaces < kings.bit_count() else 0)
        # Landing on a run from the bottom of a fan is nearly always right, so it comes first.
        plain = (top | celled) & movers & (top & _runs_from(floor, placed)) >> UP
        for card in each(plain):
            yield card, card << UP, 0
        layers = [top]  # the cards that have no, one and two cards on them
        for _ in range(self.cells - celled.bit_count()):
            layers.append(table.uncovered[layers[-1] & waiting] | (layers[-1] & placed) << UP)
        for depth, layer in enumerate(layers):
            for card in each(layer & (home << UP | ACES)):
                yield card, HOME, 0
            cards = (layer if depth else layer | celled) & movers & ~plain
            shallow = layers[: len(layers) - depth]
            for king in each(cards & kings):
                for last in [0] if spaces else each(sum(shallow[:-1]) & floor):
                    yield king, SPACE, last
            for card in each(cards & sum(shallow) >> UP):
                yield card, card << UP, 0

    def _play(self, state: State, card: int, to: int, last: int = 0) -> Step:
        """Digs out a card and its place, and moves it. Makes no moves if that digs up the place."""
        waiting, clear, placed, floor, celled, home = state
        covered = ~clear | placed << UP
        dug = self._over(card, state) if card & covered else []
        if (last or to) in dug:
            return state, []
        if (last or to & ALL) & covered:
            dug += [cover for cover in self._over(last or to, state) if cover not in dug]
        dug += [last] if last else []
        gone = sum(dug) | card
        clear |= self.table.uncovered[gone & waiting]
        placed, floor = placed & ~gone, floor & ~gone
        if to == HOME:
            home |= card
        elif to == SPACE:
            floor |= card
        else:
            placed |= card & self.strict
        moves = [(cover, CELL) for cover in dug] + [(card, HOME if to == HOME else _FAN)]
        after = waiting & ~gone, clear, placed, floor, (celled | gone) ^ card, home
        return self._settle(after, moves), moves

    def _over(self, card: int, state: State) -> list[int]:
        """The cards that lie over one, from the top down."""
        waiting, placed, over = state[0], state[2], []
        while card := self.cover.get(card, 0) & waiting or card >> UP & placed:
            over.append(card)
        return over[::-1]

    def _cost(self, step: Step) -> float:
        waiting, _, placed, _, celled, _ = step[0]
        whim = _MOST_WHIM * self.random.random() if self.random else 0
        in_the_way = _CELL_COST * celled.bit_count() + _PLACED_COST * placed.bit_count()
        return waiting.bit_count() + in_the_way + whim


def _runs_from(floor: int, placed: int) -> int:
    """The floor cards, and the runs by suit that lie directly on them."""
    while more := placed & floor >> UP & ~floor:
        floor |= more
    return floor


def _is_swap(state: State, after: State) -> bool:
    """Whether a King from a cell has changed places with a lone King, and no more."""
    return state[:3] == after[:3] and state[3] | state[4] == after[3] | after[4]


def _key(state: State) -> int:
    """One int takes far less memory than the tuple."""
    waiting, _, placed, floor, celled, home = state
    return (((home << 52 | celled) << 52 | floor) << 52 | placed) << 52 | waiting
