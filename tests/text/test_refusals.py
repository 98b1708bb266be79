import pytest

import fan
from fan import LA_BELLE_LUCIE, THREE_SHUFFLES, parse_card, parse_move
from fan.text.refusals import why_no_move
from tests.boards import position_of

FANS = "TH QH JH", "KH"


@pytest.mark.parametrize(
    ("card", "left", "ending"),
    [
        ("TH", {"redeals": 1}, "one at a time. You can draw after the last redeal."),
        ("TH", {"redeals": 0}, "press Draw first."),
        ("TH", {"redeals": 0, "draws": 0}, "one at a time. The draw is spent."),
        ("KS", {"redeals": 0}, "must move first. Drawn, it would have nowhere to go."),
    ],
)
def test_a_covered_card_is_told_when_it_can_be_drawn(card, left, ending):
    position = position_of(THREE_SHUFFLES, *FANS, "KS QS", **left)
    assert why_no_move(position, parse_card(card)).endswith(ending)


def test_only_a_game_with_a_draw_speaks_of_it():
    for game in (THREE_SHUFFLES, LA_BELLE_LUCIE):
        position = position_of(game, *FANS)
        for words in (
            why_no_move(position, parse_card("TH")),
            fan.refusal(position, parse_move("TH-F")),
        ):
            assert ("draw" in words) == bool(game.draws)
