"""Whatever a save, a backup or a tab's memory holds, the result is a game or a clear error."""

import json
from functools import cache

from hypothesis import given, settings
from hypothesis import strategies as st

from fan import BOX_FAN, FAN, NotationError, legal_moves
from fan.saves.keys import SET_ASIDE
from fan.saves.store import Notice
from fan.session.tab import parse_tab
from tests.saves.device import (
    BACKUP_1,
    BACKUP_2,
    STORAGE_1,
    STORAGE_2,
    Device,
    backup_of,
    bring_in,
    figures,
    holdings,
    play,
)

plausible = st.sampled_from(["2", "R", "AS-F", "AS-F,", "won", "easy", "0001-01-01", "9999-12-31"])
junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=12) | plausible,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3)
    ),
    max_leaves=4,
)
damage = st.tuples(st.integers(0, 10**6), junk, st.sampled_from(["value", "value", "key", "drop"]))


def seeded(examples):
    return settings(derandomize=True, database=None, deadline=None, max_examples=examples)


@cache
def present_version():
    """Storage and a backup in which every field is in use."""
    session = (device := Device(STORAGE_2)).tab()
    session.open(FAN, "2", "daily", device.today)
    session.players.add_aliases(session.players.current, ["0123456789"])
    return device.stored, backup_of(session)


def places(value):
    for key in range(len(value)) if isinstance(value, list) else value:
        yield value, key
        if isinstance(value[key], list | dict):
            yield from places(value[key])


def spoil(tree, where, value, how):
    holder, key = (everywhere := list(places(tree)))[where % len(everywhere)]
    old = holder.pop(key) if how != "value" else None
    if how == "value":
        holder[key] = value
    elif how == "key" and isinstance(holder, dict):
        holder[str(value)] = old


def holding(stored):
    (device := Device()).stored |= stored
    return device


def use_everything(session):
    """It ends with an export, which must import whatever has happened."""
    for variant in (FAN, BOX_FAN):
        session.switch_game(variant)
        session.round.restart()
        play(session, *legal_moves(session.round.node.position)[:1])
        session.summary(variant)
        figures(session)
    bring_in(Device().tab(), backup_of(session))


@seeded(120)
@given(st.integers(0, 3), damage)
def test_a_damaged_backup_is_imported_soundly_or_changes_nothing(version, damage):
    sound = (BACKUP_1, BACKUP_2, *[present_version()[1]] * 2)[version]
    spoil(backup := json.loads(sound), *damage)
    session = (device := Device()).tab()
    before = dict(device.stored)
    try:
        bring_in(session, json.dumps(backup))
    except NotationError as error:
        assert str(error).endswith(".")
        assert device.stored == before
    else:
        held = holdings(session)
        bring_in(session, json.dumps(backup))
        assert holdings(session) == held
        use_everything(device.tab())


@seeded(120)
@given(st.integers(0, 3), damage)
def test_the_game_plays_on_whatever_its_storage_holds(version, damage):
    sound = (STORAGE_1, STORAGE_2, *[present_version()[0]] * 2)[version]
    spoil(values := {key: json.loads(text) for key, text in sound.items()}, *damage)
    texts = {key: json.dumps(value) for key, value in values.items()}
    use_everything(session := (Device if version < 2 else holding)(texts).tab())
    assert not session.store.is_failing


@seeded(40)
@given(st.integers(0, 99), st.sampled_from(["", "{", "[" * 9999, "NaN", "\ud800"]) | st.text())
def test_text_that_is_not_understood_is_never_overwritten(where, garbage):
    sound = present_version()[0]
    keys = sorted(key for key in sound if not key.endswith((":totals", ":table")))  # made afresh
    device = holding(sound | {(key := keys[where % len(keys)]): f"{garbage}?"})
    use_everything(session := device.tab())
    aside = [text for key, text in device.stored.items() if key.startswith(SET_ASIDE)]
    assert aside == [f"{garbage}?"] or device.stored[key] == f"{garbage}?"
    assert bool(aside) == (Notice.DAMAGED in session.store.notices)


@seeded(40)
@given(st.integers(0, 4), st.text(max_size=12) | plausible)
def test_a_tab_starts_whatever_it_remembers(where, word):
    device = holding(present_version()[0])
    words = str(device.tab().tab).split(" ")
    words[where] = word
    session = device.tab(parse_tab(" ".join(words)))
    assert (session.players.name, session.store.notices) == ("Zoë <b>", [])
