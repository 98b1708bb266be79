import fan
from fan.coach.report import Judged
from fan.coach.tries import review_tries
from fan.games import FAN, LA_BELLE_LUCIE
from fan.text.review import summary_words
from tests.boards import hasty_game, winning_line
from tests.coach.tasks import finish

START = fan.deal(FAN, 2)
WIN = tuple((move,) for move in winning_line(FAN, 2))


def losing_turn():
    position = fan.play(START, WIN[0][0])
    moves = fan.legal_moves(position)
    return (next(m for m in moves if fan.solve(fan.play(position, m)).verdict == "lost"),)


def test_a_straight_win_is_flawless():
    report = finish(review_tries(START, WIN, [WIN], 1000))
    assert report.is_flawless
    assert [move.path(WIN) for move in report.moves] == [WIN[: n + 1] for n in range(len(WIN))]


def test_a_decision_that_the_coach_showed_is_not_the_players_find():
    report = finish(review_tries(START, WIN, [], 1000))
    first, *others = (move.at for move in report.moves if move.step.mattered)
    assert (report.given_away(()), report.given_away({first})) == (0, 1)
    words = summary_words(report.steps, report.given_away(range(len(WIN))))
    assert words == f"{1 + len(others)} moves mattered; you found 0."


def test_a_review_says_whether_a_longer_search_could_tell_more():
    game = hasty_game(fan.BOX_FAN, 6)
    quick, deep = (finish(review_tries(game.start, game.turns, [], n)) for n in (40, 5000))
    assert (quick.is_decided, quick.is_flawless, deep.is_decided) == (False, False, True)


def test_a_mistake_that_was_taken_back_is_kept_once():
    lost = (WIN[0], losing_turn())
    report = finish(review_tries(START, WIN, [lost, WIN[:5], lost], 1000))
    [mistake] = [move for move in report.moves if move.step.is_mistake]
    assert (mistake.at, mistake.path(WIN)) == (1, lost)
    assert mistake.step.lesson.move == lost[1][0]
    assert not report.is_flawless


def test_a_mistake_is_found_deep_in_a_try_and_each_move_is_sent_ahead():
    lost = (WIN[0], losing_turn())
    sent = [part for part in review_tries(START, (), [lost], 1000) if isinstance(part, Judged)]
    assert [(part.at, part.detour) for part in sent] == [(0, lost)]


def test_a_game_with_redeals_has_a_result_for_each_deal():
    game = hasty_game(LA_BELLE_LUCIE, 1)
    report = finish(review_tries(game.start, game.turns, [], 1000))
    assert len(report.deals) == 3
    assert report.deals[-1].reached == game.position.cards_home
