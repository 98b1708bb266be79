import pytest

import fan
from fan import BOX_FAN, FAN, parse_card, parse_move
from fan.engine import rules
from fan.engine.autoplay import click_move, followers
from fan.text.refusals import why_no_move
from tests.boards import position_of


def moves(position):
    return set(map(str, fan.legal_moves(position)))


def test_the_fan_builds_down_in_suit():
    position = position_of(FAN, "TH KH", "QH", "JH", "KS QS")
    assert moves(position) == {"QH-KH", "JH-QH", "QS-F"} | {f"KH-E{n}" for n in range(5, 19)}


def test_box_fan_builds_down_on_the_other_colour():
    position = position_of(BOX_FAN, "JH QH", "KH", "KS", "KC", "KD")
    assert moves(position) == {"QH-KS", "QH-KC", "KS-F", "KC-F", "KD-F"}


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("AH-F", "Cards stay on the foundations"),
        ("TH-F", "Only the top card"),
        ("QH-F", "The 10 of hearts must go home first"),
        ("QH-E", "Only a King"),
        ("QH-KS", "goes only on the King of hearts"),
        ("QH-KH", "King of hearts is not on top"),
        ("KS-QH", "A King goes only to an empty fan"),
        ("KS-E1", "Fan 1 is not empty"),
        ("KS-E19", "There is no fan 19"),
    ],
)
def test_a_refusal_says_why(move, reason):
    position = position_of(FAN, "TH QH", "KH JH", "KS")
    assert reason in fan.refusal(position, parse_move(move))
    with pytest.raises(fan.IllegalMoveError, match=reason):
        fan.play(position, parse_move(move))


def test_a_covered_card_is_told_what_covers_it():
    words = why_no_move(position_of(FAN, "TH QH JH", "KH"), parse_card("TH"))
    assert words.replace("\ufe0e", "").startswith("The 10♥ is covered: J♥, Q♥ must move")


def test_a_king_needs_an_empty_fan():
    assert fan.refusal(fan.deal(FAN, 2), parse_move("KH-E")) == "No fan is empty."


def test_a_king_goes_to_the_first_empty_fan_or_the_one_named():
    position = position_of(FAN, "QH KH", "", "KS")
    assert fan.play(position, parse_move("KH-E")).fan_of(parse_card("KH")) == 1
    assert fan.play(position, parse_move("KH-E7")).fan_of(parse_card("KH")) == 6


def test_a_lone_king_may_move_but_does_not_save_a_stuck_game():
    position = position_of(FAN, "TH QH JH", "KH")
    assert fan.refusal(position, parse_move("KH-E")) is None
    assert fan.is_stuck(position)
    assert not fan.is_won(position)


def test_a_won_game_is_not_stuck():
    assert fan.is_won(position_of(FAN))
    assert not fan.is_stuck(position_of(FAN))


def test_descending_allows_equal_ranks():
    assert fan.is_descending(position_of(FAN, "KH KS QH"))
    assert not fan.is_descending(position_of(FAN, "QH KS", "KH"))


def test_a_card_is_safe_only_when_none_can_need_it():
    needed = position_of(BOX_FAN, "QH", "JS QS KS", "KH")
    assert not rules.is_safe_home(needed, parse_card("QH"))
    assert rules.is_safe_home(position_of(BOX_FAN, "QH", "QS KS", "KH"), parse_card("QH"))
    assert rules.is_safe_home(position_of(FAN, "QH", "JS QS KS", "KH"), parse_card("QH"))


def test_a_click_goes_home_first_and_else_buries_fewest_lower_cards():
    assert str(click_move(position_of(FAN, "QH", "KH"), parse_card("QH"))) == "QH-F"
    position = position_of(BOX_FAN, "QH", "JH KS", "KH KC")
    assert str(click_move(position, parse_card("QH"))) == "QH-KC"
    assert click_move(position_of(FAN, "TH QH JH", "KH"), parse_card("KH")) is None


def test_what_follows_by_itself_depends_on_the_settings():
    def following(position, **settings):
        return " ".join(map(str, followers(position, **settings)))

    tidy, tangled = position_of(FAN, "KH QH", "KS"), position_of(FAN, "QH KH", "KS")
    assert following(tidy, safe_home=False, auto_complete=True) == "QH-F KH-F KS-F"
    assert following(tidy, safe_home=False, auto_complete=False) == ""
    assert following(tangled, safe_home=False, auto_complete=True) == ""
    assert following(tangled, safe_home=True, auto_complete=True) == "KS-F"
