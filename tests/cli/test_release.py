"""The API, the links and the commands still answer as release 1.0 did.

tests/cases/release-1.0.json was recorded from that release. Never edit it.
"""

import json
import re
from pathlib import Path

import pytest

import fan as api
from fan.formats.codec import start_of
from fan.formats.links import parse_link

CASES = Path(__file__).parents[1] / "cases"
RELEASE = json.loads((CASES / "release-1.0.json").read_text("utf-8"))
_PROMISED = {"verdict", "moves", "nodes", "seconds"}


def test_every_public_name_is_still_there():
    assert [name for name in RELEASE["names"] if not getattr(api, name)] == []
    assert set(RELEASE["names"]) <= set(api.__all__)


@pytest.mark.parametrize("case", RELEASE["games"], ids=lambda case: case["game"] + case["deal"])
def test_games(case):
    variant = {"fan": api.FAN, "box-fan": api.BOX_FAN}[case["game"]]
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
    assert api.solve(position).verdict == case["verdict"]
    for move in map(api.parse_move, case["refused"].split()):
        with pytest.raises(api.IllegalMoveError, match=re.escape(api.refusal(position, move))):
            api.play(position, move)


@pytest.mark.parametrize("query", RELEASE["links"], ids=lambda query: query[:30])
def test_links(query):
    try:
        link = parse_link(query)
    except api.NotationError:
        opened = "refused"
    else:
        board = link and link.code and str(start_of(link.variant, link.code))
        opened = link and {"link": str(link), "board": board}
    assert opened == RELEASE["links"][query]


def promised(out):
    """The output, less what may differ: the effort, the winning line and the newer fields."""
    if out.startswith("{"):
        return [
            (line.keys() & _PROMISED, line["verdict"]) for line in map(json.loads, out.splitlines())
        ]
    return re.sub(r"\(.* s\)", "", out)


@pytest.mark.parametrize("case", RELEASE["commands"], ids=lambda case: case["line"])
def test_commands(fan, case):
    status, out, _ = fan(*case["line"].split(), stdin=case["stdin"].encode())
    assert (status, promised(out)) == (case["status"], promised(case["out"]))
