import json
from functools import reduce
from pathlib import Path

import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase

import fan
from fan.engine.deals import is_shaped_as_dealt
from fan.formats.notation import parse_deal_number
from fan.games import VARIANTS

CASES = Path(__file__).parents[1] / "cases"
LAYOUTS = {
    game: boards
    for name in ("layouts.json", "family-layouts.json")
    for game, boards in json.loads((CASES / name).read_text()).items()
}


@pytest.mark.parametrize("game", [game for game in VARIANTS if game in LAYOUTS])
def test_deals_and_redeals_are_as_recorded(game):
    for name, board in LAYOUTS[game].items():
        number, _, moves = name.partition(" after ")
        start = fan.deal(VARIANTS[game], int(number))
        assert str(reduce(fan.play, map(fan.parse_move, moves.split()), start)) == board


def test_a_redeal_depends_only_on_the_cards_that_are_left():
    start, redeal = fan.deal(fan.LA_BELLE_LUCIE, 2), fan.parse_move("R")
    built = fan.play(start, fan.parse_move("2S-3S"))
    assert fan.play(built, redeal) == fan.play(start, redeal)
    assert is_shaped_as_dealt(start)
    assert not is_shaped_as_dealt(fan.play(start, redeal))


def test_the_fan_agrees_with_pysol_cards():
    # At exactly 32000, pysol-cards differs from PySolFC itself.
    for number in [*range(1, 32000, 397), 31999, 32001, *(7**power for power in range(6, 24))]:
        layout = Game("fan", number, RandomBase.DEALS_PYSOLFC).calc_layout_string(
            CardRenderer(True)
        )
        ours = [" ".join(map(str, pile)) for pile in fan.deal(fan.FAN, number).fans]
        assert [line.strip() for line in layout.splitlines()] == ours


@pytest.mark.parametrize("number", [0, -1, 10**20, 1.5, "7", True])
def test_a_number_out_of_range_is_refused(number):
    with pytest.raises(fan.NotationError):
        fan.deal(fan.FAN, number)


@pytest.mark.parametrize(
    "text", ["11982", " #11,982 ", "11 982", "11.982", "No. 11982", "Deal #011982"]
)
def test_a_number_is_read_as_people_type_it(text):
    assert parse_deal_number(text) == 11982


@pytest.mark.parametrize("text", ["", "0", "-3", "1.5", "1e3", "12,34", "²", "9" * 21, "9" * 5000])
def test_what_is_no_deal_number_is_refused(text):
    with pytest.raises(fan.NotationError):
        parse_deal_number(text)
