from datetime import timedelta

import pytest

from fan import FAN, legal_moves, parse_board
from fan.engine.cards import DECK
from fan.formats.links import board_code
from fan.saves.records import Help
from fan.session.statistics import Outcome, daily_streak
from tests.boards import position_of, winning_line
from tests.saves.device import advance, figures, win, winnable_deals


def test_a_game_counts_from_its_first_move_and_only_once(device, session):
    session.note_help()
    assert figures(session).played == 0
    advance(session, 3)
    session.undo()
    session.restart()
    session = device.tab()
    win(session)
    session.undo()
    session.redo()
    session.open(FAN, "2")
    win(session)
    assert (figures(session).played, figures(session).won) == (1, 1)


def test_a_game_left_ends_a_streak_but_one_on_the_table_does_not(session):
    first, second, third, fourth = winnable_deals(4)
    for code in (first, second):
        session.open(FAN, code)
        win(session)
    session.open(FAN, third)
    advance(session)
    assert (figures(session).streak, figures(session).win_rate) == (2, 1)
    session.open(FAN, fourth)
    assert (figures(session).streak, figures(session).best_streak) == (0, 2)


def test_a_deal_that_was_never_winnable_is_not_held_against_the_player(session):
    win(session)
    session.open(FAN, "1")
    session.play(legal_moves(session.position)[0])
    session.shelf.add_record("1", session.shelf.record("1")._replace(verdict="lost"))
    assert figures(session).history[-1].outcome is Outcome.IN_PROGRESS
    session.open(FAN, "5")
    result = figures(session)
    assert (result.played, result.unwinnable, result.streak, result.win_rate) == (1, 1, 1, 1)


def test_a_helped_win_is_told_apart_and_sets_no_record(session):
    session.note_help()
    win(session)
    result = figures(session)
    assert (result.won, result.helped, result.best_seconds, result.fewest_moves) == (
        1,
        1,
        None,
        None,
    )


def test_a_watched_solution_is_no_win_even_when_replayed(session):
    win(session, from_solution=True)
    session.open(FAN, "5")
    session.open(FAN, "2")
    win(session)
    assert [entry.outcome for entry in figures(session).history] == [Outcome.WATCHED]


@pytest.mark.parametrize("played_alone", [0, 1000])
def test_the_move_that_would_forfeit_the_win_is_known_beforehand(session, played_alone):
    """Either the watch grows long, or it reaches a certain win."""
    advance(session, played_alone)
    session.undo()
    line, warned = winning_line(FAN, 2), []
    session.store.write(session.shelf.record_key("2"), None)
    while session.round.help is not Help.WATCHED:
        warned.append(session.would_forfeit(line[len(session.round.game.moves)]))
        advance(session, from_solution=True)
    assert warned == [False] * (0 if played_alone else 10) + [True]
    session.restart()
    assert not session.would_forfeit(line[0])


def test_restart_resets_the_clock_when_every_move_is_undone(device, session):
    assert not session.can_restart
    advance(session)
    device.seconds += 5
    session.undo()
    assert session.can_restart
    session.restart()
    device.seconds += 5
    assert (session.milliseconds, session.can_restart) == (0, False)


def test_taking_over_from_the_solution_is_a_helped_win(session):
    advance(session, 2, from_solution=True)
    win(session)
    assert figures(session).helped == 1


def test_taking_over_after_a_long_watch_is_no_win(session):
    advance(session, 11, from_solution=True)
    win(session)
    assert figures(session).won == 0


def test_a_hint_before_the_first_move_is_not_forgotten(session):
    session.note_help()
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
    assert figures(session) == before


def test_a_board_made_by_hand_sets_no_record(session):
    ranked = sorted(DECK, reverse=True)
    fans = tuple(tuple(ranked[first : first + 3]) for first in range(0, 52, 3))
    session.open(FAN, board_code(session.position._replace(fans=fans)))
    assert (figures(session).won, figures(session).fewest_moves) == (1, None)


def test_a_pasted_deal_counts_but_a_half_played_position_does_not(session):
    session.open(FAN, board_code(position_of(FAN, "KH QH")))
    assert session.round.is_won  # by Auto complete
    assert figures(session).played == 0
    session.open(FAN, "2")
    session.open(FAN, board_code(parse_board(FAN, str(session.position))))
    session.play(legal_moves(session.position)[0])
    assert figures(session).played == 1


def test_the_clock_runs_from_the_first_move_while_the_page_shows(device, session):
    device.seconds += 100
    advance(session)
    device.seconds += 10
    session.set_visible(False)
    device.seconds += 100
    session.set_visible(True)
    device.seconds += 5
    win(session)
    device.seconds += 100
    assert session.milliseconds // 1000 == figures(session).best_seconds == 15


def test_restart_resets_the_clock_and_redo_brings_it_back(device, session):
    advance(session, 2)
    device.seconds += 60
    session.restart()
    device.seconds += 5
    assert session.milliseconds == 0
    session.redo()
    assert session.milliseconds // 1000 == 60


def streak(device, session):
    return daily_streak(session.shelf.records().values(), device.today)


def test_daily_wins_in_a_row_make_a_streak_that_a_late_win_does_not_mend(device, session):
    first, second, missed, last = winnable_deals(4)
    for code in (first, second):
        session.open(FAN, code, "daily", device.today)
        win(session)
        device.today += timedelta(1)
    assert streak(device, session) == 2
    device.today += timedelta(1)
    assert streak(device, session) == 0
    for code, day in ((last, device.today), (missed, device.today - timedelta(1))):
        session.open(FAN, code, "daily", day)
        win(session)
        assert session.shelf.record(code).day == day
    assert streak(device, session) == 1


def test_midnight_in_mid_game_keeps_the_day(device, session):
    day = device.today
    session.open(FAN, "2", "daily", day)
    advance(session, 3)
    device.today += timedelta(1)
    session = device.tab()
    win(session)
    assert (session.shelf.record("2").day, streak(device, session)) == (day, 1)


def test_a_journey_west_keeps_the_streak(device, session):
    session.open(FAN, "2", "daily", device.today)
    device.today -= timedelta(1)
    win(session)
    assert streak(device, session) == 1


def test_a_daily_board_finished_days_later_is_late(device, session):
    session.open(FAN, "2", "daily", device.today)
    device.today += timedelta(2)
    win(session)
    assert not session.shelf.record("2").on_time
