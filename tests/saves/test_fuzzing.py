"""Whatever a save, a backup or a tab's memory holds, the result is a game or a clear error."""

import json
from functools import cache

from hypothesis import given, settings
from hypothesis import strategies as st

from fan import BOX_FAN, FAN, NotationError, legal_moves
from fan.saves.store import PREFIX, Notice
from tests.boards import winning_line
from tests.saves.device import (
    BACKUP_1,
    STORAGE_1,
    Device,
    backup_of,
    bring_in,
    figures,
    holdings,
    stray,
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
    session = (device := Device(STORAGE_1)).tab()
    session.open(FAN, "2", "daily", device.today)
    session.keep_line(line := winning_line(FAN, 2))
    session.note_shown()
    session.play(line[0])
    session.undo()
    stray(session)
    session.note_review(
        session.shelf, session.round, 2, 1, [(session.round.game.start, line[0], "")]
    )
    session.restart()
    session.glance(FAN)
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


def use_everything(session):
    for variant in (FAN, BOX_FAN):
        session.switch_game(variant)
        assert isinstance(session.round.line + session.round.abandoned, list)
        session.undo()
        session.play_turn(legal_moves(session.position)[:1])
        session.glance(variant)
        figures(session)
    if session.store.newer_format:  # the damage fell on the format's number
        assert json.loads(backup_of(session))["storage"] == session.store.stored_texts()
    else:
        bring_in(Device().tab(), backup_of(session))


@seeded(200)
@given(st.booleans(), damage)
def test_a_damaged_backup_is_imported_soundly_or_changes_nothing(is_old, damage):
    spoil(backup := json.loads(BACKUP_1 if is_old else present_version()[1]), *damage)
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
        assert device.notices == []


@seeded(200)
@given(st.booleans(), damage)
def test_the_game_plays_on_whatever_its_storage_holds(is_old, damage):
    sound = STORAGE_1 if is_old else present_version()[0]
    spoil(values := {key: json.loads(text) for key, text in sound.items()}, *damage)
    device = Device({key: json.dumps(value) for key, value in values.items()})
    use_everything(device.tab())
    assert Notice.UNSAVED not in device.notices


@seeded(60)
@given(st.integers(0, 99), st.sampled_from(["", "{", "[" * 9999, "NaN", "\ud800"]) | st.text())
def test_text_that_is_not_understood_is_never_overwritten(where, garbage):
    sound = present_version()[0]
    key = sorted(sound)[where % len(sound)]
    device = Device(sound | {key: f"{garbage}?"})
    use_everything(device.tab())
    aside = list(device.texts(PREFIX + "damaged:").values())
    assert aside == [f"{garbage}?"] or device.stored[key] == f"{garbage}?"
    assert bool(aside) == (Notice.DAMAGED in device.notices)


@seeded(60)
@given(st.integers(0, 4), st.text(max_size=12) | plausible)
def test_a_tab_starts_whatever_it_remembers(where, word):
    device = Device(present_version()[0])
    words = device.tab().place.split(" ")
    words[where] = word
    assert device.tab(" ".join(words)).players.name == "Zoë <b>"
    assert device.notices == []
