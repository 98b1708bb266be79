"""Explains a loss by a few cards that hold each other down for ever."""

from collections.abc import Container, Iterator
from itertools import islice
from typing import Literal, NamedTuple

from fan.engine.cards import ACE, Card
from fan.engine.position import Fan, Position
from fan.solver.table import each

# Keeping every set would always find the smallest knot, but could take seconds.
_SETS_KEPT = 100


class Wait(NamedTuple):
    """One way for a card to leave its place, and why it is shut."""

    way: Literal["home", "parent", "space", "cell"]
    needs: Card | None  # a lower card of the suit, or the parent; None for a space or a cell
    # The stuck card that buries `needs`, or None if `needs` is home. Or `needs` itself: it is
    # stuck, and if it is a parent, it is stuck in a cell or on top of a full fan.
    under: Card | None


class Block(NamedTuple):
    """A card that can never leave its place, and the ways out that other such cards shut."""

    card: Card
    waits: tuple[Wait, ...]


def knot(position: Position) -> tuple[Block, ...]:
    """A small set of blocks that by itself proves the position lost; () if there is none.

    Every way out of each is shut for as long as the knot's cards stay where they are, so none of
    them can be the first to move. There is no space when every fan holds a card of the knot, and no
    cell when every cell does. A redeal or the draw would undo any knot.
    """
    if position.redeals or position.draws:
        return ()
    ways = Ways(position)
    bit = {card: 1 << index for index, card in enumerate(ways.over)}
    shutters = {
        bit[card]: [sum(bit[c] for c in set(way)) for way in ways.shutters(card)] for card in bit
    }
    found = _smallest(shutters)
    stuck = {card for card in bit if bit[card] & found}
    return tuple(Block(card, tuple(ways.shut(card, stuck))) for card in sorted(stuck))


class Ways:
    """The ways in which each card of a position could leave its place."""

    def __init__(self, position: Position) -> None:
        self.position = position
        fans, limit = position.fans, position.variant.fan_limit
        in_cells = [card for card in position.cells if card]
        # For each card that is not home: the cards on top of it, nearest first.
        self.over = {card: fan[depth + 1 :] for fan in fans for depth, card in enumerate(fan)}
        self.over |= dict.fromkeys(in_cells, ())
        self._roomless = {*in_cells, *(c for fan in fans if limit for c in fan[limit - 1 :])}

    def shutters(self, card: Card) -> list[Fan]:
        """For each way out, the cards of which any one shuts that way by staying put."""
        position = self.position
        spaces = position.fans if position.variant.fills_space(card) else ()
        cells = [(held,) if held else () for held in position.cells]
        return [*self.shutters_of_cards(card), *spaces, *cells]

    def shutters_of_cards(self, card: Card) -> list[Fan]:
        """The same for the ways that need a card: home, then each parent. Upper cards are first."""
        lower = (c for needed in self._lower(card) for c in (*self.over[needed][::-1], needed))
        parents = filter(self.over.__contains__, self.position.variant.parents(card))
        return [tuple(lower), *(self._keepers(parent)[::-1] for parent in parents)]

    def shut(self, card: Card, stuck: Container[Card]) -> Iterator[Wait]:
        """The ways out that are shut if the `stuck` cards never move."""
        position, variant = self.position, self.position.variant
        homeward = (
            Wait("home", lower, under)
            for lower in self._lower(card)
            for under in (*self.over[lower], lower)
            if under in stuck
        )
        yield from islice(homeward, 1)
        for parent in variant.parents(card):
            if parent not in self.over:
                yield Wait("parent", parent, None)
            elif under := next((c for c in self._keepers(parent) if c in stuck), None):
                yield Wait("parent", parent, under)
        if variant.fills_space(card) and all(any(c in stuck for c in f) for f in position.fans):
            yield Wait("space", None, None)
        if position.cells and all(held in stuck for held in position.cells):
            yield Wait("cell", None, None)

    def _lower(self, card: Card) -> list[Card]:
        lower = (Card(rank, card.suit) for rank in range(ACE, card.rank))
        return [other for other in lower if other in self.over]

    def _keepers(self, parent: Card) -> Fan:
        """The cards of which any one, by staying put, keeps a parent from taking a child."""
        return (parent,) * (parent in self._roomless) + self.over[parent]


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
