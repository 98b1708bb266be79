"""Explains a loss by a few cards that hold each other down for ever."""

from typing import Literal, NamedTuple

from fan.engine.cards import ACE, KING, Card
from fan.engine.position import Fan, Position
from fan.solver.table import each

Over = dict[Card, Fan]

# Keeping every set would always find the smallest knot, but could take seconds.
_SETS_KEPT = 100


class Wait(NamedTuple):
    """One way out of a fan, and why it is shut."""

    way: Literal["home", "parent", "space"]
    needs: Card | None  # a lower card of the suit, or the parent; None for a space
    under: Card | None  # the knot's card that buries `needs`, or `needs` itself; None if it is home


class Block(NamedTuple):
    """A card that can never leave its fan, because every way out is shut."""

    card: Card
    waits: tuple[Wait, ...]


def knot(position: Position) -> tuple[Block, ...]:
    """A small set of blocks that by itself proves the position lost; () if there is none.

    Each block holds for as long as the knot's cards stay where they are, so none of them can be
    the first to move. A King has no space when every fan holds a card of the knot.
    """
    # For each card: the cards on top of it, nearest first.
    over = {card: fan[depth + 1 :] for fan in position.fans for depth, card in enumerate(fan)}
    bit = {card: 1 << index for index, card in enumerate(over)}
    ways = {
        bit[card]: [sum(bit[c] for c in set(way)) for way in _ways_out(position, over, card)]
        for card in over
    }
    found = _smallest(ways)
    stuck = {card for card in over if bit[card] & found}
    return tuple(Block(card, _waits(position, over, card, stuck)) for card in sorted(stuck))


def _lower_cards(over: Over, card: Card) -> list[Card]:
    return [lower for rank in range(ACE, card.rank) if (lower := Card(rank, card.suit)) in over]


def _ways_out(position: Position, over: Over, card: Card) -> list[Fan]:
    """For each way out of its fan, the cards of which any one shuts that way by staying put."""
    ways = [tuple(c for lower in _lower_cards(over, card) for c in (lower, *over[lower]))]
    ways += [over[parent] for parent in position.variant.parents(card) if parent in over]
    if card.rank == KING:
        ways += position.fans
    return ways


def _smallest(ways: dict[int, list[int]]) -> int:
    """A small set of cards that shuts every way out of each of its members; 0 if there is none."""
    # Letting go of each card that has an open way leaves the largest knot, which holds all others.
    largest = sum(ways)
    while free := sum(c for c in each(largest) if not all(way & largest for way in ways[c])):
        largest ^= free
    ways = {card: [way & largest for way in ways[card]] for card in each(largest)}

    # Grow sets a card at a time, each beside the ways that it leaves open.
    sets = {card: [way for way in ways[card] if not way & card] for card in ways}
    while sets:
        grown = {}
        for cards in sorted(sets, key=lambda cards: len(sets[cards]))[:_SETS_KEPT]:
            if not sets[cards]:
                return cards
            for card in each(min(sets[cards], key=int.bit_count)):
                more = cards | card
                grown[more] = [way for way in sets[cards] + ways[card] if not way & more]
        sets = grown
    return 0


def _waits(position: Position, over: Over, card: Card, stuck: set[Card]) -> tuple[Wait, ...]:
    waits = [
        next(
            Wait("home", lower, under)
            for lower in _lower_cards(over, card)
            for under in (*over[lower], lower)
            if under in stuck
        )
    ]
    for parent in position.variant.parents(card):
        under = next((c for c in over.get(parent, ()) if c in stuck), None)
        waits.append(Wait("parent", parent, under))
    if card.rank == KING:
        waits.append(Wait("space", None, None))
    return tuple(waits)
