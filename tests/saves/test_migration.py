"""What version 1 stored, and exported, opens whole. Its two files in tests/cases never change."""

import json

import pytest

from fan import BOX_FAN, FAN
from fan.saves.store import FORMAT, PREFIX
from tests.saves.device import (
    BACKUP_1,
    STORAGE_1,
    Device,
    bring_in,
    dead_end,
    figures,
    holdings,
    sign_in,
)

ZOE = PREFIX + "of:d11185261f:"


def from_storage(settings=()):
    shared = json.loads(STORAGE_1[PREFIX + "settings"]) | dict(settings)
    device = Device(STORAGE_1 | {PREFIX + "settings": json.dumps(shared)})
    device.tab()
    return device


def from_backup(settings=()):
    backup = json.loads(BACKUP_1)
    backup["settings"] |= dict(settings)
    session = (device := Device()).tab()
    bring_in(session, json.dumps(backup))
    session.switch_game(BOX_FAN)
    return device


both = pytest.mark.parametrize("upgraded", [from_storage, from_backup])


@both
def test_version_1_opens_whole(upgraded):
    session = (device := upgraded()).tab()
    assert device.stored[PREFIX + "format"] == str(FORMAT)
    assert (session.players.name, session.round.variant) == ("Zoë <b>", BOX_FAN)
    assert list(session.players.names().values()) == ["Bo", "Zoë <b>"]
    game = session.round.game
    assert (session.round.code, len(game.turns), len(game.undone)) == ("617", 4, 1)
    assert round(session.milliseconds / 1000) == 42
    session.switch_game(FAN)
    result = figures(session)
    assert (result.played, result.won, result.helped, result.best_seconds) == (3, 2, 1, 95)
    assert session.glance(FAN)[-2:] == (1, True)
    assert len(session.shelf.rounds()) == 2
    assert len(holdings(session)) == 8
    assert device.notices == []


@both
def test_everyone_keeps_the_shared_settings_but_only_the_one_playing_keeps_the_help(upgraded):
    session = upgraded({"show_verdict": True, "game": "a-later-game"}).tab()
    for name, practice in (("Zoë <b>", True), ("Bo", False)):
        sign_in(session, name)
        settings = session.settings
        assert (settings.left_handed, settings.shuffle, settings.practice) == (
            True,
            "hard",
            practice,
        )
        assert session.was_offered("tutorial")


def test_a_player_of_version_1_who_never_chose_a_shuffle_keeps_winnable_deals():
    stored = {key: text for key, text in STORAGE_1.items() if not key.endswith("settings")}
    assert Device(stored).tab().settings.shuffle == "winnable"


def test_the_upgrade_marks_dead_ends_and_keeps_a_restart_that_can_be_undone():
    turns = list(map(str, dead_end()))
    old = json.loads(STORAGE_1[ZOE + "fan:round:2"]) | {"turns": turns}

    def opened(**fields):
        session = Device(STORAGE_1 | {ZOE + "fan:round:2": json.dumps(old | fields)}).tab()
        session.switch_game(FAN)
        return session

    assert opened(played=len(turns)).round.is_lost
    session = opened(ms_before_restart=9000)
    session.undo()
    assert (len(session.round.game.turns), session.milliseconds // 1000) == (len(turns), 9)
