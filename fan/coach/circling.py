"""Telling when only back-and-forth moves are left."""

from collections.abc import Generator

from fan.engine import rules
from fan.engine.cards import Card
from fan.engine.moves import HOME
from fan.engine.position import Position

# With more arrangements than this within reach, nobody feels that they are going round in circles.
_MOST_POSITIONS = 5000


def may_be_circling(position: Position) -> bool:
    """Whether there are moves, and the player could take back each one by another. It is quick."""
    if position.redeals:
        return False
    for card in position.free_cards:
        moves = rules.moves_of(position, card)
        if moves and (moves[0].to == HOME or not _could_return(position, card)):
            return False
    moves_left = rules.legal_moves(position)
    return bool(moves_left) and not any(rules.is_draw(position, move) for move in moves_left)


def is_circling(position: Position) -> Generator[int, None, bool]:
    """Whether that holds for every position within reach, so that nothing can ever change."""
    seen, waiting = {_arrangement(position)}, [position]
    while waiting:
        position = waiting.pop()
        if not may_be_circling(position) or len(seen) > _MOST_POSITIONS:
            return False
        for move in rules.legal_moves(position):
            after = rules.play(position, move)
            if (arrangement := _arrangement(after)) not in seen:
                seen.add(arrangement)
                waiting.append(after)
        yield 1
    return True


def _could_return(position: Position, card: Card) -> bool:
    """Whether the place that a free card lies in would take it again."""
    variant, index = position.variant, position.fan_of(card)
    if index is None:
        return True
    fan = position.fans[index]
    return fan[-2] in variant.parents(card) if len(fan) > 1 else variant.fills_space(card)


def _arrangement(position: Position) -> frozenset[tuple[Card, ...]]:
    """Which fan or cell holds what makes no difference; the cards in no fan are in the cells."""
    return frozenset(position.fans)
