"""Moves that can be seen to cost nothing, with no search."""

from functools import cache
from itertools import pairwise

from fan.engine import rules
from fan.engine.cards import DECK, Card
from fan.engine.moves import HOME, AnyMove, EmptyFan, Move
from fan.engine.position import Position
from fan.engine.variant import Variant


@cache
def home_is_always_safe(variant: Variant) -> bool:
    """Whether all that could land on a card must go home before it."""
    pairs = ((card, child) for card in DECK for child in variant.children(card))
    return all(child.suit == card.suit and child.rank < card.rank for card, child in pairs)


def is_free(position: Position, move: AnyMove) -> bool:
    """Whether a legal move plainly leaves open all that was open before it."""
    if not isinstance(move, Move) or rules.is_draw(position, move):
        return False
    variant, (card, to) = position.variant, move
    if to == HOME:
        return rules.is_safe_home(position, card)
    if variant.fan_limit:
        return False
    if isinstance(to, EmptyFan):  # if there is a space for every card that could want one
        cards = [*(c for fan in position.fans for c in fan[1:]), *filter(None, position.cells)]
        return position.fans.count(()) >= sum(map(variant.fills_space, cards))
    return isinstance(to, Card) and home_is_always_safe(variant) and _is_settled(position, to)


def can_be_taken_back(position: Position, move: AnyMove) -> bool:
    """Whether one legal move restores the position, so that this one decides nothing."""
    if not isinstance(move, Move) or move.to == HOME:
        return False
    after = rules.play(position, move)
    return any(rules.play(after, back) == position for back in rules.moves_of(after, move.card))


def _is_settled(position: Position, parent: Card) -> bool:
    """Whether it has no use for any move but home, so that a card may as well lie on it."""
    variant = position.variant
    fan = next(fan for fan in position.fans if parent in fan)
    is_run = all(under in variant.parents(over) for under, over in pairwise(fan))
    # Moving a run off the table's floor gains only a space, which a King would fill again.
    if is_run and (variant.fills_space(fan[0]) or not any(map(variant.fills_space, DECK))):
        return True
    elsewhere = variant.fills_space(parent) or set(variant.parents(parent)) - set(fan[-2:])
    return not (elsewhere or variant.cells or position.can_draw)
