"""Why a position is lost: a proof on the cards, or else as much as a search can point to."""

from collections.abc import Iterator

from fan.coach.facts import Bar, Hold, Reason, Shut
from fan.coach.proofs import proved
from fan.engine.cards import ACE, Card
from fan.engine.moves import HOME, AnyMove, Move, Place
from fan.engine.position import Position
from fan.solver import Search, never


def reason(position: Position, move: AnyMove | None = None) -> Search[Reason]:
    """Of a position that is proved lost. `move` led to it, and is where the telling starts."""
    moved = move.card if isinstance(move, Move) else None
    if whole := (yield from proved(position, moved)):
        return whole
    fan = next((fan for fan in position.fans if moved in fan), ())
    card, holder, rivals = yield from never(position, first=sorted(fan[:-1]))
    hold = Hold(holder, tuple(_in_the_way(position, holder))) if holder else None
    return Reason(card, rivals, hold, moved=moved)


def _in_the_way(position: Position, card: Card) -> Iterator[Shut]:
    """What a card is waiting for as the table lies. That it waits for ever is not shown."""
    lower = (Card(rank, card.suit) for rank in range(ACE, card.rank))
    ways: list[tuple[Place, Card]] = [(HOME, other) for other in lower if position.covers(other)]
    ways[1:] = [(parent, parent) for parent in position.variant.parents(card)]
    for way, needs in ways:
        if position.is_home(needs):
            yield Shut(way, Bar.GONE, needs)
        elif covers := position.covers(needs):
            yield Shut(way, Bar.COVERED, needs, card if card in covers else covers[0])
