import json

import pytest

from fan import BOX_FAN, FAN, NotationError
from fan.saves.backup import LARGEST_BACKUP, check_backup_size
from fan.saves.parts import Effect
from fan.saves.records import Help, Record
from fan.saves.store import FORMAT, StorageError
from fan.text.records import import_words
from tests.saves.device import (
    BACKUP_1,
    BACKUP_2,
    HOUSE_GAME,
    Device,
    advance,
    backup_of,
    begin,
    bring_in,
    figures,
    go_back,
    holdings,
    import_of,
    lines_of,
    mistakes,
    settle,
    sign_in,
    stray,
    watch,
    win,
)


@pytest.fixture
def other():
    """A tab on another device, a little later."""
    return Device(seconds=50).tab()


def carry(source, target):
    return bring_in(target, backup_of(source)).effects


@pytest.mark.parametrize("is_slow", [False, True])
def test_a_backup_restores_everything_and_a_repeat_adds_nothing(session, is_slow):
    other = Device(is_slow=is_slow, seconds=50).tab()
    sign_in(session, "Ada")
    session.change_settings(sounds=True, language="fr")
    win(session)
    begin(session, 1, variant=HOUSE_GAME)
    begin(session, 1, 2)
    go_back(session)
    stray(session)
    session.shelf.add_mistakes(mistakes(BOX_FAN, [1]))
    assert import_words(carry(session, other)) == [
        "1 player added.",
        "4 results added.",
        "3 unfinished games added.",
        "1 puzzle added.",
    ]
    assert carry(session, other) == carry(other, session) == {}
    assert (other.settings, other.tab) == (session.settings, session.tab)
    assert holdings(other) == holdings(session)


def test_progress_belongs_to_its_player_and_is_merged_on_import(device, session, other):
    ours, theirs = {"a-later-field": 1}, {"another": [2]}
    for tab, progress in ((session, ours), (other, theirs)):
        sign_in(tab, "Ada")
        tab.players.set_progress(tab.players.current, progress)
    sign_in(session, "Bo")
    for _ in range(2):
        carry(other, session)
        again = device.tab()
        assert again.players.progress(again.players.current) == {}
        assert again.players.progress(again.players.find("Ada")) == ours | theirs


def test_a_large_shelf_goes_in_parts_and_its_import_shows_progress(session, other):
    session.shelf.replace_records({str(n): Record(n, won=True) for n in range(1, 2001)})
    shares = []
    bring_in(other, backup_of(session), on_progress=shares.append)
    assert (other.shelf.records(), figures(other).won) == (session.shelf.records(), 2000)
    assert shares == sorted(shares)
    assert len(set(shares)) > 20


def test_a_device_with_many_players_imports_its_own_export(session, other):
    for number in range(105):
        session.players.add(f"{number:010d}", f"Player {number}")
    assert carry(session, other) == {Effect.NEW_PLAYER: 105}


def turn_back_and_play_otherwise(session):
    go_back(session, 3)
    stray(session)


def restart(session):
    session.round.restart()
    session.save()


@pytest.mark.parametrize("later", [advance, go_back, turn_back_and_play_otherwise, restart, win])
def test_the_game_that_continues_the_other_is_kept_on_both_devices(session, later):
    advance(session, 4)
    other = (device := Device()).tab()
    carry(session, other)
    device.seconds += 10
    later(other)
    moves = other.round.node.moves
    assert Effect.UPDATED_GAME not in carry(session, other)
    carry(other, session)
    assert session.round.node.moves == other.round.node.moves == moves


@pytest.mark.parametrize("is_on_the_table", [False, True])
def test_games_that_went_apart_become_branches_and_keep_the_help_of_both(other, is_on_the_table):
    advance(session := (device := Device(is_slow=True)).tab(), 7)
    advance(other, 4)
    turn_back_and_play_otherwise(other)
    other.round.note_help()
    other.save()
    lines = lines_of(session.round) | lines_of(other.round)
    if not is_on_the_table:
        begin(session, 5, variant=FAN)
    settle(session)
    session = device.tab()
    assert carry(other, session) == {Effect.UPDATED_GAME: 1, Effect.UPDATED_RESULT: 1}
    session.shelf.with_round("2", lambda: session.open(FAN, "2"))
    settle(session)
    assert (lines_of(session.round), session.round.help) == (lines, Help.ADVICE)


def test_an_import_goes_to_the_files_game_unless_one_is_under_way_here(session, other):
    begin(other, 7)
    carry(other, session)
    assert (session.variant, session.round.code, session.round.node.depth) == (BOX_FAN, "7", 1)
    begin(other, 8, variant=FAN)
    carry(other, session)
    assert (session.variant, session.round.code) == (BOX_FAN, "7")


@pytest.mark.parametrize("is_the_player", [False, True])
def test_a_guests_backup_can_join_the_player_who_has_signed_in(session, other, is_the_player):
    sign_in(session, "Ada")
    assert not import_of(session, backup_of(other)).guest_may_be_the_player
    win(other)
    assert import_of(session, backup_of(other)).guest_may_be_the_player
    bring_in(session, backup_of(other), guest_is_the_player=is_the_player)
    assert (session.players.name, figures(session).won) == ("Ada", is_the_player)
    assert import_of(session, backup_of(other)).guest_may_be_the_player != is_the_player
    session.change_stored(session.players.sign_out)
    assert figures(session).won != is_the_player


def test_a_solution_watched_on_one_device_cannot_be_won_on_the_other(session, other):
    advance(session)
    watch(other, 500)
    other.open(FAN, "5")
    carry(other, session)
    win(session)
    assert figures(session).won == 0


def test_a_loss_that_became_a_win_is_told_as_updated(session, other):
    advance(session)
    session.open(FAN, "5")
    assert session.summary(FAN).won == 0
    win(other)
    other.open(FAN, "5")
    assert import_words(carry(other, session))[0] == "1 result updated."
    assert session.summary(FAN).won == 1


def test_of_two_wins_the_earlier_stands_on_both_devices(device, session, other):
    win(other)
    advance(session)
    device.seconds += 100
    win(session)
    carry(session, other)
    carry(other, session)
    assert session.shelf.record("2") == other.shelf.record("2")
    assert figures(session).best_seconds == 0


def test_an_import_does_not_bring_back_a_game_since_won(session):
    advance(session, 2)
    backup = backup_of(session)
    win(session)
    session.open(FAN, "5")
    assert bring_in(session, backup).effects == {}
    assert (figures(session).unfinished, session.round.code) == ([], "5")


@pytest.mark.parametrize("use", [advance, lambda tab: tab.change_settings(theme="dark")])
def test_settings_in_use_are_not_overwritten_but_offered(session, other, use):
    other.change_settings(sounds=True, autoplay=False)
    use(session)
    before = session.settings
    left = bring_in(session, backup_of(other)).settings
    assert session.settings == before
    assert left.items() >= {"sounds": True, "autoplay": False}.items()


@pytest.mark.parametrize("from_here", [False, True])
def test_a_guests_backup_is_not_doubled_after_they_take_a_name(session, other, from_here):
    win(source := session if from_here else other)
    backup = backup_of(source)
    bring_in(session, backup)
    sign_in(session, "Ada")
    once = holdings(session)
    assert bring_in(session, backup).effects == {}
    session.change_stored(session.players.sign_out)
    assert bring_in(session, backup).effects == {}
    assert holdings(session) == once


def test_a_guest_who_took_a_name_elsewhere_has_it_here_too(session, other):
    win(session)
    carry(session, other)
    sign_in(other, "Ada")
    assert carry(other, session) == {Effect.NEW_PLAYER: 1}
    assert (session.players.name, holdings(session)) == ("Ada", holdings(other))


def test_an_import_joins_a_player_of_the_same_name_and_keeps_their_game(session):
    sign_in(session, "zoe\u0308 <B>")
    advance(session, 7)
    position = session.round.node.position
    bring_in(session, BACKUP_1)
    assert (session.round.node.position, len(session.players.names())) == (position, 2)
    assert figures(session).won == 2


def test_an_import_never_makes_two_players_one(session):
    bring_in(session, BACKUP_1)
    players = session.players
    players.remove(players.find("Bo"))
    players.rename(players.current, "Bo")
    for _ in range(2):
        bring_in(session, BACKUP_1)
        assert list(players.names().values()) == ["Bo", "Bo (2)"]


def test_what_is_not_understood_is_kept_and_exported_again(session, other):
    begin(other, 1)
    backup = json.loads(backup_of(other))
    later = {"game": "a-later-game", "rounds": [{"board": "7", "stock": 3}]}
    backup["parts"].append(later | {"player": other.players.current})
    backup["players"][0]["settings"]["a_later_setting"] = 3
    assert Effect.UNKNOWN in bring_in(session, json.dumps(backup)).effects
    session.change_settings(sounds=True)
    again = json.loads(backup_of(session))
    assert later | {"player": session.players.current} in again["parts"]
    assert again["players"][0]["settings"]["a_later_setting"] == 3


@pytest.mark.parametrize("room", [500, 2000])
def test_an_import_that_does_not_fit_holds_nothing_up_and_can_be_finished(device, other, room):
    session, device.room = device.tab(), room
    bring_in(other, BACKUP_2)
    with pytest.raises(StorageError):
        bring_in(session, BACKUP_2)
    assert session.store.notices == []
    device.room = float("inf")
    bring_in(session, BACKUP_2)
    assert holdings(session).keys() == holdings(other).keys()
    assert session.tab == other.tab


def test_only_a_file_past_the_limit_is_refused_for_its_size():
    check_backup_size(LARGEST_BACKUP)
    with pytest.raises(NotationError, match="larger than 500 MB"):
        check_backup_size(LARGEST_BACKUP + 1)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "not valid JSON"),
        ("[]", "not a Fan Solitaire backup"),
        ("[" * 100 + "]" * 100, "nested too deeply"),
        (BACKUP_1.replace('"format":1', f'"format":{FORMAT + 1}'), "newer version"),
        (BACKUP_1.replace('"turns":["', '"turns":["KS-F","'), "illegal move"),
        (BACKUP_1.replace('"played":2', '"played":3'), '"played" is missing or damaged'),
        (BACKUP_1.replace("e1fbc695f9", "d11185261f"), "a player twice"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_refused_with_its_reason(device, session, text, reason):
    before = dict(device.stored)
    with pytest.raises(NotationError, match=reason):
        bring_in(session, text)
    assert device.stored == before


@pytest.mark.parametrize(
    ("where", "sound", "damaged"),
    [(":table", ':7"', ':7x"'), ("results:", '"7"', '"7x"'), ("mistakes:", '"2C-F"', '"KS-F"')],
)
def test_one_damaged_entry_does_not_spoil_the_backup(device, session, other, where, sound, damaged):
    begin(session, 6, 7)
    session.shelf.add_mistakes(mistakes(BOX_FAN, [3]))
    session.switch_game(FAN)
    [key] = (key for key, text in device.stored.items() if where in key and sound in text)
    device.stored[key] = device.stored[key].replace(sound, damaged)
    bring_in(other, backup_of(device.tab()))
    assert other.saved_round(BOX_FAN, "6").is_in_progress
