"""Playing, taking back, the clock, and what the coach leaves with a round."""

import pytest

from fan import BOX_FAN, FAN, legal_moves
from fan.engine.rules import RefusedError
from fan.saves.rounds import MOST_ABANDONED
from fan.session.session import Event
from tests.boards import position_of, winning_line
from tests.saves.device import advance, figures, stray, win

LINE = winning_line(FAN, 2)


def test_a_turn_of_several_moves_is_played_whole_or_not_at_all(session):
    with pytest.raises(RefusedError):
        session.play_turn([LINE[0], LINE[0]])
    assert not session.round.is_begun
    session.play_turn(LINE[:3])
    assert len(session.round.game.moves) == 3
    session.undo()
    assert not session.can_undo


def test_the_clock_runs_from_the_first_move_while_the_table_can_be_seen(device, session):
    device.seconds += 100
    advance(session)
    for show in (session.set_visible, lambda shown: session.set_covered(not shown)):
        device.seconds += 10
        show(False)
        device.seconds += 100
        show(True)
    win(session)
    device.seconds += 100
    assert session.milliseconds // 1000 == figures(session).best_seconds == 20


def test_the_time_played_is_saved_when_a_dialog_opens(device, session):
    advance(session)
    device.seconds += 10
    session.set_covered(True)
    assert device.tab().milliseconds // 1000 == 10


@pytest.mark.parametrize(("way_back", "turns"), [("undo", 4), ("redo", 1)])
def test_a_restart_can_be_taken_back_with_its_time_even_after_a_reload(
    device, session, way_back, turns
):
    advance(session, 5)
    session.undo()
    device.seconds += 60
    session.restart()
    device.seconds += 5
    session = device.tab()
    assert (session.milliseconds, session.can_undo, session.can_restart) == (0, True, False)
    getattr(session, way_back)()
    assert (len(session.round.game.turns), session.milliseconds // 1000) == (turns, 60)
    assert not session.round.can_undo_restart


def test_a_move_after_a_restart_begins_a_new_try(device, session):
    advance(session)
    device.seconds += 60
    session.undo()
    assert session.can_restart
    session.restart()
    advance(session)
    assert (session.milliseconds // 1000, session.round.can_undo_restart) == (0, False)


@pytest.mark.parametrize("after_the_win", ["undo", "restart"])
def test_a_win_that_is_merely_taken_back_is_not_called_unfinished(device, session, after_the_win):
    win(session)
    getattr(session, after_the_win)()
    assert device.tab().open(FAN, "5") is None
    assert session.shelf.order() == ["5"]


def test_an_unfinished_replay_is_kept(session):
    win(session)
    session.open(FAN, "2")
    advance(session, 2)
    assert session.open(FAN, "5").code == "2"
    assert session.shelf.round("2").is_in_progress


def test_a_line_that_was_taken_back_can_be_reviewed_and_returned_to(device, session):
    advance(session, 4)
    first = session.round.game.turns
    session.undo()
    advance(session)
    assert session.round.abandoned == []
    session.go_to(1)
    stray(session)
    second = session.round.game.turns
    session = device.tab()
    assert session.round.abandoned == [first]
    session.go_along(first[:3])
    assert session.round.game.turns == first[:3]
    assert session.round.abandoned == [first, second]


def test_only_the_latest_abandoned_lines_are_kept(session):
    for turns in range(1, MOST_ABANDONED + 6):
        session.go_along([(move,) for move in LINE[:turns]])
        session.play(next(move for move in legal_moves(session.position) if move != LINE[turns]))
    assert len(session.round.abandoned) == MOST_ABANDONED


def test_the_coachs_line_and_its_verdict_survive_a_reload(device, session):
    advance(session, 3)
    session.keep_line(LINE[3:])
    session.note_lost()
    session = device.tab()
    assert (session.round.line, session.round.is_lost) == (list(LINE), True)
    session.undo()
    assert not session.round.is_lost


def test_an_exercise_is_played_but_leaves_no_trace(device, session):
    advance(session, 2)
    game, events = session.position, []
    session.on_change = lambda change: events.append(change.event)
    session.open_exercise(board := position_of(BOX_FAN, "KH QH"))
    stored = dict(device.stored)
    assert (session.position, session.round.is_exercise) == (board, True)
    assert session.variant == session.shelf.variant == FAN
    session.note_help()
    session.play(legal_moves(board)[0])
    assert session.round.is_won
    device.seconds += 100
    session.leave_exercise()
    assert (session.position, session.milliseconds // 1000, device.stored) == (game, 0, stored)
    assert events == [Event.OPENED, Event.PLAYED, Event.OPENED]


def test_opening_a_deal_leaves_an_exercise_and_keeps_the_game_under_it(session):
    advance(session)
    session.open_exercise(position_of(FAN, "QH KH"))
    assert session.open(FAN, "5").code == "2"
    assert not session.round.is_exercise


def test_the_turns_at_which_the_coach_showed_the_move_are_kept(device, session):
    session.play(LINE[0])
    session.note_shown()
    assert device.tab().round.shown == {1}
    session.play(LINE[1])
    session.play(LINE[2])
    session.play(LINE[3], from_solution=True)
    assert device.tab().round.shown == {1, 3}
