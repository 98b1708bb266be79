"""Fans share a lane without touching, and hide as little as they can."""

from itertools import pairwise
from random import Random

import pytest

from fan import BOX_FAN, FAN
from fan.engine.cards import DECK
from tests.boards import position_of
from web.table.lanes import Measures, share
from web.table.picture import Pile, piles_of

# A small phone, upright and on its side.
COLUMN = Measures(133.5, 5.5, 71, 38.5, 23.7, 18.7, 25.3, lead=0)
ROW = Measures(101.6, 7.4, 46, 23, 19.3, 15.9, 24, lead=50.8)
SLACK = 1e-6


def fans(*sizes):
    """Each is as dealt up to its third card, and a run from there."""
    return [Pile(DECK[:size], min(size, 3)) for size in sizes]


def steps(place):
    return [over.along - under.along for under, over in pairwise(place.spots)]


@pytest.mark.parametrize(("measures", "cells"), [(COLUMN, 3), (ROW, 3), (ROW, 5)])
def test_any_fans_keep_to_their_lane_and_apart(measures, cells):
    random, length = Random(1), cells * measures.cell
    for _ in range(500):
        piles = fans(*(random.choice([0, 1, 3, 4, 5, 8, 15]) for _ in range(cells)))
        places, end = share(piles, cells, measures), -measures.gap / 2
        for index, (pile, place) in enumerate(zip(piles, places, strict=True)):
            home = index * measures.cell
            assert home + place.along >= end + measures.gap - SLACK
            end = home + place.along + place.length
            assert len(place.spots) == len(pile.cards)
            assert all(step >= 0 for step in steps(place))
            for spot in place.spots:
                assert spot.length >= measures.least_card - SLACK
                assert home + spot.along + min(spot.length, measures.card) <= end + SLACK
                assert (
                    spot.opened is None or 0 <= home + spot.opened <= length - measures.least_card
                )
            if any(step < measures.legible - SLACK for step in steps(place)):
                assert all(spot.opened is not None for spot in place.spots)
        assert end <= length


@pytest.mark.parametrize("measures", [COLUMN, ROW])
@pytest.mark.parametrize("sizes", [(8, 4, 4), (4, 8, 4), (4, 4, 8)])
def test_a_fan_of_eight_shows_every_index(measures, sizes):
    for place in share(fans(*sizes), 3, measures):
        assert min(steps(place)) >= measures.legible - SLACK
        assert all(spot.opened is None and spot.band is None for spot in place.spots)


def test_only_a_neighbour_in_the_way_moves():
    before, after = (share(fans(3, size, 3, 3, 3), 5, ROW) for size in (3, 5))
    pairs = zip(before, after, strict=True)
    moved = [one.along != pytest.approx(other.along) for one, other in pairs]
    assert moved == [False, True, True, False, False]


def test_the_longest_run_folds_first_and_opens_from_its_top_card():
    first, second, _ = share(fans(14, 5, 3), 3, COLUMN)
    bands = [spot.band for spot in first.spots]
    assert bands == [*[None] * 3, *[(n, 4) for n in range(4)] * 2, (0, 2), (1, 2), None]
    assert not any(spot.band for spot in second.spots)

    *_, last = share(fans(3, 5, 14), 3, COLUMN)
    opened = [spot.opened for spot in last.spots]
    assert opened[-1] == pytest.approx(last.spots[-1].along)
    assert [b - a for a, b in pairwise(opened)] == pytest.approx([COLUMN.legible] * 13)


def test_a_run_is_one_by_the_rules_of_its_game():
    cards = "KS QH JS", "KH QS JH"
    assert piles_of(position_of(BOX_FAN, *cards))["fan-1"].firm == 1
    assert piles_of(position_of(FAN, *cards))["fan-1"].firm == 3
