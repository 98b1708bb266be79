"""The clock, the tries and the help of a round, over a reload. tests/modes plays through them."""

import pytest

from fan import FAN
from fan.saves.records import Help, Standing
from tests.boards import winning_line
from tests.saves.device import advance, figures, go_back, lines_of, stray, watch, win

LINE = winning_line(FAN, 2)


def restart(session):
    session.round.restart()
    session.save()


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
    assert session.round.milliseconds // 1000 == figures(session).best_seconds == 20


def test_a_restart_can_be_taken_back_with_its_time_even_after_a_reload(device, session):
    advance(session, 5)
    go_back(session)
    device.seconds += 60
    restart(session)
    device.seconds += 5
    round_ = device.tab().round
    assert (round_.milliseconds, round_.can_undo_restart, round_.can_restart) == (0, True, False)
    round_.undo_restart()
    assert (round_.node.depth, round_.milliseconds // 1000) == (4, 60)
    assert not round_.can_undo_restart


def test_a_move_after_a_restart_begins_a_new_try(device, session):
    advance(session)
    device.seconds += 60
    go_back(session)
    assert session.round.can_restart
    restart(session)
    advance(session)
    assert (session.round.milliseconds // 1000, session.round.can_undo_restart) == (0, False)


@pytest.mark.parametrize("take_back", [go_back, restart])
def test_a_win_that_is_merely_taken_back_is_not_called_unfinished(device, session, take_back):
    win(session)
    take_back(session)
    assert device.tab().open(FAN, "5") is None
    assert session.shelf.record("2").standing is Standing.FINISHED


def test_an_unfinished_replay_is_kept_beside_the_win(session):
    win(session)
    won = session.round.node.moves
    session.open(FAN, "2")
    advance(session, 2)
    assert session.open(FAN, "5").code == "2"
    assert figures(session).unfinished == ["2"]
    assert won in lines_of(session.saved_round(FAN, "2"))


def test_every_try_is_kept(device, session):
    tries = set()
    for _ in range(20):
        advance(session)
        go_back(session)
        stray(session)
        tries.add(session.round.node.moves)
        go_back(session)
        advance(session)
    assert len(tries) == 20
    assert lines_of(device.tab().round) >= tries


def test_a_known_loss_survives_a_reload_until_a_move_is_taken_back(device, session):
    advance(session, 3)
    session.round.is_lost = True
    session.save()
    session = device.tab()
    assert session.round.is_lost
    go_back(session)
    assert not device.tab().round.is_lost


@pytest.mark.parametrize("played_alone", [0, 1000])
def test_the_move_that_would_forfeit_the_win_is_known_beforehand(session, played_alone):
    """Either the watch grows long, or it reaches a certain win."""
    if played_alone:
        win(session)
        go_back(session)
    round_, warned = session.round, []
    while round_.help is not Help.WATCHED:
        warned.append(round_.is_given_away_at(round_.node.after((LINE[round_.node.move_count],))))
        watch(session)
    assert warned == [False] * (0 if played_alone else 10) + [True]
