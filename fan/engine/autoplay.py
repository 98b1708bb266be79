"""Moves that the game picks for the player. None of them consults the solver or spends the draw."""

from collections.abc import Callable

from fan.engine import rules
from fan.engine.cards import Card
from fan.engine.moves import HOME, Move
from fan.engine.position import Position


def click_move(position: Position, card: Card) -> Move | None:
    """What a click plays: home, else the fan where it buries fewest lower cards, else a cell."""

    def cost(move: Move) -> tuple[int, int, int]:
        target = rules.target_fan(position, move)
        if target is None:
            return (0 if move.to == HOME else 2, 0, 0)
        return (1, sum(under.rank < card.rank for under in position.fans[target]), target)

    if card not in position.free_cards:
        return None
    moves = [move for move in rules.moves_of(position, card) if not rules.is_idle(position, move)]
    return min(moves, key=cost, default=None)


def followers(position: Position, *, safe_home: bool, auto_complete: bool) -> list[Move]:
    """The moves that follow by themselves from `position`."""
    moves: list[Move] = []
    if safe_home:
        position = _send_home(position, rules.is_safe_home, moves)
    if auto_complete and rules.is_descending(position):
        _send_home(position, rules.can_go_home, moves)
    return moves


def finish(position: Position) -> list[Move]:
    """The moves home that win by themselves; none if the win needs any other move."""
    moves: list[Move] = []
    return moves if rules.is_won(_send_home(position, rules.can_go_home, moves)) else []


def _send_home(
    position: Position, may_go: Callable[[Position, Card], bool], moves: list[Move]
) -> Position:
    while card := next((c for c in sorted(position.free_cards) if may_go(position, c)), None):
        moves.append(Move(card, HOME))
        position = rules.play(position, moves[-1])
    return position
