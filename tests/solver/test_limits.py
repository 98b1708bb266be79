"""Limits, pausing and cancelling."""

import gc
import inspect
import sys
import tracemalloc
from itertools import count

import pytest

import fan.solver
from fan import BOX_FAN, FAN, Position, deal
from fan.engine.position import unused_reserve
from fan.games import SHAMROCKS, THREE_SHUFFLES, VARIANTS
from fan.solver import search, searches, solve
from tests.solver.positions import each_of, run

# Takes over a thousand nodes, so that cores are searched too.
HARD = deal(BOX_FAN, 5807)
# Long enough for the general search to make a fresh start.
LONG = deal(SHAMROCKS, 5)


def outcome(result):
    return result.verdict, result.moves, result.nodes


@each_of([FAN, BOX_FAN, SHAMROCKS, THREE_SHUFFLES])
def test_the_node_limit_is_exact_and_never_means_lost(variant):
    position = deal(variant, 2)
    whole = solve(position)
    assert whole.verdict != "unknown"
    assert outcome(solve(position, nodes=whole.nodes)) == outcome(whole)
    assert outcome(solve(position, nodes=1e5)) == outcome(whole)
    for limit in 0, 1, whole.nodes - 1:
        assert outcome(solve(position, nodes=limit)) == ("unknown", (), limit)


def test_slices_are_small_and_add_up():
    slices, result = run(search(HARD))
    assert result.nodes > 1000
    assert max(slices) <= 64
    assert 0 <= result.nodes - sum(slices) <= 64


def test_searches_can_take_turns():
    first, second = search(HARD), search(HARD)
    for _ in range(20):
        next(first), next(second), solve(deal(BOX_FAN, 1), nodes=20)
    assert outcome(run(first)[1]) == outcome(run(second)[1]) == outcome(solve(HARD))


def test_time_paused_is_not_counted(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(fan.solver, "perf_counter", lambda: clock[0])
    task = search(HARD, nodes=200)
    next(task)
    clock[0] += 60
    assert run(task)[1].seconds == 0


def test_running_out_of_time_is_unknown(monkeypatch):
    monkeypatch.setattr(fan.solver, "perf_counter", count().__next__)
    result = solve(HARD, seconds=10)
    assert result.verdict == "unknown"
    assert 0 < result.nodes < 500


def test_the_memory_bound_overrides_any_limit(monkeypatch):
    monkeypatch.setattr(searches, "MOST_NODES", 100)
    monkeypatch.setattr(fan.solver, "MOST_NODES", 100)
    assert solve(HARD).reached_bound
    assert not solve(HARD, nodes=99).reached_bound
    assert not solve(deal(FAN, 2)).reached_bound
    assert outcome(solve(HARD)) == outcome(solve(HARD, nodes=10**9)) == ("unknown", (), 100)


@pytest.mark.parametrize("position", [HARD, LONG], ids=["two parents", "general"])
def test_cancelling_frees_the_memory_at_once(position):
    gc.disable()
    tracemalloc.start()
    try:
        task = search(position)
        for _ in range(40 if position == HARD else 100):
            next(task)
        held = tracemalloc.get_traced_memory()[0]
        task.close()
        assert tracemalloc.get_traced_memory()[0] < held / 5
    finally:
        tracemalloc.stop()
        gc.enable()


def test_the_stack_stays_shallow():
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(len(inspect.stack(0)) + 30)
    try:
        verdicts = [solve(position).verdict for position in (deal(FAN, 2), HARD)]
    finally:
        sys.setrecursionlimit(limit)
    assert verdicts == ["won", "won"]


@pytest.mark.parametrize("limits", [{"nodes": -1}, {"seconds": -1}, {"seconds": float("nan")}])
def test_a_senseless_limit_is_refused(limits):
    with pytest.raises(ValueError, match="limit must be zero"):
        solve(HARD, **limits)


@each_of(VARIANTS.values())
def test_a_finished_game_is_won_in_no_moves(variant):
    result = solve(Position(variant, ((),) * variant.fan_count, (13,) * 4, unused_reserve(variant)))
    assert (result.verdict, result.moves) == ("won", ())
