"""The moves and the pruning of a game in which a card has two parents, and of its easier forms."""

from fan.solver import twins
from fan.solver.table import ACES, ALL, KINGS, UP, Table, each
from fan.solver.twins import (
    FIRST_TWINS,
    LOW_PAIRS,
    Play,
    State,
    next_in_suit,
    tops,
    twin,
    whole_pairs,
    with_twins,
)

# What each card not yet home, and each waiting King, adds to `distance`. These steer the search
# and have no bearing on its verdict.
_CARD_COST = 16
_KING_COST = 20


class Relaxation:
    """The game with the real rules for the `strict` cards only. With all strict, the real game.

    Any other card is *lax*. When it lands it is set aside: it covers no parent and fills no space,
    but can still take a child and go home. Its parents still serve it after they have gone home.
    Every real line can be played here too, so what is lost here is lost in the real game.
    Twins are strict or lax together, and so are the four Kings.
    """

    def __init__(self, table: Table, strict: int) -> None:
        self.table = table
        self.strict = strict
        self.lax = ALL ^ strict
        self.lingering = self.lax << UP & ~table.home  # parents that still serve from home
        self.space_fillers = KINGS & (strict | table.floor)

    def spaces(self, waiting: int, home: int) -> int:
        filled = self.table.floor & waiting | self.space_fillers & ~(waiting | home)
        return self.table.fan_count - filled.bit_count()

    def plays(self, state: State) -> list[Play]:
        """Every move that is open in one of the state's positions and could be of use."""
        waiting, _, home, straight, across = state
        top = tops(state)
        # The state already stands for both places of a loose card.
        unsettled = (waiting | straight | across) & ~(straight & across & self.strict)
        movers = top & unsettled & with_twins(top | home & self.lingering) >> UP
        if not waiting & KINGS:
            # A card alone in its fan can do there all that it could do on a parent. Moving it
            # gains only a space, which no King needs.
            movers &= ~(self.table.floor & waiting)
        elif self.spaces(waiting, home):
            movers |= top & waiting & KINGS
        homeward = [(card, True) for card in each(top & next_in_suit(home))]
        return homeward + [(card, False) for card in each(movers)]

    def after(self, state: State, play: Play, log: list[Play] | None = None) -> State:
        return self.settle(twins.after(self.table, state, play, self.strict), log)

    def settle(self, state: State, log: list[Play] | None = None) -> State:
        """Makes the moves that are open in all of the state's positions and cannot cost the win."""
        waiting, clear, home, straight, across = state
        lax, changed = self.lax, False
        while True:
            top = clear & ~(home | (straight | twin(across)) << UP)
            due = next_in_suit(home)
            if homed := top & due:
                # A card is missed in the fans only as a parent. So it is not missed if its
                # children are lax, or home. Nor if both children and both grandchildren are home
                # or due: in any line they can go home instead of landing, and the grandchildren's
                # own children are home (Blake and Gent, JAIR 85, appendix B.1).
                near = whole_pairs(home | due)
                homed &= ACES | (lax | whole_pairs(home) | near & (near << UP | ACES)) << UP
            moved = 0
            if lax:
                # A lax card takes nothing from any other by moving.
                parents = tops((waiting, clear, home, straight, across)) | home & self.lingering
                moved = top & lax & (waiting | straight | across) & with_twins(parents) >> UP
            kings = waiting & KINGS
            # Nor does a King, if there is a space for every King that could want one.
            wanted = 1 if kings & lax else kings.bit_count()
            if kings & top and self.spaces(waiting, home) >= wanted:
                moved |= kings & top
            if not (gone := homed | moved):
                return twins.loosen(waiting, clear, home, straight, across) if changed else state
            if log is not None:
                log += [(card, bool(card & homed)) for card in each(gone)]
            changed = True
            clear |= self.table.uncovered[gone & waiting]
            home |= homed
            waiting, straight, across = waiting & ~gone, straight & ~gone, across & ~gone

    def distance(self, state: State) -> int | None:
        """A guess at how far the win is; None if there is no win.

        Plays a still easier game, in rounds: a card that has once been on top can ever after take
        any number of children, and one space serves every King. No move then shuts out another, so
        all are made. The first card in a real line to do what this game could not would need only
        things that this game did do, and so this game would have moved it too. If a card is left
        waiting, no line wins. Otherwise, the longer the cards wait, the farther the win.
        """
        waiting, _, home, straight, across = state
        uncovered, kings = self.table.uncovered, waiting & KINGS
        cost = _CARD_COST * (52 - home.bit_count()) + _KING_COST * kings.bit_count()
        top = tops(state) | home & self.lingering
        unmoved, away = waiting | straight | across, ALL ^ home
        space = 0
        # This is the search's hottest loop, so next_in_suit and with_twins are written out.
        while waiting:
            cost += waiting.bit_count()
            due = (home & LOW_PAIRS) << UP + 2 | (home >> 2 & LOW_PAIRS) << UP | ACES
            homed = due & top & away
            home |= homed
            away ^= homed
            if not space and kings & top and self.spaces(waiting, home):
                space = KINGS
            leaving = unmoved & top & (homed | space | ((top | top >> 1) & FIRST_TWINS) * 3 >> UP)
            if leaving:
                unmoved ^= leaving
                dug = leaving & waiting
                waiting ^= dug
                top |= uncovered[dug]
                if dug != leaving:
                    top |= (leaving & straight | twin(leaving & across)) << UP
            elif not homed:
                return cost if self.table.is_reached(waiting, home) else None
        return cost
