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


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_circling_is_when_every_position_within_reach_leads_back(variant):
    circles = 0
    for number in range(1, 13):
        position = hasty_game(variant, number, most_moves=120).position
        if not fan.legal_moves(position) or not (reached := within_reach(position)):
            continue
        leads_back = all(position in (within_reach(other) or ()) for other in list(reached)[:8])
        if finish(is_circling(position)):
            circles += 1
            assert leads_back
            assert {other.cards_home for other in reached} == {position.cards_home}
        elif len(reached) <= 8:
            assert not leads_back
    assert circles or variant not in (BOX_FAN, FREE_FAN, SHAMROCKS)
