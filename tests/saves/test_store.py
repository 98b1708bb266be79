"""A database that is slow, full, forbidden, damaged or newer, and tabs that are killed."""

import json
from random import Random

import pytest

from fan import BOX_FAN, FAN, legal_moves
from fan.saves.keys import SET_ASIDE
from fan.saves.store import NewerStorageError, Notice, StorageError
from tests.saves.device import (
    Device,
    advance,
    backup_of,
    begin,
    bring_in,
    figures,
    go_back,
    holdings,
    lines_of,
    play,
    settle,
    sign_in,
    stray,
    wait_for,
    win,
)


def remove_ada(session):
    session.change_stored(lambda: session.players.remove(session.players.find("Ada")))


CHANGES = {
    "take a name": lambda session: sign_in(session, "Cy"),
    "remove a player": remove_ada,
    "remove a game": lambda session: session.remove_game(FAN, "2"),
    "win": win,
    "open a deal": lambda session: session.open(BOX_FAN, "7"),
}


def lived_in():
    """Ada has a game that is not on her table, and the guest is in the middle of one."""
    session = (device := Device(is_slow=True)).tab()
    sign_in(session, "Ada")
    begin(session, 5, 6, variant=FAN)
    session.change_stored(session.players.sign_out)
    advance(session, 3)
    settle(session)
    return device, session


def after_a_reload(device):
    settle(session := device.tab())
    assert not device.notepad.texts("unsaved:")
    held = {key: value for key, value in holdings(session).items() if key[2] == "round"}
    rounds = [key.split(":")[2:] for key in device.stored if key.startswith("round:")]
    return session.players.name, session.tab[1:3], held, sorted(rounds), session.summary(FAN)


@pytest.mark.parametrize("steps", range(4))
@pytest.mark.parametrize("name", CHANGES)
def test_what_was_on_the_screen_is_there_whenever_the_tab_is_killed(name, steps):
    sound, session = lived_in()
    CHANGES[name](session)
    settle(session)
    device, session = lived_in()
    CHANGES[name](session)
    for _ in range(steps):
        session.store.database.step()
    assert after_a_reload(device) == after_a_reload(sound) != after_a_reload(lived_in()[0])


@pytest.mark.parametrize("seed", range(12))
def test_no_move_is_lost_however_tabs_race_fail_and_die(seed):
    random, device, seen = Random(seed), Device(is_slow=True), set()
    settle(device.tab())
    tabs = [device.tab() for _ in range(3)]
    for _ in range(120):
        tab = tabs[index := random.randrange(len(tabs))]
        node = tab.round.node
        match random.choice(["move"] * 4 + ["answer"] * 5 + ["undo", "deal", "hear", "die", "jam"]):
            case "move" if moves := legal_moves(node.position):
                play(tab, random.choice(moves))
                seen.add((tab.round.code, tab.round.node.moves))
            case "undo" if node.parent:
                go_back(tab)
            case "deal":
                tab.open(FAN, random.choice("234"))
            case "answer":
                tab.store.database.step()
            case "hear":
                tab.store.database.catch_up()
                tab.follow_storage()
            case "die":
                tabs[index] = device.tab()
            case "jam":
                device.room = random.choice([0, float("inf")])
    device.room = float("inf")
    settle(last := device.tab())
    wait_for(last, last.shelf.fetch("234"))
    rounds = filter(None, (last.saved_round(FAN, code) for code in "234"))
    assert {(r.code, moves) for r in rounds for moves in lines_of(r) if moves} == seen
    assert set(last.shelf.records()) == {code for code, _moves in seen}
    assert last.shelf.totals().listed == len(last.shelf.records())
    assert last.store.notices == []


def test_one_unsaved_move_becomes_a_branch_beside_another_tabs_nineteen():
    device = Device(is_slow=True)
    advance(first := device.tab())
    go_back(first)
    settle(first)
    second, device.room = device.tab(), 0
    stray(first)
    aside = first.round.node.moves
    while first.store.database.step():
        pass
    assert first.store.notices == [Notice.UNSAVED]
    device.room = float("inf")
    advance(second, 19)
    settle(second)
    first.store.retry()
    settle(first, second)
    for tab in (first, second, device.tab()):
        assert (tab.round.node.move_count, tab.store.notices) == (19, [])
        assert aside in lines_of(tab.round)


def test_two_tabs_keep_each_others_settings_and_results_on_one_page(monkeypatch):
    monkeypatch.setattr("fan.saves.pages.page_of", lambda code: "00")
    settle((device := Device(is_slow=True)).tab())
    first, second = device.tab(), device.tab()
    first.change_settings(sounds=True)
    second.change_settings(autoplay=False)
    second.open(FAN, "3")
    win(first)
    win(second)
    settle(first, second)
    for tab in (first, second, device.tab()):
        assert (tab.settings.sounds, tab.settings.autoplay, figures(tab).won) == (True, False, 2)


def test_the_notice_stands_just_while_nothing_is_saved(device, session):
    for number in (5, 6):
        device.room = 0
        begin(session, number)
        session.store.retry()
        assert session.store.notices == [Notice.UNSAVED]
        device.room = 10**6
        session.store.retry()
        assert (session.store.notices, device.notepad) == ([], {})
    assert holdings(device.tab()) == holdings(session)


def test_games_played_on_a_full_database_outlive_a_reload(device, session):
    device.room = 0
    win(session)
    begin(session, *range(1, 13))
    sign_in(session, "Ada")
    again = device.tab()
    assert (holdings(again), again.store.notices) == (holdings(session), [Notice.UNSAVED])


def test_removing_a_player_makes_room_for_what_was_waiting(device, session):
    sign_in(session, "Ada")
    begin(session, *range(1, 20))
    sign_in(session, "Bo")
    device.room = 0
    begin(session, 4)
    remove_ada(session)
    assert (session.store.notices, device.notepad) == ([], {})
    assert figures(device.tab()).played == 1


@pytest.mark.parametrize(
    ("failure", "notice"), [(StorageError(), Notice.UNSAVED), (NewerStorageError(), Notice.NEWER)]
)
def test_play_goes_on_and_can_be_exported_with_no_storage_at_all(device, failure, notice):
    device.failure, device.notepad.is_full = failure, True
    win(session := device.tab())
    sign_in(session, "Ada")
    assert (figures(session).won, session.store.notices, device.stored) == (1, [notice], {})
    bring_in(other := Device(seconds=50).tab(), backup_of(session))
    assert holdings(other) == holdings(session)


def test_a_database_that_opens_late_keeps_both_its_games_and_the_new_ones():
    device, session = lived_in()
    before, device.failure = holdings(session), StorageError()
    begin(late := device.tab(), 9)
    settle(late)
    device.failure = None
    late.store.retry()
    settle(late)
    after = holdings(device.tab())
    assert after.items() >= before.items()
    assert {key[1:] for key in after.keys() - before.keys()} == {
        ("box-fan", "record", "9"),
        ("box-fan", "round", "9"),
    }


def test_a_saved_game_with_an_illegal_move_is_set_aside(device, session):
    advance(session, 2)
    key = session.shelf.round_key("2")
    text = device.stored[key] = json.dumps(json.loads(device.stored[key]) | {"tree": ",KS-F,AS-F"})
    again = device.tab()
    assert (again.round.is_begun, again.store.notices) == (False, [Notice.DAMAGED])
    assert [device.stored[key] for key in device.stored if key.startswith(SET_ASIDE)] == [text]


def test_a_later_versions_empty_setting_does_not_stop_two_tabs_saving():
    settle((device := Device(is_slow=True)).tab())
    first, second = device.tab(), device.tab()
    first.change_settings(sounds=True)
    second.players.add_settings(second.players.current, {"a_later_setting": None})
    settle(first, second)
    assert (second.settings.sounds, second.store.unsaved_keys) == (True, set())
