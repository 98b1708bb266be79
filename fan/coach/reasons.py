"""Why a position is lost, chosen from the solver's proofs for what a person can follow."""

from fan.coach.facts import Hold, Reason, Shut
from fan.coach.outlook import Search
from fan.engine.moves import HOME, EmptyFan
from fan.engine.position import Position
from fan.solver import knot

# A larger knot proves the loss just as well, but explains nothing to a person.
LARGEST_KNOT = 4


def reason(position: Position) -> Search[Reason]:
    """Of a position that is proved lost."""
    yield 0
    blocks = knot(position)
    holds = tuple(
        Hold(
            card,
            tuple(
                Shut(HOME if w.way == "home" else w.needs or EmptyFan(), w.needs, w.under)
                for w in waits
            ),
        )
        for card, waits in blocks
    )
    return Reason(None, holds if len(holds) <= LARGEST_KNOT else ())
