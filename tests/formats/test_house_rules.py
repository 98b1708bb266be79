from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fan
from fan import NotationError, variant_named
from fan.engine.cards import KING
from fan.formats.house_rules import HOUSE_RULES, choices_of, house_game, is_house_game
from fan.formats.links import Link, parse_link
from tests.formats.test_fuzz import damaged, fuzz, value_of

CHOICES = st.fixed_dictionaries(
    {rule: st.sampled_from(list(values)) for rule, values in HOUSE_RULES.items()}
)


def test_each_set_of_rules_has_one_key_that_reads_back():
    games = set()
    for values in product(*HOUSE_RULES.values()):
        choices = dict(zip(HOUSE_RULES, values, strict=True))
        games.add(game := house_game(choices))
        backwards = ",".join(map("=".join, reversed(choices.items())))
        assert variant_named(game.key) == variant_named(f"la-belle-lucie,{backwards}") == game
        assert choices_of(game) == choices
        assert parse_link(str(Link(game, "617"))) == Link(game, "617")
        assert fan.parse_board(game, str(fan.deal(game, 617))) == fan.deal(game, 617)
    declared = {fan.FAN, fan.LA_BELLE_LUCIE, fan.TREFOIL, fan.THREE_SHUFFLES}
    assert {game for game in games if not is_house_game(game)} == declared
    assert len({game.key for game in games}) == 96


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("la-belle-lucie,draws=1", "three-shuffles"),
        ("la-belle-lucie,redeals=0,spaces=kings", "fan"),
        ("la-belle-lucie,redeals=2", "la-belle-lucie"),
        ("trefoil,aces=dealt", "la-belle-lucie"),
        ("trefoil,redeals=3", "la-belle-lucie,redeals=3,aces=home"),
        ("fan,redeals=1", "la-belle-lucie,spaces=kings,redeals=1"),
        (" La-Belle-Lucie, Redeals = 3, spaces=Kings,", "la-belle-lucie,spaces=kings,redeals=3"),
    ],
)
def test_other_spellings_come_to_the_one_key(text, key):
    assert variant_named(text).key == key


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("la-belle-lucie,cells=2", '"cells" is not a house rule. Choose from these: spaces, '),
        ("la-belle-lucie,redeals=3,redeals=3", '"redeals" is given twice'),
        ("la-belle-lucie,redeals=6", '"redeals" cannot be "6". Choose one of these: 0, 1, 2, '),
        ("la-belle-lucie,spaces", '"spaces" cannot be "". Choose one of these: none, kings.'),
        ("box-fan,redeals=1", 'Box Fan has no house rules, so it cannot take "redeals=1"'),
        ("lucie,redeals=1", '"lucie" is not a game'),
    ],
)
def test_a_faulty_rule_is_named(text, message):
    with pytest.raises(NotationError, match=message):
        variant_named(text)


@fuzz(200)
@given(CHOICES.flatmap(lambda choices: damaged(house_game(choices).key)))
def test_damaged_rules_name_a_game_that_can_be_dealt_or_are_refused_in_words(text):
    if game := value_of(variant_named, text):
        assert variant_named(game.key) == game
        assert len(fan.deal(game, 1).fans) == game.fan_count


def test_kings_go_beneath_in_every_deal_and_the_other_cards_keep_their_order():
    usual, position = (fan.deal(house_game({"kings": kings}), 1) for kings in ("dealt", "beneath"))
    for _ in range(3):
        assert position.fans != usual.fans
        for cards, dealt in zip(position.fans, usual.fans, strict=True):
            kings = [card for card in dealt if card.rank == KING]
            assert list(cards) == kings + [card for card in dealt if card not in kings]
        if usual.redeals:
            usual, position = (fan.play(p, fan.parse_move("R")) for p in (usual, position))
