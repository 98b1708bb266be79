"""What can be told of a mistake's kind with no search."""

from fan.coach.facts import Kind
from fan.coach.free import home_is_always_safe
from fan.engine import rules
from fan.engine.cards import DECK, Card
from fan.engine.moves import HOME, AnyMove, Cell, Move
from fan.engine.position import Position
from fan.engine.variant import Variant


def kinds_in(variant: Variant) -> list[Kind]:
    allowed = {
        Kind.WRONG_PARENT: any(len(variant.children(card)) > 1 for card in DECK),
        Kind.WRONG_KING: any(map(variant.fills_space, DECK)),
        Kind.HOME_TOO_SOON: not home_is_always_safe(variant),
        Kind.WASTED_CELL: variant.cells,
        Kind.FULL_FAN: variant.fan_limit,
        Kind.CLOSED_FAN: variant.fan_limit,
        Kind.EARLY_REDEAL: variant.redeals,
        Kind.WASTED_DRAW: variant.draws,
    }
    return [kind for kind in Kind if allowed.get(kind, True)]


def kinds_of(position: Position, move: AnyMove) -> tuple[Kind, ...]:
    """What a move can be if it is a mistake. If there are several, what it rules out decides."""
    if not isinstance(move, Move):
        return (Kind.EARLY_REDEAL,)
    card, to = move
    if rules.is_draw(position, move):
        return (Kind.WASTED_DRAW,)
    if to == HOME:
        return (Kind.HOME_TOO_SOON,)
    if not isinstance(to, Card):
        return (Kind.WASTED_CELL if isinstance(to, Cell) else Kind.WRONG_KING,)
    kinds = [Kind.PINNED if pinned_card(position, to) else Kind.TOO_EARLY, Kind.WRONG_PARENT]
    if limit := position.variant.fan_limit:
        kinds += [Kind.CLOSED_FAN] * ((card,) in position.fans)
        kinds += [Kind.FULL_FAN for fan in position.fans if fan[limit - 2 :] == (to,)]
    return tuple(kinds)


def pinned_card(position: Position, parent: Card) -> Card | None:
    """The lowest card of its own suit that `parent` lies over, if that is lower than itself."""
    fan = next(fan for fan in position.fans if parent in fan)
    return min((card for card in fan if card.suit == parent.suit and card < parent), default=None)


def only_moving_helps(position: Position) -> bool:
    """Whether building on a card can be a mistake only if all best play moves that card first.

    So it is where no other card wants its place, and it goes home after the card that covers it.
    """
    variant = position.variant
    return home_is_always_safe(variant) and not (variant.fan_limit or position.can_draw)
