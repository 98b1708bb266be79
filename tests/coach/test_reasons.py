"""A loss is proved on the cards, a position that can be won never is, and a gap is found out."""

from itertools import islice

import pytest

import fan
from fan import BOX_FAN, FAN, THREE_SHUFFLES, parse_card, parse_move
from fan.coach.proofs import proved
from fan.coach.reasons import reason
from fan.text.reasons import tell_opening, tell_reason
from tests.boards import position_of
from tests.coach.hasty import check_loss
from tests.coach.proof_checker import check_reason
from tests.coach.tasks import finish
from tests.solver.positions import RULE_SETS, each_of, small_cases


def told(position):
    return [page.text.replace("\ufe0e", "") for page in tell_reason(position, check_loss(position))]


def test_a_knot_is_told_from_the_card_that_it_holds_down():
    assert told(position_of(FAN, "TH QH JH", "KH")) == [
        "The 10♥ can never get home. It lies under the J♥, which can never move.",
        "The J♥ goes home only after the 10♥, which lies under it."
        " The J♥ cannot go on the Q♥, which lies under it.",
    ]


def test_the_first_deal_names_the_king_and_why_the_four_on_it_cannot_leave():
    position = fan.deal(FAN, 1)
    pages = told(position)
    assert pages[0] == "The 10♠ can never get home. It lies under the Q♠."
    assert pages[1].endswith("The Q♠ cannot go on the K♠, which lies under the 4♠.")
    assert parse_card("KS") in tell_reason(position, check_loss(position))[1].marks
    assert pages[2] == (
        "The 4♠ either moves first, or stays for the 3♠ to go on it. Suppose that it moves first."
    )
    assert pages[3].endswith("The 4♠ cannot go on the 5♠, which lies under the 4♥.")
    assert any(page.startswith("With the 3♠ on it, the 4♠ cannot move") for page in pages)
    assert len(set(pages)) == len(pages)


def test_a_card_that_went_home_too_soon_is_linked_to_the_card_that_it_dooms():
    before = position_of(BOX_FAN, "TS QS JS", "QH", "KH", "KS")
    move = parse_move("QH-F")
    why = finish(reason(after := fan.play(before, move), move))
    opening = tell_opening(after, why, is_new=True)
    assert opening.text.replace("\ufe0e", "") == (
        "That locks in the 10♠, so spades cannot get past the 9."
        " The 10♠ lies under the J♠, which can no longer go on the Q♥."
    )
    assert check_reason([opening, *tell_reason(after, why)[1:]], before, move)


def test_with_the_draw_left_it_takes_two_knots():
    fans = "TH QH JH", "KH"
    assert not finish(proved(position_of(THREE_SHUFFLES, *fans, redeals=0)))
    position = position_of(THREE_SHUFFLES, *fans, "TS QS JS", "KS", redeals=0)
    assert len(check_loss(position).proofs) == 2
    assert not finish(proved(position_of(THREE_SHUFFLES, *fans, "TS QS JS", "KS")))


def test_most_lost_deals_get_a_whole_proof_and_the_rest_say_that_they_have_none():
    lost = [p for n in range(1, 40) if fan.solve(p := fan.deal(FAN, n)).verdict == "lost"]
    unproved = [position for position in lost if not check_loss(position).is_whole]
    assert 0 < len(unproved) < 0.4 * len(lost)
    for position in unproved:
        assert told(position)[-1].startswith("I have no short proof of this.")


@each_of(RULE_SETS)
def test_small_losses_are_told_truly_and_no_win_is_proved_lost(variant):
    cases = small_cases(variant)[:200]
    assert not any(finish(proved(position)) for position, verdict in cases if verdict == "won")
    losses = islice((position for position, verdict in cases if verdict == "lost"), 30)
    whole = sum(check_loss(position).is_whole for position in losses)
    assert whole or variant.draws


def test_the_checker_misses_no_step_that_is_left_out():
    position = fan.deal(FAN, 1)
    pages = tell_reason(position, check_loss(position))
    # The last page only sums up.
    for index in range(1, len(pages) - 1):
        with pytest.raises(AssertionError):
            check_reason(pages[:index] + pages[index + 1 :], position)


@pytest.mark.parametrize(
    ("truth", "lie"),
    [
        ("K♠, which lies under the 4♠", "K♠, which lies under it"),
        ("Suppose that it moves first", "Suppose that it stays"),
        ("the 4♠ stays for the 3♠", "the 4♠ moves before the 3♠ goes on it"),
        ("which in this case moves first", "which is home"),
        ("So 8 cards", "So 7 cards"),
        ("In this case the 10♠", "In this case the 2♣"),
    ],
)
def test_the_checker_is_not_taken_in(truth, lie):
    position = fan.deal(FAN, 1)
    pages = tell_reason(position, check_loss(position))
    texts = [page.text.replace("\ufe0e", "").replace(truth, lie) for page in pages]
    lied = [page._replace(text=text) for page, text in zip(pages, texts, strict=True)]
    with pytest.raises(AssertionError):
        check_reason(lied, position)
