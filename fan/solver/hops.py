"""Turns plays on loose states into real moves, by choosing the parents and adding the hops."""

from fan.solver import twins
from fan.solver.table import HOME, KINGS, SPACE, UP, BitMove, Table, each
from fan.solver.twins import Play, State, twin, with_twins


def spell_out(table: Table, line: list[Play]) -> list[BitMove]:
    states = [twins.start(table)]
    for play in line:
        states.append(twins.loosen(*twins.after(table, states[-1], play)))
    wishes = _wishes(line, states)
    hoppers = [twins.hoppers(*state[1:]) for state in states]
    under = dict(table.under)
    moves: list[BitMove] = []

    def move(card: int, to: int) -> None:
        under[card] = to
        moves.append((card, to))

    def hop(card: int) -> None:
        run = [card]
        while rider := [c for c in each(with_twins(run[-1]) >> UP) if under.get(c) == run[-1]]:
            run += rider
        for hopper in reversed(run):
            move(hopper, twin(under[hopper]))

    for turn, (card, goes_home) in enumerate(line):
        # A hop is put off until its last chance, which is when a person would see the need.
        urgent = hoppers[turn] & (~hoppers[turn + 1] | with_twins(card) >> UP)
        want_straight, want_across = wishes[turn]
        # Highest first, because a hop pushes aside the lower cards that lie on the hopper.
        for hopper in sorted(each(urgent), reverse=True):
            if hopper & (want_across if under[hopper] == hopper << UP else want_straight):
                hop(hopper)
        if goes_home or card & KINGS:
            move(card, HOME if goes_home else SPACE)
            continue
        parents = [card << UP, twin(card) << UP]
        if card & wishes[turn + 1][1]:
            parents.reverse()
        _, clear, home, _, _ = states[turn]
        to = next(p for p in parents if p & clear & ~home and p != under.get(twin(card)))
        if to != under[card]:
            move(card, to)
    return moves


def _wishes(line: list[Play], states: list[State]) -> list[tuple[int, int]]:
    """For each turn, the twins that must lie straight, and across, when a parent next moves."""
    want_straight = want_across = 0
    wishes = [(0, 0)]
    for turn in reversed(range(len(line))):
        card, (_, _, _, straight, across) = line[turn][0], states[turn]
        placed = straight | across
        still = with_twins(placed) & ~(with_twins(card) >> UP)
        want_straight = want_straight & still | with_twins(placed & twin(card) >> UP)
        want_across = want_across & still | with_twins(placed & card >> UP)
        wishes.append((want_straight, want_across))
    return wishes[::-1]
