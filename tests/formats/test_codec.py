import pytest

import fan
from fan import FAN, FREE_FAN, LA_BELLE_LUCIE, SHAMROCKS, THREE_SHUFFLES, TREFOIL, NotationError
from fan.formats.codec import board_code, board_of, start_of
from tests.boards import hasty_game

FAN_2 = (
    "0000-QDJCTC-QC8C2S-KC6C3S-3C8STS-4C4S9H-2C5D2H-KDQH3H-5C7SAD-4D9D7H-JDKS3D-JS7C5H-6H6S8D-"
    "QS4HKH-6DAC7D-2D8HAS-9CAH5S-TD9STH-JH"
)
WON = "KKKK" + "-0" * 18


def test_what_a_game_has_beside_its_fans_comes_last():
    assert board_code(fan.deal(FAN, 2)) == FAN_2
    assert board_code(fan.deal(LA_BELLE_LUCIE, 2)) == FAN_2 + "-N2-R2"
    assert board_code(fan.deal(THREE_SHUFFLES, 2)) == FAN_2 + "-N2-R2-D1"
    in_a_cell = fan.play(fan.deal(FREE_FAN, 2), fan.parse_move("JH-C2"))
    assert board_code(in_a_cell) == FAN_2.replace("-JH", "-0-C0JH")


@pytest.mark.parametrize("variant", fan.VARIANTS.values(), ids=str)
def test_every_position_comes_back_from_its_code(variant):
    for number in (1, 617, 10**20 - 1):
        for position in hasty_game(variant, number, most_moves=40).positions:
            assert board_of(variant, board_code(position)) == position


@pytest.mark.parametrize("variant", fan.VARIANTS.values(), ids=str)
def test_a_code_that_was_cut_short_is_refused(variant):
    code = board_code(hasty_game(variant, 617, most_moves=9).position)
    for length in range(len(code)):
        with pytest.raises(NotationError, match="not a whole board"):
            board_of(variant, code[:length])


@pytest.mark.parametrize(
    ("variant", "code"),
    [
        (FAN, FAN_2.lower()),
        (FAN, FAN_2 + "-0"),
        (FAN, FAN_2 + "-R0"),
        (FAN, FAN_2.replace("JH", "QD")),
        (FAN, FAN_2.replace("0000", "A000")),
        (FAN, FAN_2.replace("0000", "00000")),
        (FAN, FAN_2 * 1000),
        (FREE_FAN, FAN_2 + "-C000"),
        (FREE_FAN, FAN_2 + "-C0JH"),
        (LA_BELLE_LUCIE, FAN_2 + "-N2-R3"),
        (LA_BELLE_LUCIE, FAN_2 + "-N0-R2"),
        (LA_BELLE_LUCIE, FAN_2 + "-N02-R2"),
        (LA_BELLE_LUCIE, FAN_2 + f"-N{10**20}-R2"),
        (THREE_SHUFFLES, FAN_2 + "-N2-R0-D2"),
        (THREE_SHUFFLES, FAN_2 + "-N2-R2-D0"),
        (SHAMROCKS, FAN_2.replace("-JH", "JH-0")),
        (TREFOIL, "0KKK-AH2H3H4H5H6H7H8H9HTHJHQHKH" + "-0" * 15 + "-N2-R2"),
    ],
    ids=lambda value: str(value)[-12:],
)
def test_a_code_that_breaks_the_rules_or_needs_forgiving_is_refused(variant, code):
    with pytest.raises(NotationError, match="not a whole board"):
        board_of(variant, code)


def test_a_won_board_is_a_position_but_no_start():
    assert fan.is_won(board_of(FAN, WON))
    with pytest.raises(NotationError, match="already home"):
        start_of(FAN, WON)
