"""Why a state of a game with two parents is lost, as far as an easier game can tell.

*Blame* is a set of cards whose real rules are enough to lose a state: it is lost even in the
`Relaxation` where only they are strict.
"""

from collections.abc import Callable
from itertools import filterfalse
from typing import NamedTuple, Self

from fan.solver.relaxation import Relaxation, with_hops
from fan.solver.table import ACES, ALL, KINGS, UP, each
from fan.solver.twins import (
    FIRST_TWINS,
    LOW_PAIRS,
    Play,
    State,
    group_of,
    tops,
    twin,
    whole_pairs,
    with_twins,
)

_PROOFS_KEPT = 300


def harm_of(state: State, play: Play) -> int:
    """The cards that a play can take an option from. Where they are lax, it cannot cost the win.

    A card that lands takes a place from its group, and one that goes home takes a parent from its
    children. Either way it pins any loose child to its twin.
    """
    card, goes_home = play
    children = with_twins(card >> UP)
    if goes_home:
        return children
    return group_of(card) | (children if children & state[3] & state[4] else 0)


class Asleep(NamedTuple):
    """Plays that have been tried and lose, and that nothing has *woken* since.

    Suppose that a line makes such a play before any card that it could hinder has moved. Then it
    could have made the play at once, and that is known to lose. So every winning line waits:

    - to land a card, until its twin or a parent has moved, or a child that was loose;
    - to give a King a space, until another King has moved, or a Queen that was loose;
    - to send a card home, until a child has moved.
    """

    landing: int
    homing: int
    blames: dict[Play, int]  # for the loss of each

    def with_play(self, play: Play, blame: int) -> Self:
        card, goes_home = play
        landing, homing = (0, card) if goes_home else (card, 0)
        return type(self)(self.landing | landing, self.homing | homing, self.blames | {play: blame})

    def after(self, state: State, moved: int) -> Self:
        """What sleeps on when some cards have moved from `state`."""
        if not self.landing | self.homing:
            return self
        pairs, loose = with_twins(moved), with_twins(state[3] & state[4])
        woken = pairs | pairs >> UP | (pairs & loose) << UP | (KINGS if moved & KINGS else 0)
        return type(self)(self.landing & ~woken, self.homing & ~(pairs << UP), self.blames)


NONE_ASLEEP = Asleep(0, 0, {})

# How far the easier game has come: waiting, not yet moved, ever on top, home, and moved.
Progress = tuple[int, int, int, int, int]


def blame_for(
    game: Relaxation, state: State, asleep: Asleep, heat: Callable[[int], float]
) -> int | None:
    """None unless the easier game is lost. Spares the groups with the least `heat` if it can."""
    waiting, _, home, straight, across = state
    lax, landing, homing = game.lax, asleep.landing, asleep.homing & ~home
    start = waiting, waiting | straight | across, tops(state) | home & game.lingering, home, 0
    end = _play_easier_game(game, state, start, lax, landing, homing)
    if end is None:
        return None
    # Each restraint is lifted in turn, and is to blame only if the easier game is then won.
    blame = 0
    for (card, goes_home), its_blame in reversed(asleep.blames.items()):
        if card & (homing if goes_home else landing) and its_blame & ~blame:
            fewer = (landing, homing ^ card) if goes_home else (landing ^ card, homing)
            if further := _play_easier_game(game, state, end, lax, *fewer):
                end, (landing, homing) = further, fewer
            else:
                blame |= its_blame
    spent = home & ~game.table.home
    while True:
        waiting, unmoved, top, home, moved = end
        pinning = _parents_under(unmoved, state) & ~top
        suspects = with_twins(pinning >> UP | unmoved & top & with_twins(spent & ~top) >> UP)
        if waiting & top & KINGS and KINGS & ~(state[0] | home | game.table.floor):
            suspects |= KINGS
        if not (suspects := suspects & ~(blame | lax)):
            return blame
        group = min(map(group_of, each(suspects & FIRST_TWINS)), key=heat)
        lifted = unmoved & (straight | across) & group
        top |= _parents_under(lifted, state) | spent & group << UP
        eased = waiting, unmoved ^ lifted, top, home, moved
        if further := _play_easier_game(game, state, eased, lax | group, landing, homing):
            end, lax = further, lax | group
        else:
            blame |= group


def _parents_under(cards: int, state: State) -> int:
    return (cards & state[3] | twin(cards & state[4])) << UP


def _play_easier_game(
    game: Relaxation, state: State, progress: Progress, lax: int, landing: int, homing: int
) -> Progress | None:
    """Plays on until it is stuck, with some plays asleep. None if it reaches the goal.

    Here a card that has once been on top can ever after take any number of children, and one space
    serves every King. No move then shuts out another, so all are made. The first card in a real
    line to do what this game could not would need only things that this game did do, and so this
    game would have moved it too. If a card is left waiting, no line wins.
    """
    table, (waiting, unmoved, top, home, moved) = game.table, progress
    uncovered, floor, kings = table.uncovered, table.floor, state[0] & KINGS
    fillers = KINGS & ~kings & (floor if lax & KINGS else ALL)
    loose = state[3] & state[4] & ~lax
    staying = game.idle(state[0]) | loose
    space = 0
    while waiting & ~staying:
        if kings & top:
            spaces = table.fan_count - (floor & waiting | fillers & ~home).bit_count()
            space = KINGS if spaces else 0
            # A King that sleeps comes after a rival, who holds a space until it goes home.
            if kings & home or (kings & moved and spaces > 1):
                landing &= ~KINGS
        if moved and landing | homing:
            moved = with_hops(moved, loose & top)
            pairs = with_twins(moved)
            homing &= ~(pairs << UP)
            # A card that sleeps until its twin has landed needs the other parent as well.
            has_room = twin(moved) & whole_pairs(top) >> UP | twin(moved & home)
            landing &= ~(pairs >> UP | (pairs & with_twins(state[3] & state[4])) << UP | has_room)
        # This is the search's hottest loop, so next_in_suit and with_twins are written out.
        due = (home & LOW_PAIRS) << UP + 2 | (home >> 2 & LOW_PAIRS) << UP | ACES
        homed = due & top & ~(home | homing)
        home |= homed
        open_to = space | ((top | top >> 1) & FIRST_TWINS) * 3 >> UP
        if leaving := unmoved & top & (homed | open_to & ~(landing | staying)):
            unmoved ^= leaving
            dug = leaving & waiting
            waiting ^= dug
            top |= uncovered[dug]
            if dug != leaving:
                top |= _parents_under(leaving, state)
        elif not homed:
            return None if table.is_reached(waiting, home) else (waiting, unmoved, top, home, moved)
        moved |= leaving | homed
    return None


class Proofs:
    """The lost states that were last of use, each with its blame.

    One stands for many. Another state is lost as well if it is no further on anywhere, and if the
    blamed cards lie the same way and have the same parents left. Whatever it plays, the lost state
    has played already or can play too, in the relaxation of that blame.
    """

    def __init__(self) -> None:
        self._differences: list[int] = []  # for each proof, the facts that would escape it

    def add(self, game: Relaxation, state: State, blame: int) -> None:
        (waiting, _, home, straight, across), _ = Relaxation(game.table, blame).settle(state)
        out = blame & ~home
        further = ALL ^ home, waiting
        unlike = home & blame << UP, out & ~waiting, out & ~straight, out & ~across
        self._differences.insert(0, _packed(blame, *further, *unlike))
        del self._differences[_PROOFS_KEPT:]

    def blame_for(self, game: Relaxation, state: State) -> int | None:
        if not self._differences:
            return None
        waiting, _, home, straight, across = state
        # A proof says nothing about a game in which one of its blamed cards is lax.
        facts = _packed(game.lax, home, ALL ^ waiting, ALL ^ home, waiting, straight, across)
        proof = next(filterfalse(facts.__and__, self._differences), None)
        if proof is None:
            return None
        self._differences.remove(proof)
        self._differences.insert(0, proof)
        return proof & ALL


def _packed(*sets: int) -> int:
    packed = 0
    for cards in reversed(sets):
        packed = packed << 52 | cards
    return packed
