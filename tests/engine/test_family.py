"""Cells, redeals, the draw and a fan's limit, and the values that carry them."""

import copy

import pytest

import fan
from fan import FAN, FREE_FAN, LA_BELLE_LUCIE, SHAMROCKS, THREE_SHUFFLES, parse_card, parse_move
from fan.engine.autoplay import click_move, followers
from tests.boards import position_of

KNOT = ("TH QH JH", "KH")


def moves(position):
    return set(map(str, fan.legal_moves(position)))


def after(position, *written):
    for move in written:
        position = fan.play(position, parse_move(move))
    return position


def test_a_cell_holds_any_one_card_which_leaves_as_a_top_card_does():
    position = after(position_of(FREE_FAN, *KNOT), "JH-C2")
    assert position == position_of(FREE_FAN, "TH QH", "KH", cells="- JH")
    assert moves(position) == {"QH-KH", "QH-C1", "KH-C1", "JH-QH"}
    assert after(position, "QH-C").cells == (parse_card("QH"), parse_card("JH"))
    assert not fan.is_won(position_of(FREE_FAN, cells="KH -"))


def test_going_from_cell_to_cell_is_allowed_but_is_no_move():
    position = position_of(FREE_FAN, "QH", cells="KH -")
    assert after(position, "KH-C2").cells == (None, parse_card("KH"))
    assert "KH-C2" not in moves(position)


def test_a_click_takes_a_cell_last():
    position = position_of(FREE_FAN, "TH QH", "KH JH")
    assert str(click_move(position, parse_card("JH"))) == "JH-QH"
    assert str(click_move(position, parse_card("QH"))) == "QH-C1"


def test_a_redeal_is_a_move_until_none_is_left():
    position = position_of(LA_BELLE_LUCIE, *KNOT)
    assert moves(position) == {"R"}
    assert not fan.is_stuck(position)
    assert after(position, "R", "R").redeals == 0
    assert fan.is_stuck(position_of(LA_BELLE_LUCIE, *KNOT, redeals=0))
    assert moves(position_of(LA_BELLE_LUCIE)) == set()


def test_the_draw_comes_once_after_the_last_redeal_and_keeps_the_fan_in_order():
    assert moves(position_of(THREE_SHUFFLES, *KNOT, redeals=1)) == {"R"}
    position = position_of(THREE_SHUFFLES, *KNOT, redeals=0)
    assert moves(position) == {"TH-F", "QH-KH"}
    assert after(position, "QH-KH") == position_of(
        THREE_SHUFFLES, "TH JH", "KH QH", redeals=0, draws=0
    )
    assert click_move(position, parse_card("TH")) is None
    assert followers(position, safe_home=True, auto_complete=True) == []


def test_shamrocks_builds_both_ways_on_fans_of_under_three():
    position = position_of(SHAMROCKS, "JS KS QH", "QS KH", "JH")
    assert moves(position) == {"JH-F", "QH-KH", "QH-JH"}


@pytest.mark.parametrize(
    ("position", "move", "reason"),
    [
        (position_of(FAN, *KNOT), "JH-C", "There is no free cell."),
        (position_of(FAN, *KNOT), "R", "There is no redeal to take."),
        (position_of(FREE_FAN, *KNOT), "JH-C3", "There is no cell 3."),
        (position_of(FREE_FAN, "QH", cells="KH -"), "QH-C1", "Cell 1 already holds a card."),
        (position_of(FREE_FAN, "QH", cells="KH -"), "QH-KH", "is not on top of a fan."),
        (position_of(LA_BELLE_LUCIE, "QH KH"), "KH-E", "An empty fan stays empty."),
        (position_of(LA_BELLE_LUCIE, "QH KH", "KS"), "KH-KS", "can only go home."),
        (position_of(THREE_SHUFFLES, "QH KH", redeals=0), "QH-KH", "must leave its fan."),
        (position_of(SHAMROCKS, "JS KS QH", "QS KH"), "KH-QH", "at most 3 cards."),
        (position_of(SHAMROCKS, "QH JH", "KH"), "JH-KH", "one rank higher or lower."),
    ],
)
def test_a_refusal_names_the_rule(position, move, reason):
    assert fan.refusal(position, parse_move(move)).endswith(reason)


def test_positions_and_games_are_whole_when_unpacked():
    in_a_cell = position_of(FREE_FAN, "QH", cells="KH -")
    redealt = position_of(THREE_SHUFFLES, *KNOT, redeals=1)
    for position in (in_a_cell, redealt):
        assert fan.Position(*position) == copy.deepcopy(position) == position
        assert type(position.variant)(*position.variant) == position.variant


def test_what_is_left_tells_positions_apart():
    lefts = [{}, {"redeals": 1}, {"redeals": 0}, {"redeals": 0, "draws": 0}, {"deal_number": 2}]
    assert len({position_of(THREE_SHUFFLES, *KNOT, **left) for left in lefts}) == len(lefts)


def test_no_two_moves_are_equal():
    written = ["7H-F", "7H-E", "7H-C", "7H-E1", "7H-C1", "7H-AC", "R"]
    assert len(set(map(parse_move, written))) == len(written)
