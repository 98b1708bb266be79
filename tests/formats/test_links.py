from datetime import date
from urllib.parse import quote

import pytest

import fan
from fan import BOX_FAN, FAN, THREE_SHUFFLES, NotationError
from fan.formats.codec import board_code
from fan.formats.links import Link, parse_link
from fan.formats.notation import parse_deal_number

CODE = board_code(fan.deal(THREE_SHUFFLES, 617))
LINKS = [
    Link(BOX_FAN),
    Link(FAN, "617"),
    Link(FAN, day=date(2027, 3, 9)),
    Link(THREE_SHUFFLES, CODE),
    Link(THREE_SHUFFLES, puzzle=CODE),
]


@pytest.mark.parametrize("link", LINKS, ids=lambda link: str(link)[:30])
def test_a_link_survives_the_sentence_around_it(link):
    for ending in ["", *".,;:!?)]>\"'»”’…。", "...", ").", "**", "\xa0!"]:
        assert parse_link(f"{link}{ending}") == link
        assert parse_link(f"{link}{quote(ending)}") == link
    assert parse_link(f"{link}&lang=fr.") == link
    assert parse_link(f"{link}#top") == link


def test_a_language_alone_asks_for_no_game():
    assert parse_link("?lang=fr") is None


def test_a_damaged_puzzle_is_refused():
    with pytest.raises(NotationError, match="not a whole board of Three Shuffles"):
        parse_link(str(LINKS[-1])[:-3])


@pytest.mark.parametrize("text", ["#ms617", "ms617", "MS 617", "Game #ms617", "Nr. 617", "n° 617"])
def test_deal_numbers_as_pysolfc_and_other_languages_write_them(text):
    assert parse_deal_number(text) == 617
    assert parse_link(f"?deal={quote(text)}") == Link(FAN, "617")


def test_a_number_that_the_browser_takes_for_a_fragment():
    assert parse_link("?game=fan&deal=#ms617") == Link(FAN, "617")


def test_a_high_ms_number_is_another_shuffle():
    assert parse_deal_number("#ms31999") == 31999
    assert parse_deal_number("#32000") == 32000
    with pytest.raises(NotationError, match="From ms32000 up, PySolFC uses another shuffle"):
        parse_deal_number("#ms32000")
