"""Telling when only back-and-forth moves are left."""

from collections.abc import Generator

from fan.engine import rules
from fan.engine.cards import Card
from fan.engine.moves import Move
from fan.engine.position import Position


def may_be_circling(position: Position) -> bool:
    """Whether there are moves, and each only takes a card from one parent to another."""
    shuttles = False
    for card in position.tops:
        for move in rules.moves_of(position, card):
            if not rules.is_idle(position, move):
                if not _is_shuttle(position, move):
                    return False
                shuttles = True
    return shuttles


def is_circling(position: Position) -> Generator[int, None, bool]:
    """Whether that holds for every position within reach, so that nothing can ever change."""
    seen, waiting = {position}, [position]
    while waiting:
        position = waiting.pop()
        if not may_be_circling(position):
            return False
        reached = {rules.play(position, move) for move in rules.legal_moves(position)} - seen
        seen |= reached
        waiting += reached
        yield 1
    return True


def _is_shuttle(position: Position, move: Move) -> bool:
    parents = position.variant.parents(move.card)
    on_parent = any(fan[-2:] == (parent, move.card) for fan in position.fans for parent in parents)
    return on_parent and isinstance(move.to, Card)
