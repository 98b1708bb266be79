import pytest

from fan import BOX_FAN, FAN, deal, legal_moves
from fan.games import VARIANTS
from fan.saves.records import Help
from fan.session.statistics import whole_history
from tests.boards import hasty_game
from tests.saves.device import (
    HOUSE_GAME,
    Device,
    advance,
    begin,
    figures,
    go_back,
    lines_of,
    mistakes,
    play,
    settle,
    stray,
    wait_for,
    win,
)


@pytest.mark.parametrize("variant", [*VARIANTS.values(), HOUSE_GAME], ids=lambda game: game.key)
def test_each_game_is_kept_as_it_was_left(device, session, variant):
    game = hasty_game(variant, 617, most_moves=40)
    session.open(variant, "617")
    play(session, *game.moves)
    go_back(session)
    session.switch_game(BOX_FAN if variant == FAN else FAN)
    again = device.tab()
    again.switch_game(variant)
    assert again.round.node.position == game.positions[-2]
    assert again.round.cursor.next.position == game.position
    assert [shelf.variant for shelf in again.shelves if shelf.totals().listed] == [variant]


def test_boards_that_were_only_looked_at_are_not_kept(device, session):
    advance(session, 3)
    for number in range(100, 110):
        session.open(FAN, str(number))
    session.open(FAN, "2")
    assert session.round.node.move_count == 3
    assert [key for key in device.stored if "round:" in key] == [session.shelf.round_key("2")]


def test_no_game_and_no_mistake_pushes_another_out(device, session):
    begin(session, *range(1, 251))
    session.shelf.add_mistakes(made := mistakes(BOX_FAN, range(1, 121)))
    again = device.tab()
    history = whole_history(again.shelf)
    assert [entry.code for entry in history] == [str(number) for number in range(1, 251)]
    assert all(again.saved_round(BOX_FAN, entry.code).is_in_progress for entry in history)
    assert [mistake.name for mistake in again.shelf.mistakes()] == [m.name for m in made]


def test_a_mistake_is_kept_once_and_stays_solved(device, session):
    session.shelf.add_mistakes(made := mistakes(FAN, [1, 2, 3]))
    session.shelf.add_mistakes([made[1]._replace(is_solved=True)])
    session.shelf.add_mistakes(made)
    assert [mistake.is_solved for mistake in device.tab().shelf.mistakes()] == [False, True, False]
    assert len(session.shelf.latest_lessons()) == 3


def test_the_score_of_a_game_with_redeals_is_kept_with_its_result(device, session):
    begin(session, 1, variant=HOUSE_GAME)
    session.shelf.add_record("1", session.shelf.record("1")._replace(home=21, most=47))
    go_back(session)
    record = device.tab().shelf.record("1")
    assert (record.home, record.most) == (21, 47)


def test_an_earlier_game_is_fetched_only_when_it_is_wanted():
    win(session := (device := Device(is_slow=True)).tab())
    moves = session.round.node.moves
    begin(session, 5, variant=FAN)
    settle(session)
    again, found = device.tab(), []
    assert (figures(again).won, again.shelf.round("2")) == (1, None)
    again.shelf.with_round("2", lambda: found.append(again.saved_round(FAN, "2").node.moves))
    settle(again)
    assert found == [moves]


def test_a_game_opened_before_it_was_fetched_overwrites_nothing():
    session = (device := Device(is_slow=True)).tab()
    advance(session, 5)
    go_back(session, 5)
    stray(session)
    session.round.note_help()
    lines = lines_of(session.round)
    session.open(FAN, "5")
    settle(session)
    (again := device.tab()).open(FAN, "2")
    settle(again)
    assert (lines_of(again.round), again.round.help) == (lines, Help.ADVICE)


def test_a_removed_game_leaves_nothing_and_no_other_tab_brings_it_back():
    session = (device := Device(is_slow=True)).tab()
    advance(session, 2)
    settle(session)
    other = device.tab()
    session.open(FAN, "5")
    wait_for(session, session.shelf.fetch(["2"]))
    session.remove_game(FAN, "2")
    settle(session, other)
    device.seconds += 5
    other.set_visible(False)
    settle(other)
    assert figures(device.tab()).played == 0
    assert session.shelf.round_key("2") not in device.stored


def test_starting_and_playing_read_no_other_page_of_results(device, session, monkeypatch):
    begin(session, *range(1, 101))
    read, get = set(), type(session.store.database).get
    spy = lambda database, key: read.add(key) or get(database, key)  # noqa: E731
    monkeypatch.setattr(type(session.store.database), "get", spy)
    again = device.tab()
    go_back(again)
    play(again, legal_moves(deal(BOX_FAN, 100))[-1])
    assert figures(again).played == again.summary(BOX_FAN).played == 100
    assert sorted(key.split(":")[0] for key in read if key[0] == "r") == ["results", "round"]
