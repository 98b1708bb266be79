"""Winning lines are fit for a person."""

from functools import cache
from itertools import accumulate, count, islice
from statistics import median

import pytest

from fan import BOX_FAN, IllegalMoveError, deal, is_won, parse_board, parse_move, play
from fan.engine.moves import HOME, EmptyFan
from fan.solver import board, solve
from fan.solver.shorten import shorten
from tests.solver.positions import GAMES, each_of, hasty


@cache
def wins(variant):
    positions = (make(variant, n) for n in count(2001) for make in (deal, hasty))
    lines = ((position, solve(position, nodes=2000).moves) for position in positions)
    return list(islice(((position, moves) for position, moves in lines if moves), 10))


def still_wins(position, moves):
    try:
        for move in moves:
            position = play(position, move)
    except IllegalMoveError:
        return False
    return is_won(position)


@each_of(GAMES)
def test_no_move_can_be_left_out(variant):
    for start, moves in wins(variant):
        for index, position in enumerate(accumulate(moves[:-1], play, initial=start)):
            if moves[index].to != HOME:
                assert not still_wins(position, moves[index + 1 :]), (position, moves[index])


@each_of(GAMES)
def test_no_card_takes_two_moves_where_one_or_none_would_do(variant):
    for start, moves in wins(variant):
        for first, position in enumerate(accumulate(moves[:-1], play, initial=start)):
            card, to = moves[first]
            if to != HOME:
                second = next(i for i in range(first + 1, len(moves)) if moves[i].card == card)
                others = moves[first + 1 : second] + moves[second + 1 :]
                assert not still_wins(position, (moves[second], *others))
                assert not still_wins(position, others)


def test_the_median_box_fan_line_has_at_most_90_moves():
    lines = [solve(deal(BOX_FAN, number), nodes=5000).moves for number in range(3001, 3042)]
    assert median(len(moves) or 1000 for moves in lines) <= 90


def steps(text):
    marks = {HOME: board.HOME, EmptyFan(): board.SPACE, **board.LETTER}
    return [(marks[card], marks[to]) for card, to in map(parse_move, text.split())]


def shortened(fans, line):
    position = parse_board(BOX_FAN, "\n".join(f": {fan}" for fan in fans))
    return shorten(board.rules_of(BOX_FAN), board.board_of(position), steps(line))


def test_shuttling_and_detours_are_cut():
    fans = ["KS QH", "KC", "KH QS"]
    home = "QH-F QS-F KS-F KC-F KH-F"
    line = shortened(fans, f"QH-KC QH-KS QH-KC KS-E {home}")
    assert line == steps(home)


def test_a_line_that_does_not_win_is_never_passed_on():
    with pytest.raises(AssertionError):
        shortened(["QH KH"], "QH-F KH-F")
