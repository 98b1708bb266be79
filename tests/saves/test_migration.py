"""What versions 1 and 2 stored, and exported, opens whole. Their test files never change."""

import json
import time
from itertools import count

import pytest

from fan import BOX_FAN, FAN, solve
from fan.saves.records import Standing
from fan.saves.store import PREFIX, Notice
from fan.session.statistics import Outcome
from tests.saves.device import (
    BACKUP_1,
    BACKUP_2,
    STORAGE_1,
    STORAGE_2,
    Device,
    advance,
    bring_in,
    dead_end,
    figures,
    holdings,
    lines_of,
    play,
    played_on_in_version_2,
    settle,
    sign_in,
)

ZOE_1, ZOE_2 = PREFIX + "of:d11185261f:", "of:ca06c35399:"


def from_storage(storage, _backup):
    (device := Device(storage)).tab()
    return device


def from_backup(_storage, backup):
    bring_in((device := Device()).tab(), backup)
    return device


both = pytest.mark.parametrize("upgraded", [from_storage, from_backup])


def old_games(device):
    return {key for key in device.notepad if ":round:" in key or ":record:" in key}


@both
def test_version_1_opens_whole(upgraded):
    session = (device := upgraded(STORAGE_1, BACKUP_1)).tab()
    assert (session.players.name, session.variant) == ("Zoë <b>", BOX_FAN)
    assert list(session.players.names().values()) == ["Bo", "Zoë <b>"]
    round_ = session.round
    assert (round_.code, round_.node.depth, round_.cursor.end.depth) == ("617", 4, 5)
    assert round(round_.milliseconds / 1000) == 42
    session.switch_game(FAN)
    result = figures(session)
    assert (result.played, result.won, result.helped, result.best_seconds) == (3, 2, 1, 95)
    assert session.summary(FAN)[-2:] == (1, True)
    assert len(holdings(session)) == 8
    assert (session.store.notices, old_games(device)) == ([], set())


@both
def test_version_2_opens_whole(upgraded):
    """The figures are those that version 2 itself shows for these files."""
    session = (device := upgraded(STORAGE_2, BACKUP_2)).tab()
    assert (session.players.name, session.variant, session.round.code) == (
        "Zoë <b>",
        BOX_FAN,
        "617",
    )
    assert (session.settings.sounds, session.settings.shuffle) == (True, "hard")
    round_ = session.round
    old = json.loads(STORAGE_2[f"{PREFIX}{ZOE_2}box-fan:round:617"])
    assert (round_.node.depth, round_.cursor.end.depth, round_.line) == (5, 6, old["line"])
    assert [node.depth for node in round_.node.path if node.was_shown] == [2]
    lines = {",".join(map(str, moves)) + "," for moves in lines_of(round_)}
    assert len(old["abandoned"]) == 3
    assert lines >= set(old["abandoned"])

    session.switch_game(FAN)
    result = figures(session)
    assert (result.played, result.won, result.helped, result.first_try) == (6, 3, 1, 2)
    assert (result.in_a_row, result.most_in_a_row) == (1, 2)
    assert (result.best_seconds, result.fewest_moves) == (70, 64)
    assert result.by_grade == {"easy": (3, 3), "medium": (0, 1), "hard": (0, 1)}
    assert session.summary(FAN)[-2:] == (1, True)
    outcomes = {entry.code: entry.outcome for entry in result.history}
    assert (outcomes["2"], outcomes["4"]) == (Outcome.DEAD_END, Outcome.GIVEN_UP)
    assert [code[:4] for code in result.unfinished] == ["6", "000A"]
    assert [mistake.is_solved for mistake in session.shelf.mistakes()] == [True, False]
    assert session.round.is_won
    session.open(FAN, "6")
    session.round.undo_restart()
    assert (session.round.node.depth, session.round.milliseconds // 1000) == (4, 30)

    held = holdings(session)
    assert held["Bo", "la-belle-lucie", "round", "5"] == (",AC-F,R", 2, 2)
    assert held[None, "fan", "round", "2"] == (",AS-F,AD-F", 2, 2)
    assert (session.store.notices, old_games(device)) == ([], set())


@both
def test_everyone_keeps_the_shared_settings_but_only_the_one_playing_keeps_the_help(upgraded):
    changes, backup = {"show_verdict": True, "game": "a-later-game"}, json.loads(BACKUP_1)
    backup["settings"] |= changes
    shared = json.dumps(json.loads(STORAGE_1[PREFIX + "settings"]) | changes)
    session = upgraded(STORAGE_1 | {PREFIX + "settings": shared}, json.dumps(backup)).tab()
    for name, practice in (("Zoë <b>", True), ("Bo", False)):
        sign_in(session, name)
        settings = session.settings
        assert (settings.left_handed, settings.shuffle) == (True, "hard")
        assert (settings.practice, session.claim_offer("tutorial")) == (practice, False)


def test_a_player_of_version_1_who_never_chose_a_shuffle_keeps_winnable_deals():
    stored = {key: text for key, text in STORAGE_1.items() if not key.endswith("settings")}
    assert Device(stored).tab().settings.shuffle == "winnable"


def test_the_upgrade_marks_dead_ends_and_keeps_a_restart_that_can_be_undone():
    turns = list(map(str, dead_end()))
    old = json.loads(STORAGE_1[ZOE_1 + "fan:round:2"]) | {"turns": turns}

    def opened(**fields):
        session = Device(STORAGE_1 | {ZOE_1 + "fan:round:2": json.dumps(old | fields)}).tab()
        return session.saved_round(FAN, "2")

    assert opened(played=len(turns)).is_lost
    (round_ := opened(ms_before_restart=9000)).undo_restart()
    assert (round_.node.depth, round_.milliseconds // 1000) == (len(turns), 9)


def comparable(session):
    """Without the time of the upgrade, which a game that had no result is listed under."""
    held = holdings(session).items()
    kept = {key: value for key, value in held if not getattr(value, "is_uncounted", False)}
    return kept, session.settings, session.tab


@pytest.mark.parametrize("storage", [STORAGE_1, STORAGE_2], ids=["1", "2"])
def test_the_upgrade_survives_being_killed_at_any_step(storage):
    whole = comparable(Device(storage).tab())
    for steps in count():
        device = Device(storage, is_slow=True)
        database, is_busy = device.tab().store.database, True
        for _ in range(steps):
            is_busy = database.step()
        settle(again := device.tab())
        assert (comparable(again), old_games(device)) == (whole, set())
        if not is_busy:
            break
    assert steps > 1


@pytest.mark.parametrize("storage", [STORAGE_1, STORAGE_2], ids=["1", "2"])
def test_the_upgrade_survives_being_killed_while_it_clears_the_old_copy(storage):
    sound = from_storage(storage, None)
    whole, old = comparable(sound.tab()), Device(storage).notepad
    cleared = sorted(old.keys() - sound.notepad.keys())
    for keys in (cleared, cleared[::-1]):
        for first_left in range(len(keys)):
            device = Device(sound.notepad | {key: old[key] for key in keys[first_left:]})
            device.stored |= sound.stored
            assert comparable(device.tab()) == whole


def test_the_old_copy_stays_if_the_new_one_cannot_be_stored_or_read_back():
    device = Device(STORAGE_2)
    before, device.room = old_games(device), 0
    session = device.tab()
    assert (session.round.node.depth, session.store.notices) == (5, [Notice.UNSAVED])
    assert old_games(device) == before

    device = Device(STORAGE_2, is_slow=True)
    database = device.tab().store.database
    while database.step():
        device.stored.pop(next((key for key in device.stored if key.endswith(":617")), ""), None)
    assert old_games(device) == before


def old_tab_plays(device, moves):
    key, text = played_on_in_version_2(moves)
    device.notepad[key.removeprefix(PREFIX)] = text


def test_an_old_tab_keeps_its_player_and_what_it_saves_is_taken_in():
    session = (device := Device(STORAGE_2)).tab()
    assert device.notepad.keys() >= {"format", "signed-in", "name:ca06c35399", ZOE_2 + "settings"}
    old_tab_plays(device, 9)
    session.follow_old_tabs()
    assert session.round.node.move_count == 9

    session.change_settings(autoplay=False)
    old_tab_plays(device, 12)
    settings = json.loads(device.notepad[ZOE_2 + "settings"]) | {"theme": "dark"}
    device.notepad[ZOE_2 + "settings"] = json.dumps(settings)
    again = device.tab()
    assert again.round.node.move_count == 12
    assert (again.settings.theme, again.settings.autoplay) == ("dark", False)


def test_an_old_tab_that_is_behind_undoes_nothing():
    session = (device := Device(STORAGE_2)).tab()
    for move in solve(session.round.node.position).moves:
        if not session.round.is_won:
            play(session, move)
    old_tab_plays(device, 7)
    again = device.tab()
    assert again.round.is_won
    assert again.shelf.record("617") == session.shelf.record("617")
    assert again.shelf.record("617").standing is Standing.FINISHED


def test_after_a_month_nothing_of_the_old_storage_is_left(monkeypatch):
    whole = comparable((device := Device(STORAGE_2)).tab())
    later = time.time() + 32 * 86_400
    monkeypatch.setattr("time.time", lambda: later)
    assert (comparable(device.tab()), device.notepad) == (whole, {})


def test_old_games_dated_in_the_future_do_not_end_a_run_of_wins():
    ahead = [int(time.time() + 365 * 86_400) * 1000, False, 0, 0, 0, "won", None, False]
    old = {f"{ZOE_2}fan:record:{number}": json.dumps(ahead) for number in (21, 22)}
    session = Device(STORAGE_2 | old).tab()
    session.open(FAN, "11")
    advance(session)
    assert figures(session).in_a_row == 1
