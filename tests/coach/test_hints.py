from functools import reduce

import pytest

import fan
from fan import FAN, LA_BELLE_LUCIE, VARIANTS, parse_move
from fan.coach.free import is_free
from fan.coach.lines import in_order_of_need
from fan.coach.outlook import choices, outlook, outlook_after
from fan.coach.traps import plan_with_trap
from fan.engine.moves import REDEAL
from fan.text.hints import reach_words, tell_nudge, tell_plan
from tests.boards import position_of, winning_line
from tests.coach.hasty import check_hint, hasty_game
from tests.coach.tasks import finish
from tests.coach.test_lessons import PINNING, texts


def line_of(text):
    return tuple(map(parse_move, text.split()))


def test_a_real_choice_names_the_trap_and_a_nudge_gives_no_move():
    line = line_of("JD-QD 9D-F TD-F JD-F QD-F KD-F")
    found = finish(plan_with_trap(PINNING, line))
    advice, route, warning = tell_plan(PINNING, found)
    assert texts([advice, route, warning]) == [
        "Play J♦ onto Q♦. That frees the 9♦.",
        "My plan: J♦ onto Q♦. Then the 9♦ can go home.",
        "A real choice: 10♦ onto J♦ would lose. It would pin the J♦ over a lower card of its suit.",
    ]
    assert (advice.arrows, warning.arrows) == (line[:1], ())
    nudge = tell_nudge(PINNING, found)
    assert (texts([nudge]), nudge.arrows) == (["Look for a way to dig out the 9♦."], ())


def test_with_nothing_more_to_gain_the_hint_is_to_redeal():
    start = fan.deal(LA_BELLE_LUCIE, 1)
    end = reduce(fan.play, finish(outlook(start, 0)).line, start)
    assert check_hint(end).move == REDEAL
    assert reach_words(end, end.cards_home) == "No more cards can go home in this deal."


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_all_that_hints_say_is_true(variant):
    positions = hasty_game(variant, 2, most_moves=40).positions[::4]
    plans = [check_hint(position) for position in positions if not fan.is_won(position)]
    assert any(plans)


def test_no_shortcut_disagrees_with_a_search():
    free = set()
    for variant in VARIANTS.values():
        for position in hasty_game(variant, 3, most_moves=60).positions[::3]:
            best = finish(outlook(position, 500))
            for move in choices(position)[:5] if best.line else ():
                if move == REDEAL:
                    continue
                searched = finish(outlook(fan.play(position, move), 200)).reach
                quick = finish(outlook_after(position, best, move, 0))
                if quick.line:
                    end = reduce(fan.play, quick.line, fan.play(position, move))
                    assert end.cards_home == quick.reach
                if is_free(position, move):
                    free.add(type(move.to).__name__)
                    assert searched in (None, best.reach)
    assert free == {"Foundation", "Card", "EmptyFan"}


def test_a_line_in_order_of_need_still_wins_and_takes_the_nearest_card_first():
    start, line = fan.deal(FAN, 2), winning_line(FAN, 2)
    ordered = in_order_of_need(start, line)
    assert fan.is_won(reduce(fan.play, ordered, start))
    position = position_of(FAN, "JH QH", "KH", "KS")
    late = line_of("QH-KH JH-F QH-F KH-F KS-F")
    assert in_order_of_need(position, late) == late[-1:] + late[:-1]
