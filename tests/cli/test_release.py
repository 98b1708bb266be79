"""The API, the links and the commands still answer as each release did.

tests/cases/release-*.json were recorded from those releases. Never edit them.
"""

import json
import re
from pathlib import Path

import pytest

import fan as api
from fan.formats.codec import start_of
from fan.formats.links import parse_link

CASES = Path(__file__).parents[1] / "cases"
RELEASES = [json.loads(file.read_text("utf-8")) for file in sorted(CASES.glob("release-*.json"))]
NAMES, GAMES, COMMANDS = (
    [case for release in RELEASES for case in release[part]]
    for part in ("names", "games", "commands")
)
LINKS = {query: opened for release in RELEASES for query, opened in release["links"].items()}
_FREE_TO_CHANGE = {"moves", "nodes", "seconds", "reason", "better", "never"}


def test_every_public_name_is_still_there():
    assert [name for name in NAMES if not getattr(api, name)] == []
    assert set(NAMES) <= set(api.__all__)


@pytest.mark.parametrize("case", GAMES, ids=lambda case: case["game"] + case["deal"])
def test_games(case):
    variant = api.VARIANTS[case["game"]]
    game = api.Game(api.deal(variant, int(case["deal"])))
    for move in case["moves"].split():
        game.play(api.parse_move(move))
    position = game.position
    assert (variant.key, variant.title) == (case["game"], case["title"])
    assert str(position) == case["board"]
    assert api.parse_board(variant, case["board"].encode()) == api.Position(*position) == position
    assert " ".join(map(str, api.legal_moves(position))) == case["legal"]
    ends = [api.is_won(position), api.is_stuck(position), api.is_descending(position)]
    assert ends == case["won_stuck_descending"]
    if reserves := case.get("cells_redeals_draws"):
        cells = [card and str(card) for card in position.cells]
        assert reserves[0] == [variant.cells, variant.redeals, variant.draws]
        assert reserves[1] == [cells, position.redeals, position.draws]
    assert api.solve(position).verdict == case["verdict"]
    for move in map(api.parse_move, case["refused"].split()):
        with pytest.raises(api.IllegalMoveError, match=re.escape(api.refusal(position, move))):
            api.play(position, move)


@pytest.mark.parametrize("query", LINKS, ids=lambda query: query[:30])
def test_links(query):
    try:
        link = parse_link(query)
    except api.NotationError:
        opened = "refused"
    else:
        board = link and link.code and str(start_of(link.variant, link.code))
        opened = link and {"link": str(link), "board": board}
    assert opened == LINKS[query]


def check_json(printed, recorded):
    """Every field is still there. The effort, the line and the words may differ."""
    assert printed.keys() >= recorded.keys()
    for field in recorded.keys() - _FREE_TO_CHANGE:
        assert printed[field] == recorded[field], field


@pytest.mark.parametrize("case", COMMANDS, ids=lambda case: case["line"])
def test_commands(fan, case):
    status, out, _ = fan(*case["line"].split(), stdin=case["stdin"].encode())
    assert status == case["status"]
    if out.startswith("{"):
        for lines in zip(out.splitlines(), case["out"].splitlines(), strict=True):
            check_json(*map(json.loads, lines))
    else:
        assert re.sub(r"\(.* s\)", "", out) == re.sub(r"\(.* s\)", "", case["out"])
