"""Knots: cards that shut all of each other's ways out, so that none can be the first to move.

Each *claim* is one bit, and holds if each of its *ways* has a claim that holds. A knot is a set of
claims that hold each other up like that. There are three kinds:

stuck   a card stays where it lies, for each of its ways out is shut
waits   a card cannot go on a parent, for that has to move first and is stuck
hosts   a parent stays where it lies, for a card is to land on it there and could not get off again

The last two rest on a supposition, so they count only in a case that makes it or has proved it.
A card that could take a space is never claimed stuck: that would take a card in every fan.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import reduce
from operator import or_
from typing import NamedTuple

from fan.coach.facts import Bar, Hold, Shut
from fan.engine.cards import ACE, Card
from fan.engine.moves import HOME, Cell, EmptyFan, Place
from fan.engine.position import Position

# Keeping every set would always find the smallest knot, but could take seconds.
_SETS_KEPT = 24
_MOST_PARENTS = 2  # with more, a card that lands can nearly always get off again


class Landing(NamedTuple):
    """A card that might go on a parent while that still lies where it does now."""

    card: Card
    parent: Card
    waits: int
    hosts: int


def each(claims: int) -> Iterator[int]:
    while claims:
        claim = claims & -claims
        claims ^= claim
        yield claim


class Claims:
    """All that could be claimed of a position. None rests on a `loose` card staying covered."""

    def __init__(self, position: Position, loose: Collection[Card] = ()) -> None:
        self._position, self._loose = position, loose
        self.steps = 0  # a measure of the work done
        fans, limit = position.fans, position.variant.fan_limit
        in_cells = [card for card in position.cells if card]
        self._over = {card: fan[depth + 1 :] for fan in fans for depth, card in enumerate(fan)}
        self._over |= dict.fromkeys(in_cells, ())
        self._roomless = {*in_cells, *(c for fan in fans if limit for c in fan[limit - 1 :])}
        self.stuck = {card: 1 << index for index, card in enumerate(self._over)}
        self.landings = {(one.card, one.parent): one for one in self._landings()}
        self._stays = dict(self.stuck)
        for landing in self.landings.values():
            self._stays[landing.parent] |= landing.hosts

        self._shutters = {card: self._ways_out(card) for card in self.stuck}
        masks = {card: self._masks(card) for card in self.stuck}
        self.ways = {claim: [mask for _, mask in masks[c]] for c, claim in self.stuck.items()}
        for card, parent, waits, hosts in self.landings.values():
            never_comes = self._any_stays(self._keepers(card))
            self.ways[waits] = [self._stays[parent]]
            self.ways[hosts] = [mask | never_comes for way, mask in masks[card] if way != parent]

    def largest(self, claims: list[int], supposed: int = 0) -> tuple[int, list[int]]:
        """The knot that holds all others, and the claims that fell, in the order that they did.

        It is found soonest if the claims come in that order. It stops if the `supposed` one falls.
        """
        knot, fallen, ways = sum(claims) | supposed, [], self.ways
        while True:
            self.steps += 4
            before = knot
            for claim in (*claims, supposed) if supposed else claims:
                if claim & knot:
                    for way in ways[claim]:
                        if not way & knot:
                            knot ^= claim
                            fallen.append(claim)
                            break
            if knot == before or knot & supposed != supposed:
                return knot, fallen

    def smallest(
        self, seeds: Iterable[int], within: int, costs: Mapping[int, int], most: int
    ) -> int:
        """A cheap knot that grows from one of the seeds; 0 if none costs `most` or less."""
        # For each cost: the sets that have it, each beside the ways that it leaves open.
        sets: list[dict[int, list[int]]] = [{} for _ in range(most + 1)]
        for seed in seeds:
            if (cost := sum(costs[claim] for claim in each(seed))) <= most:
                ways = (way for claim in each(seed) for way in self.ways[claim])
                sets[cost][seed] = [way & within for way in ways if not way & seed]
        for cost, level in enumerate(sets):
            for claims, open_ways in sorted(level.items(), key=lambda s: len(s[1]))[:_SETS_KEPT]:
                if not open_ways:
                    return claims
                for claim in each(min(open_ways, key=int.bit_count)):
                    self.steps += 1
                    if (dearer := cost + costs[claim]) <= most:
                        more = claims | claim
                        left = [way for way in open_ways if not way & claim]
                        left += [way & within for way in self.ways[claim] if not way & more]
                        sets[dearer][more] = left
        return 0

    def pinned(self, landing: Landing) -> Card | None:
        """The lower card that a landing locks in, if the only way off again would be home."""
        if list(self._shutters[landing.card]) != [HOME, landing.parent]:
            return None
        lower = self._lower(landing.card)
        return next((card for card in lower if landing.parent in self._keepers(card)), None)

    def cards_of(self, knot: int) -> list[Card]:
        return [card for card, stays in self._stays.items() if stays & knot]

    def hold(self, card: Card, knot: int, liked: Counter[Card]) -> Hold:
        """Why one of a knot's cards stays. Given a choice, it names the best `liked` cards."""

        def obscurity(shut: Shut) -> tuple[bool, bool, int]:
            """What a card holds down itself is the easiest to see, and a case the hardest."""
            return shut.bar is Bar.TOO_SOON, shut.by != card, -liked[shut.by or card]

        def plainest(mover: Card, shuts: list[Shut]) -> Shut:
            shut = min((s for s in shuts if not s.by or self._mask(mover, s) & knot), key=obscurity)
            if shut.bar is not Bar.TOO_SOON or not shut.by:
                return shut
            low = self.pinned(self.landings[mover, shut.by])
            return shut._replace(bar=Bar.PIN, pinned=low) if low else shut

        if self.stuck[card] & knot:
            return Hold(card, tuple(plainest(card, s) for s in self._shutters[card].values()))
        guest = next(g.card for g in self.landings.values() if g.parent == card and g.hosts & knot)
        if by := next((c for c in self._keepers(guest) if self._stays[c] & knot), None):
            bar = Bar.STUCK if by == guest else Bar.COVERED
            return Hold(card, (Shut(card, bar, guest, by),), guest)
        ways = self._shutters[guest].items()
        return Hold(card, tuple(plainest(guest, s) for way, s in ways if way != card), guest)

    def _ways_out(self, card: Card) -> dict[Place, list[Shut]]:
        """For each way, all that could shut it."""
        variant = self._position.variant
        ways: dict[Place, list[Shut]] = {
            HOME: [
                Shut(HOME, Bar.STUCK if by == lower else Bar.COVERED, lower, by)
                for lower in self._lower(card)
                for by in self._keepers(lower)
            ]
        }
        for parent in variant.parents(card):
            if parent not in self._over:
                ways[parent] = [Shut(parent, Bar.GONE, parent)]
                continue
            covers = self._keepers(parent)[:-1]
            ways[parent] = [Shut(parent, Bar.COVERED, parent, by) for by in covers]
            if parent in self._roomless:
                ways[parent].append(Shut(parent, Bar.NO_ROOM, parent, parent))
            if (card, parent) in self.landings:
                ways[parent].append(Shut(parent, Bar.TOO_SOON, parent, parent))
        if variant.fills_space(card):
            ways[EmptyFan()] = []
        if variant.cells and card not in self._position.cells:
            ways[Cell()] = [Shut(Cell(), Bar.NO_ROOM)]
        return ways

    def _masks(self, card: Card) -> list[tuple[Place, int]]:
        """For each way that is not shut for good, the claims of which any one shuts it."""
        masks: list[tuple[Place, int]] = []
        for way, shuts in self._shutters[card].items():
            if isinstance(way, Cell):
                masks += [(way, self.stuck[held] if held else 0) for held in self._position.cells]
            elif not isinstance(way, Card) or way in self._over:
                masks.append((way, reduce(or_, (self._mask(card, shut) for shut in shuts), 0)))
        return masks

    def _mask(self, card: Card, shut: Shut) -> int:
        assert shut.by
        if shut.bar is Bar.TOO_SOON:
            return self.landings[card, shut.by].waits
        return self._stays[shut.by]

    def _any_stays(self, cards: Iterable[Card]) -> int:
        return sum(self._stays[card] for card in cards)

    def _keepers(self, card: Card) -> tuple[Card, ...]:
        """The cards that keep one in its place by staying in theirs: those over it, and itself."""
        return (card,) if card in self._loose else (*self._over[card], card)

    def _lower(self, card: Card) -> list[Card]:
        lower = (Card(rank, card.suit) for rank in range(ACE, card.rank))
        return [other for other in lower if other in self._over]

    def _landings(self) -> Iterator[Landing]:
        claim, position = 1 << len(self.stuck), self._position
        takers = self._over.keys() - self._roomless - set(self._loose)
        for fan in position.fans:
            for card in fan:
                parents = position.variant.parents(card)
                for parent in parents if len(parents) <= _MOST_PARENTS else ():
                    if parent in takers and parent not in fan:
                        yield Landing(card, parent, claim, claim << 1)
                        claim <<= 2
