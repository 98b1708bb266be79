import subprocess
import sys

import pytest

import fan
from fan.coach import protocol
from fan.coach.protocol import Answered, Ask, Progress, decode, encode
from fan.games import VARIANTS
from tests.boards import hasty_game


def questions(variant):
    game = hasty_game(variant, 2, most_moves=6)
    start, position, turns = game.start, game.position, tuple(game.turns)
    return [
        protocol.BestPlay(position, 200),
        protocol.IsCircling(position),
        protocol.JudgeLine(start, turns, 200),
    ]


def same(one, other):
    """Equal, and of the same types all the way down, which named tuples do not check."""
    if isinstance(one, dict):
        return same(list(one.items()), list(other.items()))
    if isinstance(one, tuple | list) and not all(map(same, one, other)):
        return False
    return one == other and type(one) is type(other)


def check_round_trips(question):
    ask = Ask(1, question, 0)
    assert same(decode(encode(ask)), ask)
    work, parts = question.work(), []
    try:
        while True:
            parts.append(next(work))
    except StopIteration as finished:
        reports = Progress(1, 0, parts), Answered(1, finished.value)
    assert all(same(decode(encode(report)), report) for report in reports)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_the_positions_and_facts_of_every_game_arrive_as_they_were_sent(variant):
    for question in questions(variant):
        check_round_trips(question)


def test_every_question_can_be_asked_and_answered():
    game = hasty_game(fan.FAN, 2)
    start, line = game.start, fan.solve(game.start).moves
    asked = [
        protocol.Solve(start),
        protocol.JudgeDeals(fan.deal(fan.TREFOIL, 1), ()),
        protocol.Grade(start),
        protocol.BestScore(fan.deal(fan.TREFOIL, 1)),
        protocol.FindDeal(fan.FAN, "easy", 1),
        protocol.FindTrap(start, line),
        protocol.JudgeMove(start, line[0]),
        protocol.JudgeOptions(start),
        protocol.FindMistake(start, tuple(game.turns)),
        protocol.FindReason(game.position),
        protocol.FindPuzzle(fan.FAN, 1),
        protocol.PuzzleAt(start),
    ]
    for question in asked:
        check_round_trips(question)
    declared = {kind for kind in vars(protocol).values() if hasattr(kind, "work")}
    assert declared - {protocol.Question} == set(map(type, asked + questions(fan.FAN)))


def test_the_page_can_ask_and_word_the_answers_without_loading_a_search():
    modules = (
        f"modes.{name}"
        for name in ("stack", "hints", "lesson", "ending", "puzzle", "drill", "course")
    )
    script = f"import sys, {', '.join(f'fan.{name}' for name in modules)}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "fan.coach.facts" in loaded
    assert "fan.solver" not in loaded
