"""Rings: a few cards that wait for each other, so that none of them can be the first to move.

Say the 7♥ lies over the 3♥ and the 9♠, and the 8♠ over the 2♠ and the 8♥. Neither can go home from
there, and each covers the other's parent. Whatever is played elsewhere, both stay where they are.

A player finds a ring by following needs from the card that would be shut in. So a ring of more than
`LARGEST_RING` cards goes unseen here too.
"""

from fan.engine.cards import KING, Card
from fan.engine.position import Position
from fan.engine.variant import Building
from fan.method.facts import Ring, Wait
from fan.method.sketch import Sketch

LARGEST_RING = 8

Heights = dict[str, int]
_Ways = list[list[Wait]]  # for each way out of a card, the waits of which any one shuts it


def pins_lose(position: Position) -> bool:
    """Whether it loses the game to land on a card that lies over a lower one of its suit."""
    variant = position.variant
    has_rescue = variant.cells or position.redeals or position.draws
    return variant.building is Building.SAME_SUIT and not has_rescue


def ceilings(sketch: Sketch) -> Heights:
    """For each suit, a rank that it cannot get beyond without a redeal or the draw."""
    return _loosen(sketch)[0]


def _loosen(sketch: Sketch) -> tuple[Heights, set[Card]]:
    """The ceilings, and the cards that never move.

    Lifts each card off the table once it has anywhere to go, as if no move cost anything. The first
    card in a real game to do more would need only cards that were lifted or uncovered here.
    """
    variant, heights = sketch.variant, sketch.heights.copy()
    piles = [list(pile) for pile in sketch.piles if pile]
    clear = {pile[-1] for pile in piles}
    spare_pins = pins_lose(sketch.start)
    barred = {card for card in sketch.place if spare_pins and sketch.must_move(card)}
    is_moving = True
    while is_moving:
        is_moving = False
        for suit in heights:
            while (heights[suit] + 1, suit) in clear:
                heights[suit] += 1
        for pile in piles:
            while pile and (
                (card := pile[-1]).rank <= heights[card.suit]
                or variant.cells
                or variant.fills_space(card)
                or any(p in clear and p not in barred for p in variant.parents(card))
            ):
                barred.discard(pile.pop())
                clear.update(pile[-1:])
                is_moving = True
    return heights, {card for pile in piles for card in pile}


def new_rings(sketch: Sketch, before: Heights, largest: int) -> tuple[int, Ring | None]:
    """How many cards are seen to be shut in that were not `before`, and the smallest ring."""
    heights, stuck = _loosen(sketch)
    lowered = [suit for suit, rank in heights.items() if rank < before[suit]]
    ways = {card: _ways(sketch, card, stuck) for card in stuck} if lowered else {}
    lost, rings = 0, []
    for suit in lowered:
        shut = Card(heights[suit] + 1, suit)
        if ring := _smallest(shut, [c for c in sketch.over(shut) if c in stuck], ways, largest):
            lost += before[suit] - heights[suit]
            rings.append(ring)
    return lost, min(rings, key=_difficulty, default=None)


def _difficulty(ring: Ring) -> tuple[int, bool, Card]:
    """A card that shuts in its own suit is the plainest to see."""
    return len(ring.cards), ring.shut.suit != ring.cards[0].suit, ring.shut


def no_ceilings(sketch: Sketch) -> Heights:
    return dict.fromkeys(sketch.heights, KING)


def _ways(sketch: Sketch, card: Card, stuck: set[Card]) -> _Ways:
    def waits(needs: Card, *, is_for_home: bool, itself: bool) -> list[Wait]:
        holders = (*sketch.over(needs), *[needs] * itself)
        return [Wait(card, needs, under, is_for_home) for under in holders if under in stuck]

    ways = [[w for c in sketch.before(card) for w in waits(c, is_for_home=True, itself=True)]]
    if sketch.variant.fills_space(card):
        ways.append([])  # a few cards cannot keep every fan from emptying
    for parent in sketch.variant.parents(card):
        if parent in sketch.place:
            would_pin = pins_lose(sketch.start) and sketch.must_move(parent)
            ways.append(waits(parent, is_for_home=False, itself=would_pin))
        else:
            ways.append([Wait(card, parent, None, is_for_home=False)])
    return ways


def _smallest(shut: Card, holders: list[Card], ways: dict[Card, _Ways], most: int) -> Ring | None:
    for size in range(1, most + 1):
        for holder in holders:
            if cards := _closed((holder,), ways, size):
                waits = (_shutter(way, cards) for card in cards for way in ways[card])
                return Ring(cards, tuple(filter(None, waits)), shut)
    return None


def _shutter(way: list[Wait], cards: tuple[Card, ...]) -> Wait | None:
    return next((wait for wait in way if not wait.under or wait.under in cards), None)


def _closed(cards: tuple[Card, ...], ways: dict[Card, _Ways], size: int) -> tuple[Card, ...]:
    """These cards, with enough others to shut every way out of each; () if that takes too many."""
    still_open = [way for card in cards for way in ways[card] if not _shutter(way, cards)]
    if not still_open:
        return cards
    if len(cards) < size:
        for under in dict.fromkeys(wait.under for wait in min(still_open, key=len)):
            if under and (ring := _closed((*cards, under), ways, size)):
                return ring
    return ()
