import json
from pathlib import Path

import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase

import fan
from fan.formats.notation import parse_deal_number
from fan.games import VARIANTS
from fan.site.first_deals import FIRST_DEALS

LAYOUTS = json.loads((Path(__file__).parents[1] / "cases" / "layouts.json").read_text())


@pytest.mark.parametrize("game", VARIANTS)
def test_layouts_are_those_of_pysolfc(game):
    dealt = {number: str(fan.deal(VARIANTS[game], int(number))) for number in LAYOUTS[game]}
    assert dealt == LAYOUTS[game]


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


@pytest.mark.parametrize("game", VARIANTS)
def test_every_deal_that_the_page_carries_is_winnable(game):
    verdicts = {fan.solve(fan.deal(VARIANTS[game], n)).verdict for n in FIRST_DEALS[game]}
    assert verdicts == {"won"}
