"""The player's own game: playing, taking back, the clock and the ending."""

import pytest

import fan
from fan import FAN, LA_BELLE_LUCIE
from fan.engine.cards import DECK
from fan.engine.moves import REDEAL
from fan.engine.rules import RefusedError
from fan.formats.codec import board_code
from fan.modes import commands
from fan.modes.scene import Event
from tests.boards import CIRCLING, link_to, stuck_game, winning_line
from tests.saves.device import advance, figures, sign_in, win

DEAL = "?game=fan&deal=2"
LINE = winning_line(FAN, 2)


def finish(table, line=LINE):
    for move in line[table.modes.top.node.move_count :]:
        if not fan.is_won(table.modes.top.node.position):
            table.modes.top.play(move)
    return table


def test_a_turn_of_several_moves_is_played_whole_or_not_at_all(visit):
    table = visit(DEAL)
    with pytest.raises(RefusedError):
        table.modes.game.play(LINE[0], LINE[0])
    assert not table.session.round.root.children
    table.modes.game.play(*LINE[:3])
    assert table.scene.move_count == 3
    table.modes.game.undo()
    assert (table.scene.can_undo, table.scene.can_redo) == (False, True)
    events = [change.event for change in table.changes if change.event is not Event.NONE]
    assert events == [Event.OPENED, Event.PLAYED, Event.UNDONE]


def test_the_clock_stops_under_a_dialog_or_a_mode_and_is_saved_then(device, visit):
    table = visit(DEAL).play(LINE[0])
    for cover in (lambda modes: modes.open_dialog("menu"), commands.review, commands.learn):
        device.seconds += 10
        table.do(cover)
        assert device.tab().round.milliseconds == table.session.round.milliseconds
        device.seconds += 100
        table.modes.close()
    assert table.session.round.milliseconds // 1000 == 30


def test_a_restart_can_be_taken_back_with_its_time(device, visit):
    table = visit(DEAL).play(*LINE[:4])
    device.seconds += 60
    table.modes.game.restart()
    assert (table.scene.move_count, table.session.round.milliseconds) == (0, 0)
    table.press("Undo the restart")
    assert (table.scene.move_count, table.session.round.milliseconds // 1000) == (4, 60)


def test_a_win_is_told_and_stays_won_until_its_deal_is_opened_again(device, visit):
    table = finish(visit(DEAL))
    assert "You won!" in table.words and "No mistakes" in table.words
    assert table.scene.celebrates and "You won!" in table.reload().words
    table.modes.dealer.open(FAN, "2")
    again = table.scene
    assert (again.move_count, again.can_redo, again.ending) == (0, False, None)
    assert figures(device.tab()).won == 1


def test_a_dead_end_is_told_and_so_are_moves_that_only_go_round(visit):
    table = visit(DEAL).play(*stuck_game().moves)
    assert "No moves left" in table.words and table.button("Share")
    assert "back-and-forth" in visit(link_to(CIRCLING)).words


@pytest.mark.parametrize("out_of_order", [0, 1, 4])
def test_a_board_arranged_by_hand_is_no_win(visit, out_of_order):
    cards = sorted(DECK, reverse=True)
    fans = [tuple(cards[first:51:17]) for first in range(17)] + [(cards[51],)]
    fans[:out_of_order] = [(a, c, b) for a, b, c in fans[:out_of_order]]
    start = fan.deal(FAN, 1)._replace(fans=tuple(fans))
    table = finish(visit(link_to(start)), fan.solve(start).moves)
    assert "Only a whole, shuffled deal is counted" in table.words
    assert table.session.summary(FAN).played == 0


def test_a_real_deal_counts_however_it_was_entered(visit):
    table = finish(visit(link_to(fan.deal(FAN, 2))))
    assert table.session.summary(FAN).won == 1


def test_new_deal_keeps_the_game_and_needs_no_solver(visit):
    table = visit(DEAL).play(LINE[0])
    table.host.is_broken = True
    table.modes.dealer.new_deal()
    assert "no promise of a win" in table.words and table.scene.label == "Any shuffle"
    assert table.press("Go back to it").scene.move_count == 1


def test_a_winnable_deal_comes_with_its_hints(visit):
    table = visit(DEAL)
    table.modes.dealer.choose_shuffle("winnable")
    assert table.scene.label in ("Easy", "Medium", "Hard")
    table.host.is_broken = True
    assert table.do(commands.hint).scene.marks.hint


def test_a_house_game_gets_graded_deals_and_no_daily_board(visit):
    table = visit("?game=la-belle-lucie,redeals=3")
    assert (table.position.redeals, table.scene.label) == (3, "Easy")
    assert fan.solve(table.position).verdict == "won"
    assert table.play(REDEAL).reload().position.redeals == 2
    table.modes.daily.open_today()
    assert "no daily board" in table.words


def test_a_hasty_redeal_offers_undo_and_a_real_one_its_layout(visit):
    table = visit("?game=la-belle-lucie&deal=3").play(REDEAL)
    assert table.press("Undo").position.redeals == 2
    start = next(
        board
        for board in (fan.deal(LA_BELLE_LUCIE, number) for number in range(1, 99))
        if all(card.rank > 1 for card in board.tops)
    )
    table.modes.dealer.open(LA_BELLE_LUCIE, board_code(start), "real")
    scene = table.play(REDEAL).press("Enter it").scene
    assert (scene.mode, scene.position.redeals, any(scene.position.fans)) == ("editor", 1, False)


def test_an_offer_waits_its_turn_and_is_answered_by_playing_on(visit):
    table = visit(DEAL)
    assert table.button("Teach me")
    assert table.play(*LINE[:2]).button("Teach me")
    assert not table.play(LINE[2]).scene.offer
    assert not visit("?game=fan&deal=5").scene.offer


def test_another_tabs_moves_arrive_in_the_same_tree_under_an_open_review(device, visit):
    table = visit(DEAL).play(*LINE[:2]).do(commands.review)
    advance(other := device.tab(), 3)
    table.session.follow_storage()
    assert table.scene.mode == "review"
    table.modes.close()
    assert table.position == other.round.node.position
    win(other)
    table.session.follow_storage()
    assert "You won!" in table.words


def test_a_change_of_player_closes_what_was_about_the_other(visit):
    table = visit(DEAL)
    sign_in(table.session, "Ada")
    table.play(*LINE[:2]).do(commands.review)
    sign_in(table.session, "Bo")
    assert (table.scene.mode, table.scene.move_count) == ("play", 0)
