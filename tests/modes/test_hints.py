"""Hints, lessons and practice mode."""

import pytest

import fan
from fan import BOX_FAN, FAN, LA_BELLE_LUCIE
from fan.coach.protocol import FindMistake, JudgeMove
from fan.engine.moves import REDEAL
from fan.modes import commands
from fan.modes.scene import Look
from tests.boards import link_to, opening_mistake, position_of, winning_line

DEAL = "?game=fan&deal=2"
ONE_UNDO_FROM_A_WIN = (
    "?game=la-belle-lucie&board=34TT-9H-KD7C6C-JDJC-4HTH-QCJS8H7H-TC9C-0-0-8C-6H-KCQD-0-5CKSQS"
    "-0-JH5H-0-KHQH-0-N325142929-R2"
)


def practise(table, is_on=True):
    table.session.change_settings(practice=is_on)
    return table


def follow_hint(table):
    return table.play(table.do(commands.hint).scene.marks.hint)


@pytest.mark.parametrize("safe_home", [False, True])
@pytest.mark.parametrize("query", ["?game=box-fan&deal=172", "?game=free-fan&deal=1"])
def test_hints_alone_win_even_if_the_solver_fails_after_a_reload(visit, query, safe_home):
    table = visit(query)
    table.session.change_settings(safe_home=safe_home)
    for _ in range(9):
        follow_hint(table)
    table = table.reload()
    table.host.is_broken = True
    for _ in range(150):
        if not table.scene.ending:
            follow_hint(table)
    assert "You won!" in table.words


def test_a_move_back_and_forth_needs_no_search_and_hints_still_end(visit):
    table = visit("?game=shamrocks&deal=2")
    for _ in range(300):
        if not table.scene.ending:
            follow_hint(table)
    assert "You won!" in table.words


def test_an_undecided_search_says_so_and_can_go_on(visit):
    table = visit("?game=box-fan&deal=617")
    table.host.change = lambda q: q._replace(nodes=0) if q[-1] == 20_000 else q
    assert "Undecided so far. An unproved suggestion" in table.do(commands.hint).words
    assert "Undecided" not in table.press("Search longer").words
    assert table.scene.marks.hint


def test_a_search_shows_progress_and_is_dropped_with_what_it_was_for(visit):
    table = visit("?game=box-fan&deal=617")
    commands.hint(table.modes)
    assert table.modes.scene().message.is_busy
    assert not table.play(winning_line(BOX_FAN, 617)[0]).scene.message
    assert not table.session.round.help


def test_a_solver_that_fails_is_told_and_can_be_asked_again(visit):
    table = visit(DEAL)
    table.host.is_broken = True
    assert "could not run" in table.do(commands.hint).words
    table.host.is_broken = False
    assert table.press("Try again").scene.marks.hint


def test_a_redeal_is_not_advised_without_saying_what_this_deal_could_have_done(visit):
    table = visit(ONE_UNDO_FROM_A_WIN).play("9H-TH").do(commands.hint)
    assert table.words.startswith("This deal could have been won without a redeal. Redeal")
    assert table.press("Why?", "Take it back").scene.move_count == 0
    assert table.do(commands.can_win).words == "You can win in this deal."


def test_counts_are_of_the_cards_that_are_not_home_yet(visit):
    table = visit("?game=la-belle-lucie&deal=3")
    practise(table)
    more = int(table.scene.verdict.sign)
    assert table.do(commands.can_win).words == f"{more} more cards can go home in this deal."
    while table.do(commands.hint).scene.marks.hint != REDEAL:
        follow_hint(table)
    assert (table.position.cards_home, table.scene.verdict.sign) == (more, "+0")
    assert table.do(commands.can_win).words == "No more cards can go home in this deal."


def test_a_hint_never_denies_a_trap_that_is_there(visit):
    table = visit("?game=box-fan&deal=617")
    for _ in range(32):
        position = table.do(commands.hint).position
        if "Nothing is at stake" in " ".join(table.press("Why?").scene.panel.words):
            for move in fan.legal_moves(position):
                assert fan.solve(fan.play(position, move)).verdict == "won"
        follow_hint(table)


def test_a_lost_game_gets_its_lesson_one_link_at_a_time(visit):
    game = opening_mistake()
    table = visit(DEAL).play(*game.moves).do(commands.can_win)
    assert table.words == "No, this position cannot be won."
    scene = table.press("Why?").scene
    assert table.words.startswith("Move 2 lost the game")
    assert (scene.mode, scene.position, scene.can_move) == ("lesson", game.positions[1], False)
    assert "warns against" in table.words
    assert table.press("Next").scene.marks.cards[game.moves[1].card] is Look.WRONG
    assert "That locks in the 10♦, so diamonds cannot get past the 9." in table.press("Next").words
    again = table.reload()
    assert (again.scene.mode, again.words, again.position) == (
        "lesson",
        table.words,
        table.position,
    )

    table.modes.close()
    assert (table.position, bool(table.button("Practice mode"))) == (game.position, True)
    table.host.asked.clear()
    assert table.do(commands.hint).press("Take it back").position == game.positions[1]
    assert not any(isinstance(q, FindMistake | JudgeMove) for q in table.host.asked[1:])


def test_a_hopeless_board_gets_its_reason(visit):
    table = visit(link_to(position_of(FAN, "TH QH JH", "KH", "KS"))).do(commands.hint)
    assert "never winnable" in table.words and table.button("Try another deal")


def test_a_last_deal_that_fell_lost_is_traced_to_an_earlier_mistake(visit):
    table = visit("?game=la-belle-lucie&deal=2").play(REDEAL, REDEAL)
    assert fan.solve(table.position).verdict == "lost"
    table.play(fan.legal_moves(table.position)[0]).do(commands.hint)
    assert table.words.startswith("Move 1 cost you cards: Redeal")
    assert table.press("Take it back").position == fan.deal(LA_BELLE_LUCIE, 2)


def test_practice_mode_flags_a_mistake_even_after_a_quick_next_move(visit):
    game, table = opening_mistake(), practise(visit(DEAL))
    assert table.scene.verdict.text == "Can be won"
    assert table.play(*game.moves).words.startswith("Move 2 lost the game")
    assert table.scene.verdict.text == "Cannot be won"
    assert table.press("Take it back").scene.verdict.text == "Can be won"
    assert table.session.round.help
    assert practise(table, False).scene.verdict is None


def test_undo_in_a_lesson_closes_it_and_takes_a_move_back(visit):
    table = visit(DEAL).play(*opening_mistake().moves).do(commands.hint)
    table.modes.top.undo()
    assert (table.scene.mode, table.scene.move_count) == ("play", 2)
