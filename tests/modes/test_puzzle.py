from datetime import timedelta

import pytest

import fan
from fan import FAN
from fan.course.chapters import chapters
from fan.engine.moves import REDEAL
from fan.formats.codec import board_code
from fan.modes import commands
from fan.saves.mistakes import Mistake
from tests.boards import opening_mistake, position_of
from tests.modes.table import Table
from tests.modes.test_hints import follow_hint
from tests.saves.device import Device

DEAL = "?game=fan&deal=2"
PINNING = position_of(FAN, "8H TH", "9H JH", "KH QH")
PUZZLE = f"?game=fan&puzzle={board_code(PINNING)}"


def test_each_move_gets_its_own_verdict_whatever_came_before(visit):
    table = visit(PUZZLE)
    assert (table.scene.mode, table.words) == ("puzzle", "Find the move that keeps the win.")
    assert table.play("JH-QH").words == "Right!"
    table.modes.top.undo()
    assert table.words == "Find the move that keeps the win."
    assert table.play("TH-JH").scene.mode == "lesson"
    table.modes.close()
    assert table.words == "That move loses."
    assert table.press("Try again").play("TH-JH").press("Try again").position == PINNING


def test_restart_goes_back_to_the_question_and_not_to_the_free_moves_before_it(visit):
    start = position_of(FAN, "8H TH", "9H JH", "KH QH", "KS")
    table = visit(f"?game=fan&puzzle={board_code(start)}")
    assert table.position == PINNING and not table.scene.can_undo
    table.play("JH-QH").modes.top.restart()
    assert table.position == table.reload().position == PINNING


def test_the_trap_is_told_as_a_move_that_was_not_played(visit):
    table = visit(PUZZLE).play("JH-QH").press("The trap")
    assert table.words.startswith("This would lose: 10♥ onto J♥.") and "Your" not in table.words
    again = table.reload()
    assert again.words == table.words
    again.modes.close()
    assert again.words == "Right!"


def test_a_puzzle_leaves_the_game_as_it_is(visit):
    table = visit(DEAL).play(opening_mistake().moves[0])
    saved = table.session.round.saved()
    table.do(commands.puzzles).do(commands.hint).press("Back to my game")
    assert table.session.round.saved()._replace(ms=0) == saved._replace(ms=0)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("1", "This position cannot be won, so it is no puzzle."),
        (board_code(position_of(FAN, "QH KH")), "No move is proved to be a mistake."),
    ],
)
def test_a_link_to_no_puzzle_asks_for_nothing(visit, code, words):
    assert visit(f"?game=fan&puzzle={code}").words == words


def test_a_mistake_that_was_taken_back_is_the_next_puzzle_until_it_is_solved(visit):
    game = opening_mistake()
    table = visit(DEAL).play(*game.moves).do(commands.hint).press("Take it back")
    assert table.do(commands.puzzles).words == "You slipped here once. Find a better move."
    assert table.modes.top.node.root.position == game.positions[1]
    assert table.reload().words == table.words
    assert follow_hint(table).words == table.reload().words
    assert table.words == "Right! It comes back in 1 day."
    assert table.do(commands.puzzles).modes.top.node.root.position != game.positions[1]


def test_an_early_redeal_is_answered_by_the_coachs_own_move(visit):
    table = visit("?game=la-belle-lucie&deal=2").play("7D-8D", "AS-F", REDEAL, REDEAL)
    table.do(commands.review).do(commands.puzzles)
    while table.words.startswith("You slipped"):
        assert follow_hint(table).words.startswith("Right!")
        table.press("Next")


def test_a_shared_puzzle_has_the_same_trap_for_its_receiver(visit):
    table = visit().do(commands.puzzles, "pinned")
    for _ in range(4):
        table.modes.top.share()
        friend = Table(Device(), table.host.shared[-1][-1])
        assert (friend.address, friend.position) == (table.address, table.position)
        assert fan.solve(fan.play(friend.position, friend.modes.top.link().trap)).verdict == "lost"
        table.modes.top.series.open_next()
        table.host.finish()


def with_own_mistake(visit):
    table = visit(f"?game=fan&board={board_code(PINNING)}").play("TH-JH").do(commands.hint)
    return table.press("Take it back")


def test_a_mistake_comes_back_at_growing_intervals_and_sooner_after_a_miss(visit, device):
    table, gaps = with_own_mistake(visit), []
    for move in ("JH-QH", "JH-QH", "TH-JH", "JH-QH", "JH-QH", "JH-QH", "JH-QH", "JH-QH"):
        assert table.do(commands.puzzles).position == PINNING
        table.play(move).modes.close_to_depth(0)
        for days in range(100):
            if table.modes.course.learner.due(device.today):
                gaps.append(days)
                break
            device.today += timedelta(1)
    assert gaps == [3, 7, 1, 3, 7, 21, 60]


def test_a_few_mistakes_a_day_come_between_chapters_and_can_be_opened_again(visit, device):
    table = visit(DEAL)
    boards = [fan.deal(FAN, number) for number in range(1, 9)]
    mistakes = [Mistake(board_code(b), fan.legal_moves(b)[0], "pinned") for b in boards]
    table.session.shelf.add_mistakes(mistakes)
    course = table.modes.course
    for step in (*chapters(FAN)[0], *chapters(FAN)[1]):
        assert course.learner.next_thing(device.today) == step
        course.learner.note_done(step)
    for mistake in mistakes[:-6:-1]:
        assert course.learner.next_thing(device.today) is None
        assert course.learner.due(device.today)[0].board == mistake.board
        course.learner.note_recall(mistake.board, device.today, is_right=True)
    assert course.learner.next_thing(device.today) == chapters(FAN)[2][0]
    assert course.reopen(mistakes[-1].board) and table.modes.position == boards[-1]


def test_try_again_asks_the_question_again_after_a_reload_in_the_lesson(visit):
    table = visit(f"?game=fan&puzzle={board_code(fan.deal(FAN, 2))}&trap=9H-TH")
    question = table.words
    assert table.play("9H-TH").reload().press("Try again").words == question
