from random import Random

import pytest

from fan import FAN, legal_moves, parse_board
from fan.engine.cards import DECK
from fan.formats.codec import board_code
from fan.saves.mistakes import Mistake
from fan.saves.records import Help, Record
from fan.session.glance import glance
from fan.session.statistics import Outcome, commonest_lesson, statistics
from tests.boards import position_of, winning_line
from tests.saves.device import advance, figures, win, winnable_deals


def test_a_game_counts_from_its_first_move_and_only_once(device, session):
    session.note_help()
    assert figures(session).played == 0
    advance(session, 3)
    session.undo()
    session.restart()
    session = device.tab()
    win(session)
    session.undo()
    session.redo()
    session.open(FAN, "2")
    win(session)
    assert (figures(session).played, figures(session).won) == (1, 1)


def test_a_game_left_ends_a_streak_but_one_on_the_table_does_not(session):
    first, second, third, fourth = winnable_deals(4)
    for code in (first, second):
        session.open(FAN, code)
        win(session)
    session.open(FAN, third)
    advance(session)
    assert (figures(session).streak, figures(session).win_rate) == (2, 1)
    session.open(FAN, fourth)
    assert (figures(session).streak, figures(session).best_streak) == (0, 2)


def test_a_deal_that_was_never_winnable_is_not_held_against_the_player(session):
    win(session)
    session.open(FAN, "1")
    session.play(legal_moves(session.position)[0])
    session.shelf.add_record("1", session.shelf.record("1")._replace(verdict="lost"))
    assert figures(session).history[-1].outcome is Outcome.IN_PROGRESS
    session.open(FAN, "5")
    result = figures(session)
    assert (result.played, result.unwinnable, result.streak, result.win_rate) == (1, 1, 1, 1)


def test_a_helped_win_is_told_apart_and_sets_no_record(session):
    session.note_help()
    win(session)
    result = figures(session)
    assert (result.won, result.helped, result.best_seconds, result.fewest_moves) == (
        1,
        1,
        None,
        None,
    )


def test_a_watched_solution_is_no_win_even_when_replayed(session):
    win(session, from_solution=True)
    session.open(FAN, "5")
    session.open(FAN, "2")
    win(session)
    assert [entry.outcome for entry in figures(session).history] == [Outcome.WATCHED]


@pytest.mark.parametrize("played_alone", [0, 1000])
def test_the_move_that_would_forfeit_the_win_is_known_beforehand(session, played_alone):
    """Either the watch grows long, or it reaches a certain win."""
    advance(session, played_alone)
    session.undo()
    line, warned = winning_line(FAN, 2), []
    session.store.write(session.shelf.record_key("2"), None)
    while session.round.help is not Help.WATCHED:
        warned.append(session.would_forfeit(line[len(session.round.game.moves)]))
        advance(session, from_solution=True)
    assert warned == [False] * (0 if played_alone else 10) + [True]
    session.restart()
    assert not session.would_forfeit(line[0])


def test_taking_over_from_the_solution_is_a_helped_win(session):
    advance(session, 2, from_solution=True)
    win(session)
    assert figures(session).helped == 1


def test_taking_over_after_a_long_watch_is_no_win(session):
    advance(session, 11, from_solution=True)
    win(session)
    assert figures(session).won == 0


def test_a_hint_before_the_first_move_is_not_forgotten(session):
    session.note_help()
    session.open(FAN, "5")
    session.open(FAN, "2")
    win(session)
    assert figures(session).helped == 1


def test_going_back_to_a_lost_game_changes_no_figure(session):
    advance(session)
    session.open(FAN, winnable_deals(1)[0])
    win(session)
    before = figures(session)
    session.open(FAN, "2")
    assert figures(session) == before


def test_a_board_made_by_hand_sets_no_record(session):
    ranked = sorted(DECK, reverse=True)
    fans = tuple(tuple(ranked[first : first + 3]) for first in range(0, 52, 3))
    session.open(FAN, board_code(session.position._replace(fans=fans)))
    assert (figures(session).won, figures(session).fewest_moves) == (1, None)


def test_a_pasted_deal_counts_but_a_half_played_position_does_not(session):
    session.open(FAN, board_code(position_of(FAN, "KH QH")))
    assert session.round.is_won  # by Auto complete
    assert figures(session).played == 0
    session.open(FAN, "2")
    session.open(FAN, board_code(parse_board(FAN, str(session.position))))
    session.play(legal_moves(session.position)[0])
    assert figures(session).played == 1


def test_a_win_joins_the_streak_when_it_is_won(session):
    advance(session)
    session.open(FAN, "3")
    advance(session)
    session.open(FAN, "2")
    win(session)
    assert figures(session).streak == session.glance(FAN).streak == 1
    session.open(FAN, "3")
    win(session)
    assert figures(session).streak == session.glance(FAN).streak == 2


@pytest.mark.parametrize("aid", [None, "undo", "restart", "note_help"])
def test_a_first_try_has_no_undo_restart_or_help(device, session, aid):
    advance(session, 2)
    if aid:
        getattr(session, aid)()
    win(session := device.tab())
    assert (figures(session).won, figures(session).first_try) == (1, 0 if aid else 1)


def test_results_are_told_apart_by_grade(session):
    for code, grade in zip(winnable_deals(4), ("hard", "easy", "hard", "any"), strict=True):
        session.open(FAN, code, grade)
        advance(session, 500 if session.shelf.records() else 1)
    assert figures(session).by_grade == {"easy": (1, 1), "hard": (1, 2)}


@pytest.mark.parametrize(("games", "spells"), [(0, 0), (5, 5), (13, 7), (2000, 12)])
def test_decisions_are_shown_in_spells_that_end_with_the_latest_game(games, spells):
    records = {str(n): Record(n, won=True, decisions=2, found=n == games - 1) for n in range(games)}
    shown = statistics(records).decisions
    assert [score.good for score in shown] == [0] * (spells - 1) + [1] * bool(spells)
    assert sum(score.total for score in shown) == 2 * min(games, 600)


def test_the_commonest_lesson_is_one_that_is_known_and_the_latest_of_equals():
    mistakes = [Mistake("", None, lesson) for lesson in "abbacxxx"]
    assert commonest_lesson(mistakes, "abc") == "a"
    assert commonest_lesson([], "abc") is None


@pytest.mark.parametrize("seed", range(6))
def test_the_running_totals_agree_with_the_full_account(session, seed):
    random, shelf = Random(seed), session.shelf
    for now in range(150):
        code = str(random.randint(1, 10 + 15 * seed))
        won, verdict = random.choice([(True, "won"), (False, ""), (False, ""), (False, "lost")])
        help_taken = Help(random.choice([0, 0, 0, 1, 1 if won else 2]))
        shelf.add_record(code, Record(now, won, help_taken, random.randrange(999), 0, verdict))
        on_table = random.choice([code, None])
        full = statistics(shelf.records(), on_table)
        quick = glance(shelf, on_table, session.clocks.today())
        assert quick[:4] == (full.played, full.won, full.streak, full.best_seconds)
