import json
from pathlib import Path
from random import Random

import pytest

from fan import BOX_FAN, FAN, deal, is_won, legal_moves, parse_board, play
from fan.coach.difficulty import _TO_HOME, _TO_SPACE, GRADES, TRIES, has_grade, play_by_thumb
from fan.engine.cards import DECK
from fan.engine.moves import HOME, EmptyFan, Move
from tests.coach.tasks import finish

CASES = Path(__file__).parents[1] / "cases"
both_games = pytest.mark.parametrize("variant", [FAN, BOX_FAN], ids=str)


def as_move(step):
    card, to = step
    return Move(DECK[card], HOME if to == _TO_HOME else EmptyFan() if to == _TO_SPACE else DECK[to])


def wins(position):
    random = Random(0).random
    return sum(play_by_thumb(position, random)[0] for _ in range(TRIES))


def is_shuffle_between_parents(position, move):
    fan = position.fans[position.fan_of(move.card)]
    parents = position.variant.parents(move.card)
    return move.to in parents and len(fan) > 1 and fan[-2] in parents


@both_games
def test_the_fast_model_plays_by_the_engines_rules(variant):
    lines = (CASES / f"{variant.key}-positions.jsonl").read_text().splitlines()[:60]
    starts = [parse_board(variant, json.loads(line)["board"]) for line in lines]
    starts += [deal(variant, number) for number in range(1, 101)]
    outcomes = set()
    for position in starts:
        won, steps = play_by_thumb(position, Random(1).random)
        for move in map(as_move, steps):
            if move.to != HOME:
                assert all(other.to != HOME for other in legal_moves(position))
            position = play(position, move)
        assert won == is_won(position)
        assert all(is_shuffle_between_parents(position, move) for move in legal_moves(position))
        outcomes.add(won)
    assert outcomes == {True, False}


@both_games
def test_stopping_early_gives_the_grade_of_all_the_tries(variant):
    seen = set()
    for number in range(1, 41):
        position = deal(variant, number)
        count = wins(position)
        for grade, band in GRADES.items():
            assert finish(has_grade(position, grade)) == (count in band)
        seen |= {grade for grade, band in GRADES.items() if count in band}
    assert seen == set(GRADES)


@pytest.mark.parametrize(
    ("variant", "counts"),
    [
        (FAN, [0, 10, 37, 0, 0, 0, 0, 0, 0, 8, 34, 0]),
        (BOX_FAN, [2, 24, 26, 18, 0, 0, 0, 0, 0, 0, 7, 0]),
    ],
    ids=["fan", "box-fan"],
)
def test_the_measure_does_not_drift(variant, counts):
    assert [wins(deal(variant, number)) for number in range(1, 13)] == counts
