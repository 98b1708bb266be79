"""What can be told of a mistake's kind with no search."""

from fan.coach.facts import Kind
from fan.coach.free import home_is_always_safe
from fan.engine.cards import DECK, Card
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
