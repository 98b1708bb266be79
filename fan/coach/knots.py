"""A knot of cards that block each other, in a player's words."""

from collections.abc import Callable, Sequence

from fan.engine.cards import Card
from fan.solver import Block, Wait

# A longer list proves the loss just as well, but explains nothing to a person.
LARGEST_KNOT = 4


def knot_cards(knot: Sequence[Block]) -> tuple[list[Card], list[Card]]:
    """The cards that cannot move, and the others that they wait for."""
    stuck = [block.card for block in knot]
    needed = (wait.needs for block in knot for wait in block.waits if wait.under)
    return stuck, [card for card in dict.fromkeys(needed) if card and card not in stuck]


def block_words(block: Block, name: Callable[[Card], str]) -> str:
    """Such as "3♠ needs 2♠ (under 6♥) or 4♠ (under it)"."""

    def need(wait: Wait) -> str:
        if wait.needs is None:
            return "a space (none can open)"
        if wait.under is None:
            where = "gone home"
        elif wait.under == wait.needs:
            where = "stuck too"
        else:
            where = f"under {'it' if wait.under == block.card else name(wait.under)}"
        return f"{name(wait.needs)} ({where})"

    return f"{name(block.card)} needs {' or '.join(map(need, block.waits))}."
