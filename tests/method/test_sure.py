"""Whatever the method calls sure is held against searches that share no code with it."""

from functools import cache

import pytest

import fan
from fan import method
from fan.engine import rules
from fan.engine.moves import REDEAL, Move
from fan.method import Key, rings, sure
from fan.method.sketch import Sketch
from fan.solver.redeals import ever_home, most_home
from tests.coach.tasks import finish
from tests.solver.plain import plain_search
from tests.solver.positions import RULE_SETS, each_of, hasty, small

WITH_REDEALS = [fan.LA_BELLE_LUCIE, fan.variant_named("la-belle-lucie,spaces=kings")]


@cache
def is_won(position):
    return plain_search(position, 10**6)[0] == "won"


def sure_moves(position):
    while advice := sure.sure_move(Sketch(position), set(Key)):
        yield position, advice
        position = rules.play(position, advice.move)


def losing_sure_moves(variant, seeds):
    """For each small position that has sure moves, whether making them all loses its win."""
    for start in (small(variant, seed) for seed in range(seeds)):
        if turns := list(sure_moves(start)):
            end = rules.play(turns[-1][0], turns[-1][1].move)
            yield not is_won(end) and is_won(start)


def ringed(variant, seeds):
    """Small positions after a move that is said to close a pin or a ring."""
    for start in (small(variant, seed) for seed in range(seeds)):
        for move in rules.legal_moves(start):
            if (objection := method.objection(start, move)) and objection.ring:
                yield rules.play(start, move)


@each_of(RULE_SETS)
def test_a_sure_move_never_costs_the_win(variant):
    losses = list(losing_sure_moves(variant, 100 if variant.draws else 500))
    assert len(losses) > 4
    assert not any(losses)


@pytest.mark.parametrize(
    ("variant", "rule", "unsound"),
    [
        (fan.FAN, "_stays", lambda sketch, parent: True),
        (fan.FAN, "_stays", lambda sketch, parent: not sketch.under(parent)),
        (fan.BOX_FAN, "wanted_by", lambda sketch, card: []),
        (fan.SHAMROCKS, "wanted_by", lambda sketch, card: []),
    ],
)
def test_those_positions_catch_an_unsound_rule(monkeypatch, variant, rule, unsound):
    monkeypatch.setattr(sure, rule, unsound)
    assert any(losing_sure_moves(variant, 500))


@each_of([fan.FAN, fan.BOX_FAN])
def test_a_pin_or_a_ring_always_loses(variant):
    positions = list(ringed(variant, 300))
    assert len(positions) > 20
    assert not any(map(is_won, positions))


@each_of([fan.FAN, fan.BOX_FAN, fan.CEILING_FAN])
def test_a_ring_on_a_full_table_loses_and_shuts_every_way_of_its_cards(variant):
    sizes = set()
    for position in (hasty(variant, number) for number in range(1, 120)):
        for move in rules.legal_moves(position):
            if not ((objection := method.objection(position, move)) and (ring := objection.ring)):
                continue
            sizes.add(len(ring.cards))
            assert fan.solve(rules.play(position, move)).verdict == "lost"
            assert all(wait.under in (None, *ring.cards) for wait in ring.waits)
            for card in ring.cards:
                home, *others = (wait for wait in ring.waits if wait.card == card)
                assert home.is_for_home and not variant.fills_space(card)
                assert tuple(wait.needs for wait in others) == variant.parents(card)
    assert {2, 3} < sizes <= set(range(1, rings.LARGEST_RING + 1))


@each_of(WITH_REDEALS)
def test_with_a_redeal_left_what_is_sure_holds_of_this_deal(variant):
    met = set()
    for number in range(1, 25):
        for position, advice in method.play(fan.deal(variant, number)):
            if not position.redeals:
                break
            met.add(advice.technique)
            if advice.move == REDEAL:
                assert finish(most_home(position)) == position.cards_home
            elif advice.technique is Key.FREE:
                after = rules.play(position, advice.move)
                assert finish(most_home(after)) == finish(most_home(position))
            elif advice.rival and advice.rival.ring:
                for move in advice.rival.moves:
                    assert isinstance(move, Move)
                    position = rules.play(position, move)
                assert advice.rival.ring.shut not in finish(ever_home(position))
    assert met >= {Key.REDEAL, Key.FREE, Key.RING}
