"""The moves of a game in which a card has two parents, and of its relaxed forms."""

from fan.solver import twins
from fan.solver.table import ACES, ALL, KINGS, UP, Table, each
from fan.solver.twins import Play, State, next_in_suit, tops, twin, whole_pairs, with_twins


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

    def idle(self, waiting: int) -> int:
        """The cards that need never land.

        A card alone in its fan can do there all that it could do on a parent. Moving it gains
        only a space, which is of no use once no King is waiting.
        """
        return 0 if waiting & KINGS else self.table.floor & waiting

    def movers(self, state: State, top: int) -> int:
        """The cards that can usefully move to another fan in one of the state's positions."""
        waiting, _, home, straight, across = state
        # The state already stands for both places of a loose card.
        unsettled = waiting ^ self.idle(waiting) | straight ^ across
        open_to = with_twins(top | home & self.lingering) >> UP
        if top & waiting & KINGS and self.spaces(waiting, home):
            open_to |= KINGS
        return top & unsettled & open_to

    def settle(self, state: State, log: list[Play] | None = None) -> tuple[State, int]:
        """Makes the moves that are open in all of the state's positions and cannot cost the win.

        Returns the new state, and the cards that have moved or may have hopped on the way to it.
        """
        waiting, clear, home, straight, across = state
        lax, moved = self.lax, 0
        straight &= self.strict
        across &= self.strict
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
            gone = homed
            if ready := top & lax & waiting:
                # A lax card takes nothing from any other by moving.
                parents = tops((waiting, clear, home, straight, across)) | home & self.lingering
                gone |= ready & with_twins(parents) >> UP
            kings = waiting & KINGS
            # Nor does a King, if there is a space for every King that could want one.
            wanted = 1 if kings & lax else kings.bit_count()
            if kings & top and self.spaces(waiting, home) >= wanted:
                gone |= kings & top
            if not gone:
                break
            if log is not None:
                log += [(card, bool(card & homed)) for card in each(gone)]
            moved |= gone
            clear |= self.table.uncovered[gone & waiting]
            home |= homed
            waiting, straight, across = waiting & ~gone, straight & ~gone, across & ~gone
        if hoppers := twins.hoppers(clear, home, straight, across):
            moved = with_hops(moved | hoppers & ~(straight & across), hoppers)
        return (waiting, clear, home, straight | hoppers, across | hoppers), moved


def with_hops(moved: int, loose: int) -> int:
    """Adds the loose cards that may have had to hop, because a parent has moved.

    Until a parent moves, a loose card need not hop: it may as well lie on the right one already.
    """
    while more := loose & with_twins(moved) >> UP & ~moved:
        moved |= more
    return moved
