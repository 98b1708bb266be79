"""What a player counts against a chain: each of these lists cards as they would lie after it."""

from itertools import pairwise

from fan.engine.cards import KING, Card
from fan.method.sketch import Sketch

LONGEST_LEAD_OF_A_SUIT = 2


def not_home(sketch: Sketch) -> list[Card]:
    return list(sketch.place)


def loose(sketch: Sketch) -> list[Card]:
    """Cards that cover another and are not built on it."""
    parents = sketch.variant.parents
    return [c for fan in sketch.fans for under, c in pairwise(fan) if under not in parents(c)]


def blockers(sketch: Sketch) -> list[Card]:
    """Cards that lie over a lower one."""
    cards = []
    for fan in sketch.fans:
        lowest = KING
        for card in fan:
            if card.rank > lowest:
                cards.append(card)
            else:
                lowest = card.rank
    return cards


def locked(sketch: Sketch) -> list[Card]:
    """Cards that have been built on, though they are not built on the card that they cover."""
    parents = sketch.variant.parents
    return [
        card
        for fan in sketch.fans
        for under, card, over in zip(fan, fan[1:], fan[2:], strict=False)
        if card in parents(over) and under not in parents(card)
    ]


def in_cells(sketch: Sketch) -> list[Card]:
    return [card for cell in sketch.cells for card in cell]


def last_cards(sketch: Sketch) -> list[Card]:
    """Cards whose going has left their fan empty."""
    return [
        was[0] for was, now in zip(sketch.start.fans, sketch.fans, strict=True) if was and not now
    ]


def far_ahead(sketch: Sketch) -> list[Card]:
    """Cards that are home well ahead of the slowest suit."""
    first = min(sketch.heights.values()) + LONGEST_LEAD_OF_A_SUIT + 1
    return [Card(r, suit) for suit, rank in sketch.heights.items() for r in range(first, rank + 1)]
