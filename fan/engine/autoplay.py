"""Moves that the game picks for the player. None of them consults the solver or spends the draw."""

from itertools import pairwise

from fan.engine import rules
from fan.engine.cards import SUITS, Card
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
    moves = []
    while safe_home and (card := _first_safe_card(position)):
        moves.append(Move(card, HOME))
        position = rules.play(position, moves[-1])
    return moves + (finish(position) if auto_complete and rules.is_descending(position) else [])


def _first_safe_card(position: Position) -> Card | None:
    safe = (card for card in position.free_cards if rules.is_safe_home(position, card))
    return min(safe, default=None)


def finish(position: Position) -> list[Move]:
    """The moves home that win by themselves, lowest card first; none if the win needs another.

    The page asks after every move, so this makes no positions.
    """
    under = {over: below for fan in position.fans for below, over in pairwise(fan)}
    due = {Card(position.home_rank(suit) + 1, suit) for suit in SUITS}
    free, moves = set(position.free_cards), []
    while card := min(due & free, default=None):
        moves.append(Move(card, HOME))
        due.add(Card(card.rank + 1, card.suit))
        free.remove(card)
        if card in under:
            free.add(under[card])
    return [] if free else moves
