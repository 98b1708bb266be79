import json
from pathlib import Path

import pytest

from fan import BOX_FAN, FAN, NotationError, legal_moves
from fan.saves.shelf import MOST_ROUNDS
from fan.saves.store import PREFIX, Notice
from tests.saves.device import Device, advance, figures, win, winnable_deals

VERSION_1 = Path(__file__).parents[1] / "cases" / "storage-version-1.json"


def test_each_game_survives_with_its_undo_history_and_the_settings(device, session):
    advance(session, 4)
    session.undo()
    left = session.round.saved().encode()
    session.switch_game(BOX_FAN)
    advance(session, 2)
    session.change_settings(autoplay=False)
    again = device.tab()
    assert (again.position, again.settings.autoplay) == (session.position, False)
    again.switch_game(FAN)
    assert again.round.saved().encode() | {"ms": 0} == left | {"ms": 0}
    assert len(again.round.game.undone) == 1


def test_an_unfinished_game_is_kept_when_another_is_opened(session):
    advance(session, 3)
    position = session.position
    for number in range(100, 200):
        session.open(FAN, str(number))
    session.open(FAN, "2")
    assert session.position == position
    assert session.shelf.order() == ["2"]


def test_only_the_latest_unfinished_games_are_kept(device, session):
    for number in range(100, 105 + MOST_ROUNDS):
        session.open(BOX_FAN, str(number))
        session.play(legal_moves(session.position)[0])
    assert sum(":box-fan:round:" in key for key in device.stored) == MOST_ROUNDS
    session.open(BOX_FAN, "1")
    assert sum(round_.is_begun for round_ in session.shelf.rounds()) == MOST_ROUNDS


def test_storage_of_version_1_opens_whole():
    device = Device(json.loads(VERSION_1.read_text()))
    session = device.tab()
    assert (session.players.name, session.round.variant) == ("Zoë <b>", BOX_FAN)
    assert sorted(session.players.names().values()) == ["Bo", "Zoë <b>"]
    assert (session.settings.left_handed, session.settings.shuffle) == (True, "hard")
    game = session.round.game
    assert (session.round.code, len(game.turns), len(game.undone)) == ("617", 4, 1)
    assert round(session.milliseconds / 1000) == 42
    session.switch_game(FAN)
    result = figures(session)
    assert (result.played, result.won, result.helped, result.best_seconds) == (3, 2, 1, 95)
    assert [str(r.day) for r in session.shelf.records().values() if r.on_time] == ["2026-12-25"]
    assert len(session.shelf.rounds()) == 2
    assert device.notices == []


@pytest.mark.parametrize(
    "garbage", ["", "{", "null", "[]", '{"board":"2"}', "[" * 9999, "NaN", '"x"']
)
def test_whatever_is_damaged_the_game_starts_and_nothing_is_overwritten(garbage):
    sound = json.loads(VERSION_1.read_text())
    for key in sound:
        device = Device(sound | {key: garbage})
        session = device.tab()
        for variant in (FAN, BOX_FAN):
            session.switch_game(variant)
            session.play(legal_moves(session.position)[0])
            figures(session)
        if device.notices:
            assert device.notices == [Notice.DAMAGED]
            aside = [text for name, text in device.stored.items() if ":damaged:" in name]
            assert aside == [garbage]
        else:  # never read, or it happens to be a sound value there
            assert device.stored[key] == garbage or garbage in ("[]", '{"board":"2"}', '"x"')


@pytest.mark.parametrize("signed_in", [False, True])
@pytest.mark.parametrize("kind", [":guest", ":name:", ":order"])
def test_damage_to_one_key_hides_no_game(device, session, kind, signed_in):
    advance(session, 3)
    if signed_in:
        session.change_stored(lambda: session.players.sign_in_as("Ada"))
    device.stored |= {key: "{" for key in device.stored if kind in key}
    again = device.tab()
    assert (again.position, figures(again).played) == (session.position, 1)


def test_what_did_not_fit_is_stored_once_there_is_room(device, session):
    device.room = 0
    win(session)
    session.open(FAN, "5")
    device.room = 1000
    session.play(legal_moves(session.position)[0])
    again = device.tab()
    assert (again.position, figures(again).won) == (session.position, 1)


def test_a_player_removed_in_another_tab_cannot_be_signed_in(device, session):
    session.players.sign_in_as("Ada")
    ada = session.players.current
    device.tab().players.remove(ada)
    session.players.sign_in(ada)
    assert session.players.current == device.tab().players.current != ada


def test_a_saved_game_with_an_illegal_move_is_set_aside(device, session):
    advance(session, 2)
    key = PREFIX + session.shelf.round_key("2")
    device.stored[key] = json.dumps(json.loads(device.stored[key]) | {"turns": ["KS-F", "AS-F"]})
    assert not device.tab().round.is_begun
    assert device.notices == [Notice.DAMAGED]


def test_damage_that_cannot_be_set_aside_is_left_alone(device, session):
    device.stored[PREFIX + "settings"] = "{"
    device.room = 0
    device.tab().change_settings(sounds=True)
    assert device.stored[PREFIX + "settings"] == "{"


def test_data_from_a_newer_version_is_left_untouched(device, session):
    device.stored |= {PREFIX + "format": "2", PREFIX + "settings": "something new"}
    before = dict(device.stored)
    win(session)
    win(device.tab())
    assert device.stored == before
    assert set(device.notices) == {Notice.NEWER}


@pytest.mark.parametrize("fault", [{"room": 0}, {"forbidden": True}])
def test_play_goes_on_without_storage(device, fault):
    vars(device).update(fault)
    session = device.tab()
    win(session)
    assert figures(session).won == 1
    assert device.notices == [Notice.UNSAVED]


def test_two_tabs_keep_each_others_results(device, session):
    other = device.tab()
    for tab, code in zip((session, other), winnable_deals(2), strict=True):
        tab.open(FAN, code)
        advance(tab)
    win(other)
    win(session)
    assert figures(device.tab()).won == 2


def test_a_stale_tab_neither_undoes_a_win_nor_overwrites_the_game(device, session):
    advance(session)
    stale = device.tab()
    win(session)
    stale.set_visible(False)
    assert device.tab().round.is_won
    stale.undo()
    assert figures(device.tab()).won == 1


def test_a_guest_keeps_their_record_on_first_signing_in(session):
    win(session)
    players = session.players
    session.change_stored(lambda: players.sign_in_as("Ada"))
    assert figures(session).won == 1
    session.change_stored(lambda: players.sign_in_as("Bo"))
    assert figures(session).won == 0
    session.change_stored(players.sign_out)
    assert (players.name, figures(session).won) == (None, 0)
    session.change_stored(lambda: players.sign_in_as("  ada "))
    assert (players.name, figures(session).won) == ("Ada", 1)


def test_removing_a_player_removes_their_games_in_every_tab(device, session):
    session.change_stored(lambda: session.players.sign_in_as("Ada"))
    advance(session)
    ada, other = session.players.current, device.tab()
    session.change_stored(lambda: session.players.remove(ada))
    other.set_visible(False)
    assert (session.players.name, other.players.name) == (None, None)
    assert not [key for key in device.stored if ada in key]


@pytest.mark.parametrize("name", ["", "  ", "\u200b", "x" * 31, "a\0b", "BO"])
def test_a_bad_name_is_refused(session, name):
    session.players.sign_in_as("Bo")
    session.players.sign_in_as("Ada")
    with pytest.raises(NotationError):
        session.players.rename(session.players.current, name)
    assert session.players.name == "Ada"
