from random import Random

import pytest

from fan import FAN, deal, legal_moves, parse_board
from fan.engine.cards import DECK
from fan.formats.codec import board_code
from fan.saves.records import Help, Record
from fan.saves.totals import Totals, in_order
from fan.session.statistics import Outcome, commonest_lesson
from tests.boards import position_of
from tests.saves.device import (
    advance,
    begin,
    dead_end,
    figures,
    go_back,
    mistakes,
    play,
    watch,
    win,
    winnable_deals,
)


def test_a_game_counts_from_its_first_move_and_only_once(device, session):
    session.round.note_help()
    assert figures(session).played == 0
    advance(session, 3)
    go_back(session)
    session.round.restart()
    session = device.tab()
    win(session)
    go_back(session)
    advance(session)
    session.open(FAN, "2")
    win(session)
    assert (figures(session).played, figures(session).won) == (1, 1)


def test_a_game_left_ends_a_run_of_wins_but_one_on_the_table_does_not(session):
    first, second, third, fourth = winnable_deals(4)
    for code in (first, second):
        session.open(FAN, code)
        win(session)
    session.open(FAN, third)
    advance(session)
    assert (figures(session).in_a_row, figures(session).win_rate) == (2, 1)
    session.open(FAN, fourth)
    assert (figures(session).in_a_row, figures(session).most_in_a_row) == (0, 2)


def test_a_deal_that_was_never_winnable_is_not_held_against_the_player(session):
    win(session)
    session.open(FAN, "1")
    play(session, legal_moves(deal(FAN, 1))[0])
    session.shelf.add_record("1", session.shelf.record("1")._replace(verdict="lost"))
    assert figures(session).history[-1].outcome is Outcome.IN_PROGRESS
    session.open(FAN, "5")
    result = figures(session)
    assert (result.played, result.unwinnable, result.in_a_row, result.win_rate) == (1, 1, 1, 1)


def test_a_helped_win_is_told_apart_and_sets_no_record(session):
    session.round.note_help()
    win(session)
    result = figures(session)
    assert (result.won, result.helped, result.best_seconds, result.fewest_moves) == (
        1,
        1,
        None,
        None,
    )


def test_a_watched_solution_is_no_win_even_when_replayed(session):
    watch(session, 500)
    session.open(FAN, "5")
    session.open(FAN, "2")
    win(session)
    assert [entry.outcome for entry in figures(session).history] == [Outcome.WATCHED]


def test_taking_over_from_the_solution_is_a_helped_win(session):
    watch(session, 2)
    win(session)
    assert figures(session).helped == 1


def test_taking_over_after_a_long_watch_is_no_win(session):
    watch(session, 11)
    win(session)
    assert figures(session).won == 0


def test_a_hint_before_the_first_move_is_not_forgotten(session):
    session.round.note_help()
    session.open(FAN, "5")
    session.open(FAN, "2")
    win(session)
    assert figures(session).helped == 1


def test_going_back_to_a_lost_game_changes_no_figure(session):
    advance(session)
    session.open(FAN, winnable_deals(1)[0])
    win(session)
    before = figures(session)
    session.open(FAN, "2")
    assert figures(session)._replace(history=[]) == before._replace(history=[])


def test_a_board_made_by_hand_is_listed_but_sets_no_record(session):
    ranked = sorted(DECK, reverse=True)
    fans = tuple(tuple(ranked[first : first + 3]) for first in range(0, 52, 3))
    for board in (deal(FAN, 2)._replace(fans=fans), position_of(FAN, "KH QH")):
        session.open(FAN, board_code(board))
        play(session, legal_moves(board)[0])
        assert session.round.is_won
    result = figures(session)
    assert (len(result.history), result.played, result.fewest_moves) == (2, 0, None)


def test_a_pasted_deal_counts(session):
    begin(session, board_code(parse_board(FAN, str(deal(FAN, 2)))), variant=FAN)
    assert figures(session).played == 1


@pytest.mark.parametrize("outcome", [Outcome.DEAD_END, Outcome.GIVEN_UP])
def test_a_lost_game_is_not_unfinished_and_only_a_win_undoes_its_loss(session, outcome):
    play(session, *dead_end()[: None if outcome is Outcome.DEAD_END else 5])
    session.round.is_lost = True
    session.open(FAN, "3")
    win(session)
    result = figures(session)
    assert (result.history[0].outcome, result.unfinished, result.win_rate) == (outcome, [], 0.5)
    session.open(FAN, "2")
    assert figures(session).win_rate == 0.5
    go_back(session, session.round.node.depth)
    assert figures(session).win_rate == 0.5
    win(session)
    assert figures(session).win_rate == 1


def test_a_removed_game_counts_no_more(session):
    win(session)
    begin(session, *range(3, 80), variant=FAN)
    for code in ("2", "40", "79"):
        session.remove_game(FAN, code)
    assert (figures(session).played, figures(session).won) == (75, 0)
    assert not session.round.is_begun


def test_games_begun_with_the_clock_a_year_ahead_hold_up_no_run_of_wins(device, session):
    device.seconds += (year := 365 * 86_400)
    begin(session, 201, 202, variant=FAN)
    session.open(FAN, "2")
    device.seconds -= year
    for wins, code in enumerate(winnable_deals(2), 1):
        session.open(FAN, code)
        win(session)
        assert figures(device.tab()).in_a_row == wins


def test_a_win_joins_the_run_when_it_is_won(session):
    advance(session)
    session.open(FAN, "3")
    advance(session)
    session.open(FAN, "2")
    win(session)
    assert figures(session).in_a_row == session.summary(FAN).in_a_row == 1
    session.open(FAN, "3")
    win(session)
    assert figures(session).in_a_row == session.summary(FAN).in_a_row == 2


AIDS = {
    "undo": lambda round_: round_.go_to(round_.node.before),
    "restart": lambda round_: round_.restart(),
    "help": lambda round_: round_.note_help(),
}


@pytest.mark.parametrize("aid", [None, *AIDS])
def test_a_first_try_has_no_undo_restart_or_help(device, session, aid):
    advance(session, 2)
    if aid:
        AIDS[aid](session.round)
        session.save()
    win(session := device.tab())
    assert (figures(session).won, figures(session).first_try) == (1, 0 if aid else 1)


def test_results_are_told_apart_by_grade(session):
    for code, grade in zip(winnable_deals(4), ("hard", "easy", "hard", "any"), strict=True):
        session.open(FAN, code, grade)
        advance(session, 500 if session.shelf.records() else 1)
    assert figures(session).by_grade == {"easy": (1, 1), "hard": (1, 2)}


def test_the_commonest_lesson_is_one_that_is_known_and_the_latest_of_equals(session):
    assert commonest_lesson(session.shelf, "abc") is None
    made = zip(mistakes(FAN, range(1, 9)), "abbacxxx", strict=True)
    session.shelf.add_mistakes(mistake._replace(lesson=lesson) for mistake, lesson in made)
    assert commonest_lesson(session.shelf, "abc") == "a"


@pytest.mark.parametrize("seed", range(4))
def test_the_running_totals_agree_with_the_full_account(session, seed):
    random, shelf = Random(seed), session.shelf
    for now in range(200):
        code = str(random.randint(1, 10 + 80 * seed))
        won, verdict = random.choice([(True, "won"), (False, ""), (False, ""), (False, "lost")])
        help_taken = Help(random.choice([0, 0, 0, 1, 1 if won else 2]))
        shelf.add_record(code, Record(now, won, help_taken, random.randrange(999), 0, verdict))
        if random.random() < 0.1:
            shelf.remove(random.choice(sorted(shelf.records())))
        assert vars(shelf.totals()) == vars(Totals().plus(in_order(shelf.records())))
