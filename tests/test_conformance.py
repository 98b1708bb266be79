"""What every declared game must have, from its deal to its daily board."""

import re
from datetime import date
from functools import reduce
from pathlib import Path

import pytest

import fan
from fan.dealing.daily import daily_deal
from fan.dealing.tables import first_deals, tables_of
from fan.engine.deals import is_shaped_as_dealt
from fan.formats.codec import board_code, start_of
from fan.formats.links import Link, parse_link
from fan.text.rules import rule_line, rules_of, set_up
from fan.text.telling import move_label
from fan.text.tips import TIPS
from tests.boards import hasty_game
from tests.saves.device import Device, play

ROOT = Path(__file__).parents[1]


@pytest.fixture(params=fan.VARIANTS.values(), ids=fan.VARIANTS)
def variant(request):
    return request.param


def test_its_rules_and_tips_are_whole_sentences(variant):
    sentences = [*rule_line(variant), *set_up(variant), *rules_of(variant), *TIPS[variant.key]]
    assert len(TIPS[variant.key]) >= 3
    assert [text for text in sentences if not re.fullmatch(r"[A-Z0-9][^{}]+\.", text)] == []


def test_each_of_its_moves_has_words_of_its_own(variant):
    for position in hasty_game(variant, 1, most_moves=30).positions:
        moves = {str(move).rstrip("0123456789"): move for move in fan.legal_moves(position)}
        assert len(set(map(move_label, moves.values()))) == len(moves)


def test_its_first_deal_and_its_daily_board_can_be_won(variant):
    assert 0 < tables_of(variant).won <= tables_of(variant).surveyed
    for number in (first_deals(variant)[0], daily_deal(variant, date(2027, 3, 9))):
        start = fan.deal(variant, number)
        assert is_shaped_as_dealt(start)
        assert fan.is_won(reduce(fan.play, fan.solve(start).moves, start))


def test_a_position_survives_a_link_and_a_paste(variant):
    position = hasty_game(variant, 2, most_moves=12).position
    link = parse_link(str(Link(variant, board_code(position))))
    assert start_of(link.variant, link.code) == position
    assert fan.parse_board(variant, str(position).lower()) == position


def test_a_game_is_saved_resumed_won_and_counted(variant):
    device, number = Device(), first_deals(variant)[0]
    line = list(fan.solve(fan.deal(variant, number)).moves)
    session = device.tab()
    session.open(variant, str(number))
    for move in line[:-1]:
        session.round.play(session.round.node.after((move,)))
    session.save()
    later = device.tab()
    assert later.round.node.position == session.round.node.position
    play(later, line[-1])
    assert later.summary(variant)[:2] == (1, 1)


_KEYS = "|".join(map(re.escape, fan.VARIANTS))
_CONSTANTS = "|".join(name for name in fan.__all__ if getattr(fan, name) in fan.VARIANTS.values())
_TITLES = "|".join(re.escape(variant.title) for variant in fan.VARIANTS.values())
_NAME = re.compile(rf"""\b({_CONSTANTS})\b|["']({_KEYS}|{_TITLES})["']|=({_KEYS})\]""")
# The first game's key is also the name of a pile, of the package and of the command.
_NO_GAME = re.compile(r'(data-(pile|slot)\^=|pile\.startsWith\(|root / |prog=)"fan"')
_MAY_NAME = {
    "fan/games.py",
    "fan/__init__.py",
    "fan/text/tips.py",
    "fan/course/boards.py",  # a table, by game
    "fan/formats/house_rules.py",  # which are those of one game
}
_DEFAULT = re.compile(r"^from fan.games import FAN$|\bFAN\.key\)|: str = FAN\.key$")


def games_named_in(text):
    lines = (_DEFAULT.sub("", _NO_GAME.sub("", line)) for line in text.splitlines())
    return [line.strip() for line in lines if _NAME.search(line)]


@pytest.mark.parametrize(
    "line",
    [
        "if variant == BOX_FAN:",
        "if variant is fan.FAN:",
        "if variant.key == FAN.key:",
        'if variant.key == "fan":',
        "if (game == 'trefoil') {",
        'if variant.title == "Shamrocks":',
        '[data-game="fan"] .card {',
        "[data-game=free-fan] .card {",
    ],
)
def test_a_line_that_names_a_game_is_found(line):
    assert games_named_in(line) == [line]


def test_no_code_or_style_names_a_game():
    folders = [ROOT / "fan", ROOT / "index.html", *(ROOT / "web").iterdir()]
    sources = {
        path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
        for folder in folders
        if folder.name != "node_modules"
        for path in (folder, *folder.rglob("*"))
        if path.suffix in (".py", ".css", ".js", ".html")
    }
    named = {name: lines for name, text in sources.items() if (lines := games_named_in(text))}
    assert {name: lines for name, lines in named.items() if name not in _MAY_NAME} == {}
    assert named.keys() == _MAY_NAME
