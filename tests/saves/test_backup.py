import json

import pytest

from fan import BOX_FAN, FAN, NotationError, deal, legal_moves
from fan.saves.merging import Effect
from fan.saves.mistakes import MOST_MISTAKES
from fan.saves.records import Help
from fan.saves.shelf import MOST_ROUNDS
from fan.saves.store import FORMAT, PREFIX, StorageError
from fan.text.records import import_words
from tests.saves.device import (
    BACKUP_1,
    Device,
    advance,
    backup_of,
    begin,
    bring_in,
    figures,
    holdings,
    sign_in,
    stray,
    win,
)


@pytest.fixture
def other():
    """A tab on another device."""
    return Device().tab()


def carry(source, target):
    return bring_in(target, backup_of(source)).effects


def test_a_backup_restores_everything_and_a_repeat_adds_nothing(session, other):
    sign_in(session, "Ada")
    session.change_settings(sounds=True, language="fr")
    win(session)
    begin(session, 1, 2)
    session.undo()
    stray(session)
    mistake = (session.round.game.start, session.round.game.moves[0], "a-later-lesson")
    session.note_review(session.shelf, session.round, 3, 2, [mistake])
    session.set_covered(True)
    other.set_covered(True)
    assert carry(session, other) == {Effect.NEW_PLAYER: 1, Effect.NEW_RESULT: 3, Effect.NEW_GAME: 2}
    assert carry(session, other) == carry(other, session) == {}
    assert other.settings._replace(game="") == session.settings._replace(game="")
    assert (
        json.loads(backup_of(other))["players"][1]["games"]
        == (json.loads(backup_of(session))["players"][1]["games"])
    )


def test_a_files_mistakes_push_out_none_of_ours(session, other):
    for tab, first, count in ((session, 1, MOST_MISTAKES - 2), (other, 101, 5)):
        starts = [deal(BOX_FAN, number) for number in range(first, first + count)]
        begin(tab, 1)
        made = [(start, legal_moves(start)[0], "pinned") for start in starts]
        tab.note_review(tab.shelf, tab.round, 1, 0, made)
    expected = session.shelf.mistakes() + other.shelf.mistakes()[-2:]
    for _ in range(2):
        carry(other, session)
        assert session.shelf.mistakes() == expected


def test_every_unfinished_game_comes_in_however_full_the_shelf(session, other):
    begin(session, *range(1, MOST_ROUNDS - 4))
    begin(other, *range(1001, 1026))
    on_table = session.position
    effects = carry(other, session)
    assert import_words(effects) == ["25 results added.", "25 unfinished games added."]
    assert (len(session.shelf.rounds()), session.position) == (MOST_ROUNDS + 20, on_table)


def go_on(session):
    advance(session, 3)


def undo(session):
    session.undo()


def turn_back_and_play_otherwise(session):
    session.go_to(1)
    stray(session)


def restart(session):
    session.restart()


@pytest.mark.parametrize("later", [go_on, undo, turn_back_and_play_otherwise, restart, win])
def test_the_game_that_continues_the_other_is_kept_on_both_devices(session, later):
    advance(session, 4)
    other = (device := Device()).tab()
    carry(session, other)
    device.seconds += 10
    later(other)
    position = other.position
    assert Effect.UPDATED_GAME not in carry(session, other)
    assert carry(other, session)[Effect.UPDATED_GAME] == 1
    assert session.position == other.position == position


def test_a_game_played_differently_stays_as_it_is_and_keeps_the_help_taken_elsewhere(
    session, other
):
    for tab in (session, other):
        advance(tab, 2)
    other.go_to(0)
    other.play_turn(session.round.game.moves)  # the same cards, but as another turn
    other.note_help()
    advance(session, 5)
    position = session.position
    assert carry(other, session) == {Effect.LEFT_GAME: 1, Effect.UPDATED_RESULT: 1}
    assert (session.position, session.round.help) == (position, Help.ADVICE)


def test_a_solution_watched_on_one_device_cannot_be_won_on_the_other(session, other):
    advance(session)
    win(other, from_solution=True)
    other.open(FAN, "5")
    carry(other, session)
    win(session)
    assert figures(session).won == 0


def test_a_loss_that_became_a_win_is_told_as_updated(session, other):
    advance(session)
    session.open(FAN, "5")
    assert session.glance(FAN).won == 0
    win(other)
    other.open(FAN, "5")
    assert import_words(carry(other, session)) == ["1 result updated."]
    assert session.glance(FAN).won == 1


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
    assert bring_in(session, backup).effects == {Effect.LEFT_GAME: 1}
    assert session.shelf.order() == ["5"]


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
    position = session.position
    bring_in(session, BACKUP_1)
    assert (session.position, len(session.players.names())) == (position, 2)
    assert figures(session).won == 2


def test_an_import_never_makes_two_players_one(session):
    bring_in(session, BACKUP_1)
    players = session.players
    players.remove(players.find("Bo"))
    players.rename(players.current, "Bo")
    for _ in range(2):
        bring_in(session, BACKUP_1)
        assert list(players.names().values()) == ["Bo", "Bo (2)"]


def test_what_is_not_understood_is_kept_and_exported_again(session):
    later = {"rounds": [{"board": "7", "stock": 3}], "records": {"7": [1, "?"]}, "mistakes": []}
    backup = json.loads(BACKUP_1)
    backup["players"][2]["games"]["a-later-game"] = later
    backup["settings"]["a_later_setting"] = 3
    assert Effect.UNKNOWN in bring_in(session, json.dumps(backup)).effects
    session.switch_game(BOX_FAN)
    session.change_settings(sounds=True)
    zoe = json.loads(backup_of(session))["players"][2]
    assert (zoe["games"]["a-later-game"], zoe["settings"]["a_later_setting"]) == (later, 3)


def test_the_export_of_a_newer_versions_storage_holds_all_of_it(device, session):
    win(session)
    device.stored[PREFIX + "format"] = str(FORMAT + 1)
    backup = json.loads(backup_of(device.tab()))
    assert (backup["format"], backup["storage"]) == (FORMAT + 1, device.stored)


def test_an_import_that_does_not_fit_changes_nothing(device, session):
    device.room, before = len(device.stored) + 4, dict(device.stored)
    with pytest.raises(StorageError):
        bring_in(session, BACKUP_1)
    assert (device.stored, session.players.names(), device.notices) == (before, {}, [])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "not valid JSON"),
        ("[]", "not a Fan Solitaire backup"),
        ("[" * 10**6, "nested too deeply"),
        (BACKUP_1 + " " * 10**7, "larger than 10 MB"),
        (BACKUP_1.replace('"format":1', f'"format":{FORMAT + 1}'), "newer version"),
        (BACKUP_1.replace('"turns":["', '"turns":["KS-F","'), "illegal move"),
        (BACKUP_1.replace('"played":2', '"played":3'), '"played" is missing or damaged'),
        (BACKUP_1.replace("e1fbc695f9", "d11185261f"), "a player twice"),
        (BACKUP_1.replace('"players":[', '"players":[' + "{}," * 100), "more than 100 players"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_refused_with_its_reason(device, session, text, reason):
    before = dict(device.stored)
    with pytest.raises(NotationError, match=reason):
        bring_in(session, text)
    assert device.stored == before
