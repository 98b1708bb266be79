import json
import re

import pytest

from fan import FAN, LA_BELLE_LUCIE, THREE_SHUFFLES, VARIANTS, deal, parse_move, play, solve
from fan.cli import review
from fan.cli.searches import finish
from fan.coach.facts import Kind
from fan.coach.puzzles import find_puzzle
from fan.text.tutorial import rule_boards
from tests.boards import hasty_game, winning_line

NO_MISTAKE = {"mistake": None, "lesson": None, "better": None, "reason": None, "technique": None}
# The Queen has to leave the Jack for the King before the 10 may lie on either.
TRAP = b"Foundations: H-7 C-K D-K S-K\n8H JH\n9H TH\nQH\nKH"


def reach(position):
    """The cards that best play has home at the end of this deal; with no redeal, all or none."""
    result = solve(position)
    if not position.redeals:
        return 52 * (result.verdict == "won")
    moves = " ".join(map(str, result.moves)).partition("R")[0]
    return position.cards_home + moves.count("-F")


def test_a_mistake_has_its_number_its_lesson_and_a_better_move(fan):
    status, out, err = fan("review", "fan", "-", "TH-JH", "--json", stdin=TRAP)
    answer = json.loads(out)
    assert (status, err) == (0, "")
    assert "Jack of hearts" in answer.pop("reason")
    assert answer == {"mistake": 1, "lesson": "pinned", "better": "JH-QH", "technique": "pin"}


def test_the_terminal_marks_the_move_and_gives_the_same_lesson(fan):
    reason = json.loads(fan("review", "fan", "-", "TH-JH", "--json", stdin=TRAP).out)["reason"]
    out = fan("review", "fan", "-", "10♥-j♥", stdin=TRAP).out
    assert re.search(r"1\. TH-JH .* in fan 1  \? ", out)
    assert reason in " ".join(out.split())
    assert out.isascii()


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=str)
def test_a_sound_game_of_any_kind_is_listed_with_no_mistake(fan, variant):
    start = list(rule_boards(variant).values())[-1].start
    moves = solve(start).moves
    out = fan("review", variant.key, "-", *moves, stdin=str(start).encode()).out
    assert re.findall(r"(?m)^ *\d+\. (\S+)", out) == list(map(str, moves))
    assert out.endswith("Won, with no mistake.\n")


@pytest.mark.parametrize(
    ("variant", "kind"),
    [(FAN, "too-early"), (LA_BELLE_LUCIE, "early-redeal"), (THREE_SHUFFLES, "wasted-draw")],
    ids=str,
)
def test_a_build_a_redeal_and_a_draw_are_faulted_and_bettered(fan, variant, kind):
    before, trap = finish(find_puzzle(variant, 1, Kind(kind)))
    board = str(before).encode()
    answer = json.loads(fan("review", variant.key, "-", trap.move, "--json", stdin=board).out)
    assert (answer["mistake"], answer["lesson"]) == (1, kind)
    left = before.cards_home if str(trap.move) == "R" else reach(play(before, trap.move))
    assert left < reach(before) == reach(play(before, parse_move(answer["better"])))


def test_the_first_mistake_is_the_one_after_which_the_game_is_lost(fan):
    game = hasty_game(FAN, 2)
    answer = json.loads(fan("review", "fan", 2, *game.moves, "--json").out)
    assert answer["mistake"] == [reach(position) for position in game.positions].index(0) > 1


def test_a_win_and_a_deal_that_was_never_winnable_have_no_mistake(fan):
    line = winning_line(FAN, 2)
    assert json.loads(fan("review", "fan", 2, "--json", *line).out) == NO_MISTAKE
    assert "Won, with no mistake." in fan("review", "fan", 2, json.dumps([*map(str, line)])).out
    moves = hasty_game(FAN, 1).moves
    assert json.loads(fan("review", "fan", 1, *moves, "--json").out) == NO_MISTAKE
    assert "never winnable" in fan("review", "fan", 1, *moves).out


def test_each_deal_is_set_against_the_most_possible(fan):
    most = reach(deal(LA_BELLE_LUCIE, 2))
    out = fan("review", "la-belle-lucie", 2, "R").out
    assert re.search(rf"Round 1\D+0\D+{most}\D+\nRound 2", out)


def test_running_out_of_time_is_said(fan, monkeypatch):
    def endless(*arguments):
        while True:
            yield 1

    monkeypatch.setattr(review, "first_mistake", endless)
    status, out, err = fan("review", "fan", 2, "TH-JH", "--json", "--seconds", 0.01)
    assert (status, json.loads(out)) == (0, NO_MISTAKE)
    assert "ran out of time" in err


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ("AS-F AS-F", "Move 2, AS-F, is illegal. Cards stay on the foundations."),
        ("AS-F R", "Move 2, R, is illegal."),
        ("AS-F 7X-F", 'Move 2: "7X" is not a card.'),
        ("AS", 'Move 1: "AS" is not a move.'),
        ("AS-F " * 2001, "at most 2,000 moves"),
    ],
    ids=lambda text: text[:12],
)
def test_a_bad_move_is_named(fan, moves, message):
    status, out, err = fan("review", "fan", 2, *moves.split(), "--json")
    assert (status, out) == (2, "")
    assert message in err
