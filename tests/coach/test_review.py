import pytest

import fan
from fan import BOX_FAN, FAN, LA_BELLE_LUCIE, THREE_SHUFFLES
from fan.coach.facts import Blame, Step
from fan.coach.free import is_free
from fan.coach.review import deal_results, first_mistake, options, review
from fan.engine.moves import REDEAL
from fan.text.review import blame_words, step_words, summary_words
from tests.boards import winning_line
from tests.coach.checker import left_by, reach
from tests.coach.hasty import hasty_game
from tests.coach.tasks import finish
from tests.coach.test_lessons import PINNING


@pytest.mark.parametrize("variant", [FAN, LA_BELLE_LUCIE, THREE_SHUFFLES])
def test_a_review_agrees_with_a_search_of_every_position(variant):
    blamed = 0
    for number in range(1, 7):
        game = hasty_game(variant, number)
        steps = finish(review(game.start, game.turns))
        played = list(zip(game.positions, game.moves, strict=False))
        assert [step[:2] for step in steps] == [(reach(p), left_by(p, m)) for p, m in played]
        for (position, move), step in zip(played, steps, strict=True):
            if step.mattered:
                assert not is_free(position, move)
                assert any(left_by(position, m) < step.most for m in fan.legal_moves(position))
        wrong = [index for index, step in enumerate(steps) if step.is_mistake]
        blame = finish(first_mistake(game.start, game.turns))
        assert ([blame.at] if blame and blame.lesson else []) == wrong[:1]
        blamed += bool(wrong)
    assert blamed >= 3


def test_a_review_fills_in_as_it_goes_and_a_won_game_needs_no_search_to_be_right():
    turns = [(move,) for move in winning_line(BOX_FAN, 2)]
    steps = [part[1] for part in review(fan.deal(BOX_FAN, 2), turns, 0) if isinstance(part, tuple)]
    assert [step[:2] for step in steps] == [(52, 52)] * len(turns)
    assert finish(first_mistake(fan.deal(BOX_FAN, 2), turns, 0)) is None


def test_every_move_says_whether_it_keeps_the_win():
    steps = finish(options(PINNING))
    words = {str(move): step_words(PINNING, step) for move, step, _line in steps}
    assert words == {"JD-QD": "Keeps the win", "TD-JD": "Loses", "QD-KD": "Keeps the win"}
    assert summary_words([Step(52, 52, True), Step(52, 52), Step(52, 0, True)]) == (
        "2 moves mattered; you found 1."
    )


def test_a_deal_that_was_never_winnable_blames_no_move():
    game = hasty_game(FAN, 1)
    blame = finish(first_mistake(game.start, game.turns))
    assert (blame.at, blame.lesson) == (0, None)
    assert blame.reason.card
    assert blame_words(game.turns, blame) == "This deal was never winnable."


def test_an_undecided_move_is_never_blamed():
    game = hasty_game(BOX_FAN, 1)
    blame = finish(first_mistake(game.start, game.turns, nodes=20))
    assert (blame.lesson, blame.reason, blame.was_winnable) == (None, None, False)
    assert "undecided" in blame_words(game.turns, blame)
    assert blame_words(game.turns, Blame(1, lost_by=4)).startswith("One of moves 2 to 4")


def test_each_deal_is_set_against_the_most_that_it_allowed():
    start = fan.deal(LA_BELLE_LUCIE, 1)
    second = fan.play(start, REDEAL)
    assert finish(deal_results(start, [(REDEAL,)])) == [(0, reach(start)), (0, reach(second))]
