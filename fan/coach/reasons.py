"""Why a position is lost, chosen from the solver's proofs for what a person can follow."""

from collections.abc import Sequence

from fan.coach.facts import Hold, Reason, Shut
from fan.engine.cards import Card
from fan.engine.moves import HOME, Cell, EmptyFan, Place
from fan.engine.position import Position
from fan.solver import Block, Search, knot, never

# More links prove the loss just as well, but explain nothing to a person.
_MOST_LINKS = 4
_NODES = 60_000
_NODES_IN_A_LESSON = 10_000  # which has more to tell than the reason
_PLACES: dict[str, Place] = {"home": HOME, "space": EmptyFan(), "cell": Cell()}


def reason(position: Position, nodes: int = _NODES) -> Search[Reason]:
    """Of a position that is proved lost: a small knot, else the chain over its lowest lost card."""
    card, chain, blocks, rivals = yield from never(position, nodes=nodes)
    if blocks and (len(blocks) <= _MOST_LINKS or not card):
        return _of_knot(position, blocks, card)
    return Reason(card, tuple(map(_hold, chain[:_MOST_LINKS])), never=card, rivals=rivals)


def short_reason(position: Position) -> Search[Reason]:
    """`reason`, but a small knot spares the search for the lowest lost card."""
    if 0 < len(blocks := knot(position)) <= _MOST_LINKS:
        return _of_knot(position, blocks)
    return (yield from reason(position, _NODES_IN_A_LESSON))


def _of_knot(position: Position, blocks: Sequence[Block], lowest: Card | None = None) -> Reason:
    """Starts from a card that the knot holds down, and follows the needs from there."""
    left = {block.card: block for block in blocks}
    held = [card for fan in position.fans for card in fan if left.keys() & position.covers(card)]
    # One that the knot itself waits for brings the telling back round to its start.
    awaited = {wait.needs for block in blocks for wait in block.waits if wait.way == "home"}
    card = min(held or left, key=lambda card: (card != lowest, card not in awaited, card))
    order: list[Card] = [next(c for c in (*position.covers(card), card) if c in left)]
    holds = []
    while left:
        block = left.pop(next((c for c in order if c in left), next(iter(left))))
        order += [wait.under for wait in block.waits if wait.under]
        holds.append(_hold(block))
    return Reason(card, tuple(holds), is_knot=True, never=lowest)


def _hold(block: Block) -> Hold:
    ways = (
        Shut(_PLACES.get(way, needs or HOME), needs, under) for way, needs, under in block.waits
    )
    return Hold(block.card, tuple(ways))
