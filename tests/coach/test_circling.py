from itertools import pairwise

import pytest

import fan
from fan.coach.circling import is_circling, may_be_circling
from fan.formats.codec import start_of
from fan.games import BOX_FAN, FREE_FAN, SHAMROCKS, VARIANTS
from tests.boards import CIRCLING, hasty_game
from tests.coach.tasks import finish


def within_reach(position, most=400):
    seen, waiting = {position}, [position]
    while waiting and len(seen) < most:
        position = waiting.pop()
        reached = {fan.play(position, move) for move in fan.legal_moves(position)} - seen
        seen |= reached
        waiting += reached
    return None if waiting else seen


def test_only_back_and_forth_moves():
    assert may_be_circling(CIRCLING)
    assert finish(is_circling(CIRCLING))
    assert not may_be_circling(fan.deal(BOX_FAN, 1))


def test_a_crossing_that_uncovers_a_useful_card_is_not_circling():
    position = start_of(
        BOX_FAN,
        "4455-KSQSJD-QCJHTS-0-0-0-KD7S6H-6S9SQDJC-0-KCQHJSTD-KH8D7C-8"
        "C7H-9D5H9H8S-0-5CTC9C8H-6DTH7D6C-0",
    )
    assert may_be_circling(position)
    assert not finish(is_circling(position))


@pytest.mark.parametrize(
    ("variant", "number"), [(FREE_FAN, 12), (SHAMROCKS, 1), (SHAMROCKS, 5), (BOX_FAN, 1)]
)
def test_a_circle_is_told_with_cells_and_with_full_fans(variant, number):
    position = hasty_game(variant, number, most_moves=200).position
    assert finish(is_circling(position))
    assert all(position in within_reach(other) for other in within_reach(position))


def test_many_cards_that_each_go_to_and_fro_are_told_at_once():
    position = hasty_game(SHAMROCKS, 9, most_moves=120).position
    assert within_reach(position, most=50) is None
    assert list(is_circling(position)) == []
    assert finish(is_circling(position))


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_no_position_is_called_a_circle_once_the_game_has_gone_on_from_it(variant):
    def fixed(position):
        """What no back-and-forth move changes."""
        pairs = (pair for fan in position.fans for pair in pairwise(fan))
        dealt = {(under, over) for under, over in pairs if under not in variant.parents(over)}
        return dealt, position.foundations, position.redeals, position.draws

    for number in range(1, 6):
        game = hasty_game(variant, number, most_moves=60)
        for position in game.positions:
            if fixed(position) != fixed(game.position):
                assert not finish(is_circling(position))
