import pytest

from fan import BOX_FAN, FAN, deal, legal_moves
from fan.games import VARIANTS
from fan.saves.mistakes import MOST_MISTAKES
from fan.saves.shelf import MOST_ROUNDS
from fan.saves.store import Notice
from tests.boards import hasty_game
from tests.saves.device import Device, advance, begin, dead_end, sign_in

FULL = range(1000, 1000 + MOST_ROUNDS)


@pytest.fixture(scope="module")
def full_shelf():
    begin((device := Device()).tab(), *FULL)
    return device.stored


def unfinished(session):
    return {int(saved.board) for saved in session.shelf.rounds() if saved.is_in_progress}


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_each_game_is_kept_as_it_was_left(device, session, variant):
    game = hasty_game(variant, 617, most_moves=40)
    session.open(variant, "617")
    for move in game.moves:
        session.play(move)
    session.undo()
    session.switch_game(BOX_FAN if variant == FAN else FAN)
    again = device.tab()
    again.switch_game(variant)
    assert again.position == game.positions[-2]
    again.redo()
    assert again.position == game.position


def test_boards_that_were_only_looked_at_are_not_kept(session):
    advance(session, 3)
    position = session.position
    for number in range(100, 110):
        session.open(FAN, str(number))
    session.open(FAN, "2")
    assert (session.position, session.shelf.order()) == (position, ["2"])


def test_a_live_game_is_dropped_only_from_a_full_shelf_and_with_a_notice(full_shelf):
    session = (device := Device(full_shelf)).tab()
    for number in (1, 2, FULL[0], 3):
        session.open(BOX_FAN, str(number))
    assert (unfinished(session), device.notices) == (set(FULL), [])
    for number, oldest in ((3, FULL[1]), (4, FULL[2])):
        begin(session, number)
        device.notices.clear()
        session.open(BOX_FAN, "9")
        assert oldest not in unfinished(session)
        assert len(unfinished(session)) == MOST_ROUNDS >= 200
        assert Notice.DROPPED in device.notices


def test_games_without_a_future_go_first_and_in_silence(device, session, monkeypatch):
    monkeypatch.setattr("fan.saves.shelf.MOST_ROUNDS", 5)
    begin(session, 11, variant=FAN)
    session.open(FAN, "12", "daily", device.today)
    session.open(FAN, "2")
    session.play_turn(dead_end())
    session.open(FAN, "13")
    session.note_help()
    begin(session, 14, variant=FAN)
    session.note_lost()
    for number, gone in ((21, None), (22, "2"), (23, "13"), (24, "14")):
        before = set(session.shelf.order())
        begin(session, number, variant=FAN)
        assert before - set(session.shelf.order()) == ({gone} if gone else set())
    assert device.notices == []


def test_a_game_that_its_list_has_lost_is_found_again(session):
    begin(session, 1, 2, 3)
    session.shelf.set_order(["3", "999"])
    assert [saved.board for saved in session.shelf.rounds()] == ["3", "1", "2"]


def test_the_latest_mistakes_are_kept_once_each(device, session):
    starts = [deal(BOX_FAN, number) for number in range(1, MOST_MISTAKES + 3)]
    made = [(start, legal_moves(start)[0], "pinned") for start in starts]
    begin(session, 1)
    session.note_review(session.shelf, session.round, 1, 0, made)
    kept = session.shelf.mistakes()
    assert [mistake.move for mistake in kept] == [move for _, move, _ in made[2:]]
    session.shelf.note_solved(kept[-1].board)
    session.note_review(session.shelf, session.round, 1, 0, made[-5:])
    assert device.tab().shelf.mistakes() == [*kept[:-1], kept[-1]._replace(is_solved=True)]


def test_a_late_review_goes_to_its_own_game_and_player_unless_they_are_gone(device, session):
    sign_in(session, "Ada")
    advance(session)
    shelf, round_ = session.shelf, session.round
    sign_in(session, "Bo")
    session.note_review(shelf, round_, 5, 4)
    assert (shelf.record("2").decisions, shelf.record("2").found) == (5, 4)
    session.players.remove(shelf.player_id)
    session.note_review(shelf, round_, 6, 4, [(round_.game.start, round_.game.moves[0], "pinned")])
    assert not [key for key in device.stored if shelf.player_id in key]


def test_starting_and_playing_read_no_other_result_or_game(full_shelf):
    device = Device(full_shelf)
    device.tab().glance(BOX_FAN)
    read, get = [], device.get
    device.get, device.texts = lambda key: read.append(key) or get(key), None
    session = device.tab()
    session.undo()
    session.redo()
    assert session.glance(BOX_FAN).played == MOST_ROUNDS
    boards = {key.rpartition(":")[2] for key in read if ":round:" in key or ":record:" in key}
    assert boards == {str(FULL[-1])}
