"""The course and the rated puzzles, taken as a player takes them."""

import pytest

import fan
from fan import method
from fan.course.chapters import Stage, Step, chapters, level_of, taught_in
from fan.course.students import moves_without
from fan.engine.errors import NotationError
from fan.method import Key
from fan.modes import commands
from tests.boards import opening_mistake
from tests.modes.table import Table
from tests.modes.test_hints import follow_hint
from tests.modes.test_tutorial import follow
from tests.saves.device import Device, backup_of, bring_in, sign_in

HOUSE = "la-belle-lucie,spaces=kings,redeals=0"


def onward(table):
    return next((b for b in table.buttons if b.style == "primary" and b.label != "Try again"), None)


def solve(table, key):
    """Plays as a student of that chapter, until there is a way on."""
    while not onward(table):
        position = table.position
        table.play(method.advise(position, level_of(position.variant, key)).move)
        assert not table.button("Try again"), table.words
    return table


def slip(table, key):
    for move in moves_without(table.position, key):
        if table.play(move).button("Try again"):
            return table
    raise AssertionError("No mistake was flagged.")


def take_chapter(table, key):
    """Reads every page, follows the example's arrows, and then plays by the technique."""
    while table.button("Next"):
        table.press("Next")
    table.press("Play it")
    while not onward(table):
        table.play(table.scene.marks.hint)
    for _ in list(Stage)[1:]:
        solve(table.press("Next"), key)


def learner(table):
    return table.modes.course.learner


def test_the_one_button_leads_a_newcomer_through_the_whole_course(visit):
    table = visit("?game=fan&deal=2").do(commands.learn)
    for _ in chapters(fan.FAN)[0]:
        follow(table)
        table.press(onward(table))
    for number, key in enumerate(taught_in(fan.FAN), 2):
        take_chapter(table, key)
        assert table.scene.celebrates and f"Chapters done: {number} of" in table.words
        table.press(onward(table))
    assert (table.scene.mode, learner(table).next_step) == ("puzzle", None)
    table.press("Back to my game")
    assert table.position == fan.deal(fan.FAN, 2)
    assert table.session.summary(fan.FAN).played == 0


@pytest.mark.parametrize("game", list(fan.VARIANTS)[1:])
def test_every_example_leads_to_its_aim_even_if_safe_cards_go_home_by_themselves(visit, game):
    table = visit(f"?game={game}&deal=1")
    table.session.change_settings(safe_home=True)
    for key in taught_in(fan.VARIANTS[game]):
        table.do(commands.learn, f"{key}.show").press("Play it")
        while not onward(table):
            table.play(table.scene.marks.hint)
        assert Step(key, Stage.SHOW) in learner(table).done


def test_house_rules_have_a_course_too(visit):
    table = visit(f"?game={HOUSE}&learn=pin.show")
    take_chapter(table, Key.PIN)
    assert {step.technique for step in learner(table).done} == {Key.PIN}
    assert table.position.variant == fan.variant_named(HOUSE) and fan.is_won(table.position)


def test_a_strong_player_can_go_straight_to_a_chapters_deal(visit):
    table = solve(visit("?game=fan&learn=free-move.deal"), Key.FREE)
    assert learner(table).done == set(chapters(fan.FAN)[1])


def test_a_chapters_deal_goes_on_where_it_was_left(visit):
    table = visit("?game=fan&learn=trace.deal")
    reached = table.play(table.do(commands.hint).scene.marks.hint).position
    table.modes.close()
    assert table.do(commands.learn, "trace.deal").position == reached


@pytest.mark.parametrize("key", [Key.FREE, Key.PIN])
def test_an_early_chapters_deal_is_hinted_with_no_later_technique(visit, key):
    table = visit(f"?game=fan&learn={key}.deal")
    taught = {"Safe home", "Free moves", *(["Never pin", "Any move"] * (key is Key.PIN))}
    while not table.scene.ending:
        assert table.do(commands.hint).scene.message.title in taught
        table.play(table.scene.marks.hint)


def test_a_mistake_is_stopped_and_named_and_the_step_waits(visit):
    table = visit("?game=fan&learn=pin.small")
    start = table.position
    assert "That loses" in slip(table, Key.PIN).words and "Never pin" in table.words
    assert table.reload().words == table.words
    assert table.press("Why?").scene.mode == "lesson"
    assert table.press("Try again").position == start and not learner(table).done
    assert learner(solve(table, Key.PIN)).done == {Step(Key.PIN, Stage.SMALL)}


def test_the_aim_counts_for_nothing_if_the_game_is_lost_on_the_way(visit):
    board = "7KKK-8HTH-9HJH-KHQH" + "-0" * 15
    table = visit(f"?game=fan&puzzle={board}&aim=8H&learn=pin.small").play("TH-JH", "8H-F")
    assert "That loses" in table.words and not learner(table).done


def test_a_reload_keeps_the_page_and_the_moves_and_back_closes_one_thing(visit):
    table = visit("?game=fan&learn=trace.show").press("Next", "Next")
    again = table.reload()
    assert (again.words, again.address, again.modes.depth) == (table.words, table.address, 2)
    again.modes.close()
    again.play(again.scene.marks.hint)
    assert (again.reload().words, again.reload().position) == (again.words, again.position)
    again.modes.close()
    assert again.scene.mode == "play"


def test_a_hint_keeps_to_the_techniques_learnt(visit):
    table = visit("?game=fan&learn=trace.full")
    known = level_of(fan.FAN, Key.TRACE)
    while not onward(table):
        advice = method.advise(table.position, known)
        assert table.do(commands.hint).scene.marks.hint == advice.move
        table.play(advice.move)


def test_links_with_a_wrong_step_or_aim(visit):
    assert "learn=home" in visit("?game=fan&learn=no-such.step").address
    with pytest.raises(NotationError):
        visit("?game=box-fan&puzzle=1&aim=AS")
    assert "cannot be won" in visit("?game=fan&puzzle=1&aim=KS").words


def test_progress_is_the_players_own_and_carries_to_other_games_and_devices(visit):
    table = visit("?game=fan&learn=trace.small")
    solve(table, Key.TRACE).do(commands.learn, "free-move.small")
    solve(table, Key.FREE)
    done = learner(table).done
    assert learner(table).next_step == Step(Key.FREE, Stage.SHOW)  # the first chapter begun
    assert learner(visit("?game=trefoil")).done == done
    assert learner(visit("?game=box-fan")).done == {Step(Key.TRACE, Stage.SMALL)}
    sign_in(table.session, "Ada")
    elsewhere = Table(Device(), "?game=fan")
    bring_in(elsewhere.session, backup_of(table.session))
    sign_in(elsewhere.session, "Ada")
    elsewhere.session.switch_game(fan.FAN)
    assert learner(elsewhere).done == done
    sign_in(elsewhere.session, "Bo")
    assert not learner(elsewhere).done


def test_without_the_solver_a_step_can_still_be_done(visit):
    table = visit("?game=fan&deal=2")
    table.host.is_broken = True
    assert learner(solve(table.do(commands.learn, "pin.half"), Key.PIN)).done


# The rating


def key_of(table):
    return Key(learner(table).try_on(table.modes.top.task.code).technique)


def results(table):
    return [attempt.is_solved for attempt in learner(table).tries]


def win(table):
    for move in fan.solve(table.position).moves:
        if not fan.is_won(table.position):  # the last cards go home by themselves
            table.play(move)
    return table


def test_only_the_first_unaided_try_at_a_puzzle_is_rated(visit):
    table = visit("?game=fan&deal=2").do(commands.puzzles)
    first = table.position
    assert table.press("Back to my game").do(commands.puzzles).position == first
    assert table.reload().words == table.words
    assert ", rated " in solve(table, key_of(table)).words
    assert results(table.reload()) == [True]

    key = key_of(table.press("Next"))
    slip(table, key).modes.top.restart()
    assert results(solve(table, key)) == [True, False]

    key = key_of(table.press("Next"))
    assert results(solve(follow_hint(table), key)) == [True, False, False]
    table.press("Next").modes.top.skip()
    assert results(table)[:4] == [True, False, False, False]

    ratings = learner(table).ratings
    assert ratings == sorted(ratings, reverse=True)
    assert table.modes.course.reopen(learner(table).tries[0].board) and table.position == first
    assert learner(solve(table, taught_in(fan.FAN)[0])).ratings == ratings


def test_a_friends_puzzle_is_played_but_not_rated(visit):
    table = visit("?game=fan&deal=2").do(commands.puzzles)
    table.modes.top.share()
    friend = Table(Device(), table.host.shared[-1][-1])
    assert solve(friend, key_of(table)).words.startswith("Right!") and results(friend) == []


def test_a_first_try_at_a_deal_is_rated_if_it_is_won_or_spoilt(visit):
    table = visit("?game=fan&deal=2").play(*fan.solve(fan.deal(fan.FAN, 2)).moves[:1])
    table.modes.dealer.open(fan.FAN, "3")
    table.host.finish()
    assert results(table) == []
    table.modes.dealer.open(fan.FAN, "2")
    assert results(win(table)) == [True]

    other = Table(Device(), "?game=fan&deal=2").play(*opening_mistake().moves)
    other.modes.dealer.open(fan.FAN, "3")
    other.host.finish()
    assert results(other) == [False]


def test_a_deal_won_with_a_hint_is_not_rated(visit):
    table = visit("?game=fan&deal=2").do(commands.hint)
    assert results(win(table)) == []
