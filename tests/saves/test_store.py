"""Storage that is full, forbidden, damaged or newer, or that fails in the middle of a change."""

import json
from contextlib import suppress
from itertools import count

import pytest

from fan import BOX_FAN, FAN
from fan.saves.store import FORMAT, PREFIX, Notice, StorageError
from tests.saves.device import (
    BACKUP_1,
    STORAGE_1,
    Device,
    advance,
    begin,
    bring_in,
    figures,
    holdings,
    sign_in,
    win,
)


def remove_ada(session):
    session.change_stored(lambda: session.players.remove(session.players.find("Ada")))


def import_if_it_fits(session):
    with suppress(StorageError):
        bring_in(session, BACKUP_1)


CHANGES = {
    "take a name": lambda session: sign_in(session, "Cy"),
    "remove a player": remove_ada,
    "import": import_if_it_fits,
    "win": lambda session: session.redo(),
    "open a deal": lambda session: session.open(BOX_FAN, "7"),
    "switch game": lambda session: session.switch_game(BOX_FAN),
}


@pytest.fixture(scope="module")
def lived_in():
    """Ada has a game. The guest has a win, and is one Redo from the win of another deal."""
    session = (device := Device()).tab()
    sign_in(session, "Ada")
    begin(session, 5, variant=FAN)
    session.change_stored(session.players.sign_out)
    session.open(FAN, "3")
    win(session)
    session.open(FAN, "2")
    win(session)
    session.undo()
    session.store.write(session.shelf.record_key("2"), None)
    session.shelf.recount(session.shelf.records())
    session.go_to(len(session.round.game.turns))
    return device.stored


def after_a_reload(stored):
    session = Device(stored).tab()
    boards = session.on_table(FAN), session.on_table(BOX_FAN)
    return session.players.name, boards, holdings(session), session.glance(FAN)


def failing(device, fails):
    writes = count()
    device.refuses = lambda key, text: fails(next(writes))
    return writes


def attempts(stored, change, fails):
    """Makes the change once for each of its writes. Yields the device after each."""
    for failure in count():
        session = (device := Device(stored)).tab()
        writes = failing(device, lambda write, failure=failure: fails(write, failure))
        change(session)
        if next(writes) <= failure:
            assert failure > 1, "the change has fewer than two writes"
            return
        yield device, session


@pytest.mark.parametrize("name", CHANGES)
def test_a_change_is_whole_or_absent_whichever_write_fails(lived_in, name):
    CHANGES[name]((sound := Device(lived_in)).tab())
    before, after = after_a_reload(lived_in), after_a_reload(sound.stored)
    assert before != after
    for device, session in attempts(lived_in, CHANGES[name], lambda write, at: write == at):
        assert after_a_reload(device.stored) in (before, after)
        session.change_settings()  # the next write takes along what was waiting
        assert after_a_reload(device.stored) == after or name == "import"
        assert session.store.notices == []


@pytest.mark.parametrize("name", sorted(CHANGES.keys() - {"remove a player"}))
def test_no_result_or_game_is_lost_if_the_page_dies_in_the_middle_of_a_change(lived_in, name):
    def boards(stored):
        return {key[1:] for key in holdings(Device(stored).tab()) if key[2:] != ("round", "2")}

    for device, _ in attempts(lived_in, CHANGES[name], lambda write, at: write >= at):
        assert boards(device.stored) >= boards(lived_in)


@pytest.mark.parametrize("for_good", [False, True])
def test_the_upgrade_loses_nothing_whichever_write_fails(for_good):
    whole = Device(STORAGE_1).tab()
    for failure in count():
        device = Device(STORAGE_1)
        writes = failing(device, lambda n, at=failure: n == at or (for_good and n > at))
        first = device.tab()
        if next(writes) <= failure:
            break
        assert for_good or device.stored == STORAGE_1
        for session in (first, Device(device.stored).tab()):
            assert (holdings(session), session.settings) == (holdings(whole), whole.settings)
    assert failure > 3


def test_a_guest_who_signs_in_on_full_storage_keeps_their_wins(device, session):
    win(session)
    device.room = 0
    sign_in(session, "Ada")
    assert figures(session).won == figures(device.tab()).won == 1


def test_the_notice_stands_just_while_nothing_is_saved(device, session):
    for number in (5, 6):
        device.room = 0
        begin(session, number)
        assert session.store.notices == [Notice.UNSAVED]
        device.room = 1000
        session.undo()
        assert session.store.notices == []
    assert device.notices == [Notice.UNSAVED] * 4
    assert holdings(device.tab()) == holdings(session)


def test_removing_a_player_makes_room_for_what_was_waiting(device, session):
    sign_in(session, "Ada")
    begin(session, 1, 2, 3)
    sign_in(session, "Bo")
    device.room = len(device.stored)
    begin(session, 4)
    remove_ada(session)
    assert session.store.notices == []
    assert figures(device.tab()).played == 1


@pytest.mark.parametrize("fault", [{"room": 0}, {"forbidden": True}])
def test_play_goes_on_without_storage(device, fault):
    vars(device).update(fault)
    session = device.tab()
    win(session)
    sign_in(session, "Ada")
    assert figures(session).won == session.glance(FAN).won == 1
    assert device.notices == [Notice.UNSAVED]


def test_data_from_a_newer_version_is_left_untouched(device, session):
    key = PREFIX + session.shelf.round_key("2")
    device.stored |= {PREFIX + "format": str(FORMAT + 1), key: "something new"}
    before = dict(device.stored)
    for tab in (session, device.tab()):
        tab.follow_storage()
        win(tab)
        sign_in(tab, "Ada")
        remove_ada(tab)
    assert device.stored == before
    assert set(device.notices) == {Notice.NEWER}


def test_a_saved_game_with_an_illegal_move_is_set_aside(device, session):
    advance(session, 2)
    key = PREFIX + session.shelf.round_key("2")
    text = json.dumps(json.loads(device.stored[key]) | {"turns": ["KS-F", "AS-F"]})
    device.stored[key] = text
    assert not device.tab().round.is_begun
    assert device.notices == [Notice.DAMAGED]
    assert list(device.texts(PREFIX + "damaged:").values()) == [text]


def test_damage_that_cannot_be_set_aside_is_left_alone(device, session):
    [key] = (key for key in device.stored if key.endswith(":settings"))
    device.stored[key], device.room = "{", 0
    device.tab().change_settings(sounds=True)
    assert device.stored[key] == "{"
