import json

import pytest

from fan import FAN, NotationError
from fan.saves.store import PREFIX, Notice
from tests.saves.device import Device, advance, begin, figures, holdings, sign_in, win


def test_a_guest_keeps_their_record_on_first_signing_in(session):
    win(session)
    sign_in(session, "Ada")
    assert (figures(session).won, session.players.are_several) == (1, False)
    sign_in(session, "Bo")
    assert (figures(session).won, session.players.are_several) == (0, True)
    session.change_stored(session.players.sign_out)
    assert (session.players.name, figures(session).won) == (None, 0)
    sign_in(session, "  ada ")
    assert (session.players.name, figures(session).won) == ("Ada", 1)


@pytest.mark.parametrize("other", ["Zoe\u0308", "ZOË", "Ｚｏë"])
def test_a_name_in_another_unicode_form_is_the_same_player(session, other):
    sign_in(session, "Zoë")
    sign_in(session, other)
    assert list(session.players.names().values()) == ["Zoë"]


@pytest.mark.parametrize("name", ["", "  ", "\u200b", "x" * 31, "a\0b", "BO", "Ｂｏ"])
def test_a_bad_name_is_refused(session, name):
    sign_in(session, "Bo")
    sign_in(session, "Ada")
    with pytest.raises(NotationError):
        session.players.rename(session.players.current, name)
    assert session.players.name == "Ada"


def test_removing_a_player_removes_their_games_in_every_tab(device, session):
    sign_in(session, "Ada")
    advance(session)
    ada, other = session.players.current, device.tab()
    device.seconds += 5
    session.change_stored(lambda: session.players.remove(ada))
    other.set_visible(False)
    assert (session.players.name, other.players.name) == (None, None)
    assert ada not in json.dumps(device.stored)


def test_a_player_removed_in_another_tab_cannot_be_signed_in(device, session):
    sign_in(session, "Ada")
    ada = session.players.current
    device.tab().players.remove(ada)
    session.players.sign_in(ada)
    assert session.players.current == device.tab().players.current != ada


@pytest.mark.parametrize("signed_in", [False, True])
@pytest.mark.parametrize("kind", ["guest", "name:", ":table", ":totals", ":settings"])
@pytest.mark.parametrize("text", ["{", None])
def test_one_key_damaged_or_lost_hides_no_game(device, session, kind, signed_in, text):
    begin(session, 5, variant=FAN)
    session.open(FAN, "2")
    advance(session, 3)
    if signed_in:
        sign_in(session, "Ada")
    for key in [key for key in device.stored if kind in key]:
        device.stored.update({key: text}) if text else device.stored.pop(key)
    again = device.tab()
    assert list(holdings(again).values()) == list(holdings(session).values())
    assert figures(again).played == again.summary(FAN).played == 2


def test_wins_that_version_1_orphaned_are_adopted():
    """Its sign-in stored the new guest's id when there was no room for the name."""
    stored = {"format": "1", "guest": '"aaaaaaaaaa"'}
    record = '[1798000000008,true,0,95,61,"won",null,false]'
    stored |= {f"of:bbbbbbbbbb:fan:record:{number}": record for number in range(1, 501)}
    device = Device({PREFIX + key: text for key, text in stored.items()})
    for session, notices in ((device.tab(), [Notice.RECOVERED]), (device.tab(), [])):
        assert (session.players.name, figures(session).won) == ("Recovered player", 500)
        assert session.store.notices == notices


def test_players_who_lost_their_names_stay_apart(device, session):
    for number, name in enumerate(["Ada", "Bo", "Cy"], 1):
        sign_in(session, name)
        begin(session, number)
    session.change_stored(session.players.sign_out)
    begin(session, 4)
    for player in session.players.names():
        del device.stored[f"name:{player}"]
    again = device.tab()
    assert again.players.name is None
    assert len({(name, code) for name, _, _, code in holdings(again)}) == 4
    assert len(set(again.players.names().values())) == 3
