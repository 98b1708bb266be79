"""Looks for the knot that asks least of a reader, with as few cases before it as will do.

A card either goes on its parent while that still lies where it does now, or the parent moves first.
If one of the two leads to a knot, then every win takes the other, and later knots may rest on that.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fan.coach.knots import Claims, Landing, each
from fan.solver import Search

# What each part asks of the reader, in half pages.
_CARD, _PIN, _CASE = 2, 1, 4
_MOST_COST = 48
_MOST_STEPS = 40_000  # about a tenth of a second


class Knot(NamedTuple):
    claims: int
    cost: int
    rests_on: tuple["Lemma", ...]


class Lemma(NamedTuple):
    """What every win does about a landing, since the opposite leads to a knot."""

    landing: Landing
    claim: int
    knot: Knot | None  # None for a pin, which takes only a sentence

    @property
    def stays(self) -> bool:
        """Whether the parent has to stay for the card."""
        return self.claim == self.landing.hosts

    @property
    def cost(self) -> int:
        return self.knot.cost + _CASE if self.knot else _PIN


def best_knot(claims: Claims) -> Search[Knot | None]:
    """Each round proves what it can from the lemmas so far, and then looks for a cheaper knot."""
    known, best = _Known(claims), None
    fresh = [Lemma(one, one.waits, None) for one in claims.landings.values() if claims.pinned(one)]
    while True:
        known.add(fresh)
        largest, fallen = claims.largest(list(known.costs))
        # A claim that a card waits holds nothing by itself.
        seeds = [c for c in each(largest) if c not in known.lemmas or known.lemmas[c].stays]
        best = known.smallest(seeds, largest, best.cost - 1 if best else _MOST_COST) or best
        most = (best.cost - 1 if best else _MOST_COST) - _CASE - _CARD
        fresh, order = [], [*fallen, *each(largest)]
        for landing in claims.landings.values():
            if most < _CARD or claims.steps > _MOST_STEPS:
                break
            fresh += known.lemmas_about(landing, order, most)
            yield 1
        if not fresh:
            return best


def in_order(knot: Knot, lemmas: dict[int, Lemma]) -> dict[int, Lemma]:
    """Adds the lemmas that a knot rests on, each after those that it rests on itself."""
    for lemma in knot.rests_on:
        if lemma.knot and lemma.claim not in lemmas:
            in_order(lemma.knot, lemmas).setdefault(lemma.claim, lemma)
    return lemmas


class _Known:
    """The claims that may be used without supposing anything, and what each costs."""

    def __init__(self, claims: Claims) -> None:
        self._claims = claims
        self.lemmas: dict[int, Lemma] = {}
        self.costs = dict.fromkeys(claims.stuck.values(), _CARD)

    def add(self, lemmas: Iterable[Lemma]) -> None:
        for lemma in lemmas:
            self.lemmas[lemma.claim] = lemma
            self.costs[lemma.claim] = lemma.cost + _CARD * lemma.stays

    def lemmas_about(self, landing: Landing, order: list[int], most: int) -> Iterator[Lemma]:
        """Those that are new, or cheaper than before."""
        card, _, waits, hosts = landing
        order = [claim for claim in order if claim not in (waits, hosts)]
        sides = (hosts, hosts, waits), (waits, waits | self._claims.stuck[card], hosts)
        for supposed, seed, proved in sides:
            old = self.lemmas.get(proved)
            limit = min(most, old.cost - _CASE - 1) if old else most
            if limit < _CARD:
                continue
            within, _ = self._claims.largest(order, supposed)
            given = {supposed: _CARD * (supposed == hosts)}
            if within & seed == seed and (knot := self.smallest([seed], within, limit, given)):
                yield Lemma(landing, proved, knot)

    def smallest(
        self, seeds: list[int], within: int, most: int, given: dict[int, int] | None = None
    ) -> Knot | None:
        """`given` is what is supposed, with its cost."""
        costs = self.costs | (given or {})
        if not (found := self._claims.smallest(seeds, within, costs, most)):
            return None
        used = (claim for claim in each(found & ~sum(given or ())) if claim in self.lemmas)
        rests_on = tuple(self.lemmas[claim] for claim in used)
        return Knot(found, sum(costs[claim] for claim in each(found)), rests_on)
