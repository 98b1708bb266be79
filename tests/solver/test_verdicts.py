"""The solver agrees with other solvers, and each win stands up to the engine."""

from collections import Counter
from functools import reduce
from random import Random

import pytest

from fan import BOX_FAN, FAN, deal, is_won, legal_moves, play
from fan.engine.variant import Building, Space
from fan.games import FREE_FAN, SHAMROCKS, VARIANTS
from fan.solver import cells, general, one_parent, room, solve, two_parents
from fan.solver.relaxation import Relaxation
from fan.solver.table import Table
from tests.solver import plain
from tests.solver.positions import (
    GAMES,
    RULE_SETS,
    delicate_cases,
    each_of,
    has_reference,
    hasty,
    last_deal,
    reference_deals,
    reference_positions,
    run,
    scattered,
    small,
    small_cases,
    unplayed_cases,
)

both_games = each_of([FAN, BOX_FAN])


def verdict_of(position, nodes=None):
    result = solve(position, nodes=nodes)
    if result.verdict == "won":
        assert is_won(reduce(play, result.moves, position)), position
    else:
        assert result.moves == ()
    return result.verdict


def assert_agrees(cases):
    for position, expected in cases:
        assert verdict_of(position) == expected, position


@each_of(RULE_SETS)
def test_the_plain_search_makes_the_moves_of_the_engine(variant):
    for seed in range(1, 40):
        for position in small(variant, seed), hasty(variant, seed):
            expected = {plain.snapshot(play(position, move)) for move in legal_moves(position)}
            found = [step[-1] for step in plain.steps(position.variant, *plain.snapshot(position))]
            assert set(found) == expected


@each_of(RULE_SETS)
def test_agrees_with_the_plain_search_on_small_positions(variant):
    counts = Counter(verdict for _, verdict in small_cases(variant))
    assert min(counts["won"], counts["lost"]) > counts.total() // 20
    assert_agrees(small_cases(variant))


@each_of([FAN, BOX_FAN, FREE_FAN])
def test_the_general_search_also_plays_the_games_that_have_their_own(variant):
    for position, verdict in small_cases(variant)[:500]:
        assert (run(general.search(position))[1] is None) == (verdict == "lost"), position


@pytest.mark.parametrize(("special", "game"), [(one_parent, FAN), (two_parents, BOX_FAN)])
def test_a_special_search_fits_only_the_rules_that_it_was_proved_for(special, game):
    assert special.fits(game)
    assert special.fits(game._replace(fan_count=7, aces_start_home=not game.aces_start_home))
    changes = [{name: 1} for name in ("cells", "fan_limit", "redeals", "draws")]
    changes += [{"space": space} for space in Space if space is not game.space]
    changes += [{"building": building} for building in Building if building is not game.building]
    assert not any(special.fits(game._replace(**change)) for change in changes)


def test_redeals_under_rules_that_no_search_fits_get_no_verdict():
    with pytest.raises(NotImplementedError, match="No search"):
        solve(deal(BOX_FAN._replace(key="redealt", redeals=1), 1))


@each_of([variant for variant in VARIANTS.values() if variant.redeals])
def test_best_play_is_short_while_a_redeal_is_left_and_lost_only_after(variant):
    verdicts = set()
    for number in range(1, 25):
        position = deal(variant, number)
        verdict, moves = solve(position)[:2]
        verdicts.add(verdict)
        assert is_won(reduce(play, moves, position)) == (verdict == "won")
        if verdict == "short":
            assert solve(last_deal(variant, number)).verdict == "lost"
    assert verdicts == {"won", "short"}


@both_games
def test_wins_every_position_made_by_playing_backwards(variant):
    assert_agrees(unplayed_cases(variant))


@each_of([FAN, BOX_FAN, FREE_FAN])
def test_wins_the_positions_that_hang_on_a_fine_point(variant):
    assert_agrees(delicate_cases(variant))


def test_agrees_with_the_reference_on_the_fan():
    assert_agrees(reference_deals(FAN) + reference_positions(FAN))


@each_of([game for game in GAMES if game != FAN and has_reference(game)])
def test_agrees_with_the_reference(variant):
    # The first cases are checked, and every lost deal. The benchmark checks all the rest.
    deals = reference_deals(variant)
    cases = reference_positions(variant)[:100] + deals[:25] + [d for d in deals if d[1] == "lost"]
    cases = [case for case in cases if case[1] != "unknown"]
    undecided = 0
    for position, expected in cases:
        verdict = verdict_of(position, nodes=3000)
        assert {verdict, expected} != {"won", "lost"}, position
        undecided += verdict == "unknown"
    assert undecided <= len(cases) // 8


@each_of([game for game in GAMES if game.cells or game.fan_limit])
def test_fresh_starts_change_no_verdict(variant, monkeypatch):
    monkeypatch.setattr(general, "_FIRST_BUDGET", 2)
    monkeypatch.setattr(cells, "_FIRST_DEAD_ENDS", 0.5)
    assert_agrees(small_cases(variant)[:500])


def test_one_cell_agrees_with_the_plain_search():
    positions = [small(FREE_FAN._replace(cells=1), seed) for seed in range(300)]
    assert cells.fits(positions[0].variant)
    assert_agrees((position, plain.plain_search(position, 10**6)[0]) for position in positions)


def test_a_want_of_room_is_found_only_in_lost_positions():
    cases = small_cases(SHAMROCKS) + reference_deals(SHAMROCKS)[:100]
    verdicts = Counter()
    for position, verdict in cases:
        places = room.Room(position)
        has_room = run(places.has_room())[1]
        assert run(places.leads_on(places.start))[1] == has_room, position
        verdicts[verdict] += not has_room
    assert not verdicts["won"]
    assert verdicts["lost"] > 100


def test_cores_change_no_verdict(monkeypatch):
    # Small positions are settled long before the search would look for a core.
    monkeypatch.setattr(two_parents, "_FIRST_DEAD_ENDS", 0.5)
    monkeypatch.setattr(two_parents, "_DIVES_BEFORE_CORES", 0)
    assert_agrees(small_cases(BOX_FAN)[:400] + unplayed_cases(BOX_FAN)[:40])


def test_no_relaxation_loses_a_position_that_can_be_won():
    random, losses_proved = Random(1), 0
    for position, expected in small_cases(BOX_FAN) + unplayed_cases(BOX_FAN):
        table = Table(position)
        strict = sum(group for group in two_parents.GROUPS if random.random() < 0.6)
        if run(two_parents.Diver(table).dive(Relaxation(table, strict), 200))[1] == "lost":
            assert expected == "lost", (position, strict)
            losses_proved += 1
    assert losses_proved > 400


@both_games
def test_a_verdict_agrees_with_those_one_move_on(variant):
    for seed in range(20):
        position = scattered(variant._replace(fan_count=12), seed, 30, 44)
        onward = {verdict_of(play(position, move)) for move in legal_moves(position)}
        assert verdict_of(position) == ("won" if "won" in onward else "lost"), position


@pytest.mark.parametrize("number", [101, 103, 134])
def test_a_king_that_declines_a_space_may_take_a_later_one(number):
    assert verdict_of(deal(FAN, number)) == "won"


@both_games
def test_settles_boards_of_any_shape(variant):
    for fan_count in 1, 2, 9, variant.fan_count:
        for seed in range(15):
            position = scattered(variant._replace(fan_count=fan_count), seed, 45, 52)
            assert verdict_of(position) != "unknown", position
