"""The analysis board, the solution, and who gets the credit for a move."""

import re

import pytest

import fan
from fan import FAN, NotationError
from fan.coach.free import is_free
from fan.engine.moves import REDEAL
from fan.formats.links import MOST_MOVES, parse_link
from fan.modes import commands
from fan.modes.review import Review
from fan.modes.scene import Look
from fan.saves.records import Help
from tests.boards import opening_mistake, stuck_game, winning_line
from tests.modes.table import Table
from tests.modes.test_hints import follow_hint
from tests.modes.test_play import finish
from tests.saves.device import Device, figures

DEAL = "?game=fan&deal=2"
LINE = winning_line(FAN, 2)
SLIP = opening_mistake()


def credit(table):
    words = table.do(commands.review).words
    table.modes.close()
    return tuple(map(int, re.search(r"(\d+) moves? mattered; you found (\d+)", words).groups()))


def test_it_opens_at_the_first_mistake_even_one_that_was_taken_back(visit):
    table = visit(DEAL).play(*SLIP.moves[:2])
    table.modes.game.undo()
    table.play(*LINE[1:3]).do(commands.review)
    assert "Move 2, taken back" in table.words and "It loses the game." in table.words
    assert table.position == SLIP.positions[1]
    assert table.scene.marks.arrows == {SLIP.moves[1]: Look.WRONG}
    assert table.press("Why?", "Next").position == SLIP.positions[2]
    table.modes.close()
    assert table.scene.mode == "review"
    assert table.press("Try again").words == "Find the move that keeps the win."
    assert table.play(SLIP.moves[1]).scene.mode == "lesson"


def test_no_try_is_forgotten(device, visit):
    table, tries = visit(DEAL), set()
    for move in LINE[:20]:
        for other in fan.legal_moves(table.modes.game.node.position):
            table.modes.game.play(other)
            tries.add(table.modes.game.node.moves)
            table.modes.game.undo()
        table.modes.game.play(move)
        tries.add(table.modes.game.node.moves)
    table.host.is_broken = True
    assert len(tries) > 50
    assert tries == {node.moves for node in device.tab().round.root.walk()} - {()}
    table.host.finish()


def test_try_again_answers_a_free_move_and_then_the_choice(visit):
    table = visit("?game=la-belle-lucie&deal=3").play(REDEAL).do(commands.review)
    assert re.search(r"Round 1: 0 home, of \d+ possible", table.words)
    position = table.press("Try again").position
    free = next(move for move in fan.legal_moves(position) if is_free(position, move))
    assert table.play(free).words == "Safe. The real choice is still to come."


def test_a_card_moved_in_review_starts_a_variation_and_leaves_the_game_alone(visit):
    table = visit(DEAL).play(*LINE[:3]).do(commands.review)
    before = table.session.round.saved()
    table.modes.top.go_to(table.modes.game.node.path[1])
    table.play(SLIP.moves[1])
    assert "Move 2, in a variation" in table.words and "It loses the game." in table.words
    assert table.press("Why?").words.startswith("This would lose")
    again = table.reload()
    assert (again.words, again.position) == (table.words, table.position)
    assert again.press("Back to the review").position == SLIP.positions[2]
    assert "cannot be won" in again.play(SLIP.moves[2]).press("Why?").words

    table.modes.close_to_depth(0)
    after = table.session.round.saved()
    assert (after.moves, after.first_try, after.tree.count(",")) == (
        3,
        True,
        before.tree.count(","),
    )
    assert not table.scene.can_redo


def test_playing_on_from_a_variation_makes_it_the_game(visit):
    table = visit(DEAL).play(*LINE[:3]).do(commands.review)
    table.modes.top.go_to(table.modes.game.node.path[1])
    table.play(SLIP.moves[1]).press("Play from here")
    assert (table.scene.mode, table.reload().position) == ("play", SLIP.positions[2])


def test_all_moves_gives_each_its_verdict_and_line_and_explains_the_one_selected(visit):
    table = visit(DEAL).play(*LINE[:3]).do(commands.review)
    table.modes.top.go_to(table.modes.game.node.path[1])
    position, choices = table.position, table.press("All moves").scene.panel.choices
    moves = fan.legal_moves(position)
    wins = [fan.solve(fan.play(position, move)).verdict == "won" for move in moves]
    assert [choice.look is Look.RIGHT for choice in choices] == wins
    assert [choice.detail.startswith("Keeps the win · Then:") for choice in choices] == wins
    assert [choice.is_chosen for choice in choices] == [move == LINE[1] for move in moves]
    losing = choices[wins.index(False)]
    table.press(losing, "Why?")
    assert table.scene.panel.title == f"This would lose: {losing.label}."


def test_moves_that_hints_gave_earn_nothing_and_another_way_earns_its_own(visit):
    table = visit(DEAL)
    for _ in range(14):
        follow_hint(table)
    assert credit(table)[1] == 0
    hinted = table.modes.game.node.moves
    table.modes.game.restart()
    finish(table)
    own = [n for n in table.modes.game.node.path[1:] if n.move not in hinted]
    mattered, found = credit(table.reload())
    assert mattered >= found >= sum(node.step.mattered for node in own) > 0
    assert not any(node.was_shown for node in own)


def test_a_move_found_unaided_keeps_its_credit_when_a_hint_later_shows_it(visit):
    table = finish(visit(DEAL))
    mattered, found = credit(table)
    end = table.modes.game.node
    table.modes.game.restart()
    table.do(commands.hint).modes.game.go_to(end)
    assert credit(table) == (mattered, found) == (found, found)


def test_a_move_that_a_lesson_dictated_earns_nothing(visit):
    table = visit(DEAL).play(*SLIP.moves[:2]).do(commands.hint)
    answer = table.modes.game.node.step.lesson.answer
    table.press("Take it back").play(*answer)
    assert all(node.was_shown for node in table.reload().modes.game.node.path[2:])


def test_the_move_that_a_paused_solution_points_at_earns_nothing(visit):
    table = visit(DEAL).do(commands.review).press("Solution").press("Pause", "Next move")
    move = table.scene.marks.hint
    table.press("Take over").play(move)
    assert [node.was_shown for node in table.modes.game.node.path[1:]] == [True, True]


def test_the_solution_is_a_line_of_the_review_and_asks_before_it_costs_the_win(visit):
    table = visit(DEAL).do(commands.review).press("Solution")
    while beat := table.scene.on_beat:
        beat()
    assert "a win will not count" in table.words and not table.button("Next move")
    assert (table.modes.top.node.depth, table.modes.game.node.depth) == (10, 0)
    assert table.session.round.help is Help.ADVICE
    table.press("Watch on")
    while beat := table.scene.on_beat:
        beat()
    assert fan.is_won(table.position)
    assert "does not count as a win" in table.press("Play from here").words
    assert figures(table.session).won == 0


def test_it_asks_in_an_earlier_game_too(visit):
    table = visit(DEAL).play(LINE[0])
    table.modes.dealer.open(FAN, "4")
    table.modes.push(Review.of_past(table.modes, table.session.saved_round(FAN, "2")))
    table.press("Solution")
    while beat := table.scene.on_beat:
        beat()
    assert "a win will not count" in table.words
    assert table.session.saved_round(FAN, "2").help is Help.ADVICE


def test_the_solution_waits_under_a_dialog_and_goes_through_a_redeal(visit):
    table = visit("?game=la-belle-lucie&deal=3").do(commands.review).press("Solution")
    table.modes.open_dialog("menu")
    assert table.scene.on_beat is None
    table.modes.close()
    while table.position.redeals == 2:
        (table.scene.on_beat or table.button("Watch on").act)()
    assert table.scene.marks.hint


def test_a_reload_keeps_the_review_at_its_step_with_the_other_tries(visit):
    table = visit(DEAL).play(*SLIP.moves)
    table.modes.game.restart()
    table.play(*LINE[:4]).do(commands.review).press("End", "Previous move")
    again = table.reload()
    assert (again.scene.mode, again.words, again.position) == (
        "review",
        table.words,
        table.position,
    )
    assert again.scene.panel.moves == table.scene.panel.moves
    again.modes.close()
    assert (again.scene.mode, again.scene.move_count) == ("play", 4)


def test_a_link_with_moves_leaves_the_visitors_game_and_record_alone(device, visit):
    visit(DEAL).play(LINE[0])
    stored = dict(device.stored)
    table = visit(f"{DEAL}&moves={','.join(map(str, SLIP.moves))}")
    assert (table.scene.mode, table.position) == ("review", SLIP.position)
    assert "A shared game: Not won · 3 moves · 1 mistake" in table.words
    table.press("Previous move", "Previous move")
    table.modes.close()
    assert (table.scene.move_count, device.stored) == (1, stored)

    before, table = figures(table.session), visit(f"{DEAL}&moves={','.join(map(str, SLIP.moves))}")
    table.press("Previous move", "Previous move", "Why?", "Back to the review", "All moves")
    table.modes.close()
    assert (table.scene.move_count, table.session.round.help) == (1, Help.ADVICE)
    assert figures(table.session)._replace(history=[]) == before._replace(history=[])


def test_the_coachs_help_with_a_friends_game_is_help_with_that_deal(visit):
    table = visit(f"?game=fan&deal=5&moves={fan.legal_moves(fan.deal(FAN, 5))[0]}")
    table.modes.top.restart()
    table.press("All moves").modes.close()
    assert figures(table.session).played == 0 and not figures(table.session).history
    assert visit("?game=fan&deal=5").session.round.help is Help.ADVICE


def test_a_friends_solution_stops_where_the_players_own_would(visit):
    table = visit("?game=box-fan&deal=3&moves=2C-F").press("Solution")
    while table.scene.on_beat:
        table.scene.on_beat()
    assert "a win will not count" in table.words


def test_a_shared_win_opens_on_its_deal_and_tells_of_help_and_undone_mistakes(visit):
    table = visit(DEAL).play(*SLIP.moves)
    table.modes.game.restart()
    link = finish(table.do(commands.hint)).press("Share").host.shared[0][-1]
    friend = Table(Device(), link)
    assert friend.position == table.session.round.root.position and not friend.scene.panel.moves
    assert re.search(r"Won with help · 0:00 · \d+ moves · 1 mistake", friend.words)
    assert friend.press("Next move").scene.panel.moves


def test_the_game_stays_in_the_list_while_another_try_is_on_the_table(visit):
    table = visit(DEAL).play(*SLIP.moves)
    table.modes.game.restart()
    game = finish(table).session.round.node
    moves = table.press("Review").scene.panel.moves
    assert "undone" in next(move for move in moves if move.is_chosen).style
    assert sum(not move.style for move in moves) == game.depth


def test_moves_from_another_tab_extend_the_game_under_review(device, visit):
    table = visit(DEAL).play(LINE[0]).do(commands.review)
    Table(device, DEAL).play(LINE[1])
    table.session.follow_storage()
    assert [move.number for move in table.scene.panel.moves if not move.style] == ["1", "2"]
    assert "taken back" not in table.press(table.scene.panel.moves[-1]).words


def test_the_clock_stops_at_a_dead_end(device, visit):
    table = visit(DEAL).play(*stuck_game().moves)
    taken = table.session.round.milliseconds
    device.seconds += 60
    assert table.session.round.milliseconds == taken


def test_a_reload_judges_the_whole_variation_again(visit):
    table = visit(f"{DEAL}&moves=AS-F").play("9H-TH", "AD-F").reload()
    assert [move.look for move in table.scene.panel.moves].count(Look.WRONG) == 1


def test_a_friend_plays_a_shared_game_first_and_then_compares(device, visit):
    table = visit(DEAL).play(*(lost := stuck_game().moves)[:-1])
    device.seconds += 75
    link = table.play(lost[-1]).press("Share").host.shared[0][-1]
    friend = Table(Device(), link)
    assert friend.position == table.position
    finish(friend.press("Play this deal").reload())
    friend = friend.reload()
    assert f"Your friend: Not won · 1:15 · {len(lost)} moves · 1 mistake" in friend.words
    assert re.search(r"You: Won · 0:00 · \d+ moves · 0 mistakes", friend.words)
    assert figures(friend.session).first_try == 1


def test_somebody_elses_own_review_is_a_shared_game(visit):
    address = visit(DEAL).play(*SLIP.moves).do(commands.review).address
    assert "A shared game" in Table(Device(), address).words


def test_a_link_names_its_illegal_move_and_its_limit(visit):
    with pytest.raises(NotationError, match=r"Move 2, KS-F, is illegal\. \w+"):
        visit(f"{DEAL}&moves={LINE[0]},KS-F")
    assert len(parse_link(f"{DEAL}&moves={'%2C'.join(['7H-8H'] * MOST_MOVES)}").moves) == MOST_MOVES
    with pytest.raises(NotationError, match="at most 1000 moves"):
        parse_link(f"{DEAL}&moves={'7H-8H,' * (MOST_MOVES + 1)}")
    with pytest.raises(NotationError, match="no deal or board"):
        parse_link("?game=fan&moves=AS-F")
