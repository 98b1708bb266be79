import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fan import BOX_FAN, FAN, NotationError
from fan.saves.backup import export_backup
from fan.saves.merging import import_backup
from fan.saves.store import StorageError
from tests.saves.device import Device, advance, figures, win

BACKUP = (Path(__file__).parents[1] / "cases" / "backup-version-1.json").read_text()


def bring_in(session, text=BACKUP):
    session.change_stored(lambda: import_backup(session.store, session.players, text))


def named_players(text):
    return [player for player in json.loads(text)["players"] if player["name"]]


def test_a_backup_of_version_1_restores_everything(session):
    bring_in(session)
    assert (session.players.name, session.settings.left_handed) == ("Zoë <b>", True)
    assert named_players(export_backup(session.store, session.players)) == named_players(BACKUP)
    session.switch_game(BOX_FAN)
    assert len(session.round.game.turns) == 4


def test_a_repeated_import_counts_nothing_twice(device, session):
    bring_in(session)
    once = figures(session)
    assert import_backup(session.store, session.players, BACKUP) == (0, 0)
    assert figures(session) == once
    assert len(session.players.names()) == 2


def test_an_import_joins_a_player_of_the_same_name_and_keeps_their_game(session):
    session.change_stored(lambda: session.players.sign_in_as("zoë <B>"))
    session.open(FAN, "2")
    advance(session, 7)
    position = session.position
    bring_in(session)
    assert (session.position, len(session.players.names())) == (position, 2)
    assert figures(session).won == 2


def test_an_import_does_not_bring_back_a_game_since_won(session):
    advance(session, 2)
    backup = export_backup(session.store, session.players)
    win(session)
    session.open(FAN, "5")
    bring_in(session, backup)
    assert session.shelf.order() == ["5"]


def test_an_import_never_makes_two_players_one(session):
    bring_in(session)
    players = session.players
    players.remove(players.find("Bo"))
    players.rename(players.current, "Bo")
    for _ in range(2):
        bring_in(session)
        assert list(players.names().values()) == ["Bo", "Bo (2)"]


def test_an_import_that_does_not_fit_changes_nothing(device, session):
    device.room, before = len(device.stored) + 4, dict(device.stored)
    with pytest.raises(StorageError):
        bring_in(session)
    assert device.stored == before


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "not valid JSON"),
        ("[]", "not a Fan Solitaire backup"),
        ("[" * 10**6, "nested too deeply"),
        (BACKUP + " " * 10**7, "larger than 10 MB"),
        (BACKUP.replace('"format":1', '"format":2'), "newer version"),
        (BACKUP.replace('"turns":["', '"turns":["KS-F","'), "illegal move"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_refused_with_its_reason(device, session, text, reason):
    before = dict(device.stored)
    with pytest.raises(NotationError, match=reason):
        bring_in(session, text)
    assert device.stored == before


def places(value):
    for key in range(len(value)) if isinstance(value, list) else value:
        yield value, key
        if isinstance(value[key], list | dict) and key != "turns":
            yield from places(value[key])


junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=12),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3)
    ),
    max_leaves=4,
)


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.integers(0, 10**6), junk, st.booleans())
def test_any_damage_is_imported_soundly_or_changes_nothing(where, value, as_key):
    backup = json.loads(BACKUP)
    holder, key = (everywhere := list(places(backup)))[where % len(everywhere)]
    if as_key and isinstance(holder, dict):
        holder[str(value)] = holder.pop(key)
    else:
        holder[key] = value
    device = Device()
    session = device.tab()
    before = dict(device.stored)
    try:
        bring_in(session, json.dumps(backup))
    except NotationError:
        assert device.stored == before
    else:
        again = device.tab()
        export_backup(again.store, again.players)
        assert device.notices == []
