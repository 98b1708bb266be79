"""Telling when only back-and-forth moves are left."""

from collections.abc import Generator

from fan.engine import rules
from fan.engine.cards import DECK, Card
from fan.engine.moves import HOME
from fan.engine.position import Position

# With more arrangements than this to go through, the player is left to try them.
_MOST_POSITIONS = 3000


def may_be_circling(position: Position) -> bool:
    """Whether there are moves, and the player could take back each one by another. It is quick."""
    if position.redeals:
        return False
    has_move = False
    for card in position.free_cards:
        for move in rules.moves_of(position, card):
            if move.to == HOME or not _could_return(position, card):
                return False
            has_move = has_move or not rules.is_idle(position, move)
    return has_move and not rules.draws(position)


def is_circling(position: Position) -> Generator[int, None, bool]:
    """Whether that holds for every position within reach, so that nothing can ever change."""
    if may_be_circling(position) and _is_closed(position):
        return True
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


def _is_closed(position: Position) -> bool:
    """Whether nothing would change even if each card could lie in all of its places at once.

    Ten cards that each have two places make a thousand arrangements, which this spares.
    """
    variant = position.variant
    if variant.cells or position.can_draw:
        return False
    limit = variant.fan_limit or len(DECK)
    heights: dict[Card, int] = {}  # of the shortest fan that each card could be the top of
    found = {fan[-1]: len(fan) for fan in position.fans if fan}
    while found != heights:
        heights = dict(found)
        for card in heights:
            beneath = _beneath(position, card)
            if not rules.predecessor(position, card):
                return False
            if beneath and variant.fills_space(card) and () in position.fans:
                return False
            landing = min((heights.get(to, limit) for to in variant.parents(card)), default=limit)
            if landing < limit:
                if not beneath or not _could_return(position, card):
                    return False
                found[card] = min(found[card], landing + 1)
                found.setdefault(beneath[-1], len(beneath))
    return True


def _could_return(position: Position, card: Card) -> bool:
    """Whether the place that a card lies in would take it again."""
    if card in position.cells:
        return True
    variant, beneath = position.variant, _beneath(position, card)
    return beneath[-1] in variant.parents(card) if beneath else variant.fills_space(card)


def _beneath(position: Position, card: Card) -> tuple[Card, ...]:
    return next(fan[: fan.index(card)] for fan in position.fans if card in fan)


def _arrangement(position: Position) -> frozenset[tuple[Card, ...]]:
    """Which fan or cell holds what makes no difference; the cards in no fan are in the cells."""
    return frozenset(position.fans)
