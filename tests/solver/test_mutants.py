"""The cases that the solver passes must fail a solver with any one rule made unsound."""

import importlib
import sys
from pathlib import Path

import pytest

import fan.solver
from fan import BOX_FAN, FAN
from fan.games import FREE_FAN, SHAMROCKS
from tests.solver.positions import (
    MIXTURES,
    delicate_cases,
    reference_deals,
    reference_positions,
    small_cases,
    unplayed_cases,
)

# Each is a module, a piece of its source, and an unsound piece to put in its place.
ONE_PARENT = {
    "a card always stays for its child": (
        "one_parent",
        "return choice, staying, leading",
        "return choice, staying, staying",
    ),
    "a King that declines gets no later space": (
        "one_parent",
        "if not (rivals & home or (rivals & ~waiting and spaces > 1)):",
        "if True:",
    ),
    "a King that declines needs a space too many": ("one_parent", "spaces > 1", "spaces > 2"),
    "any King may as well take a space": (
        "one_parent",
        ">= (waiting & KINGS).bit_count():\n                moved |= kings\n"
        "                floor |= kings",
        ">= 1:\n                moved |= kings & -kings\n                floor |= kings & -kings",
    ),
    "a leading card never takes its child": (
        "one_parent",
        "clear & leads & waiting",
        "clear & leads",
    ),
    "spaces are never to blame": ("one_parent", "SPACES if ready & KINGS & ~stays else 0", "0"),
    "leading is never to blame": ("one_parent", " | leads & ready << UP)", ")"),
    "the first branch's blame is forgotten": ("one_parent", "(blame | earlier)", "blame"),
}
TWO_PARENTS = {
    "going home is always safe": ("relaxation", "homed &= ACES |", "homed &= ALL |"),
    "one child at home makes a card safe": (
        "relaxation",
        "whole_pairs(home) |",
        "with_twins(home) |",
    ),
    "grandchildren do not matter": ("relaxation", "near & (near << UP | ACES)", "near"),
    "a card hops only if it can hop back": ("relaxation", " | straight ^ across", ""),
    "any King may as well take a space": (
        "relaxation",
        ">= wanted:\n                gone |= kings & top",
        ">= 1:\n                gone |= kings & top & -(kings & top)",
    ),
    "a lone card need never move": ("relaxation", "0 if waiting & KINGS else ", ""),
    "a card lying across never uncovers its parent": ("blame", " | twin(cards & state[4])", ""),
    "the easier game has no spaces": ("blame", "KINGS if spaces else 0", "0"),
    "either parent is as good as the other": ("twins", "= straight ^ loose |", "= straight |"),
    "a lax card's parent stops serving at home": (
        "relaxation",
        "self.lax << UP & ~table.home",
        "0",
    ),
    "a dive that gives up has proved a loss": ("two_parents", 'return "given up"', 'return "lost"'),
    "going home harms nobody": ("blame", "        return children\n", "        return 0\n"),
    "landing harms only loose children": ("blame", "return group_of(card) | ", "return "),
    "pinning a loose child does no harm": ("blame", "(children if children &", "(0 if children &"),
    "a twin's move wakes nobody": ("blame", "woken = pairs | ", "woken = "),
    "a parent's move wakes nobody": ("blame", "pairs | pairs >> UP | ", "pairs | "),
    "a King's move wakes no other": ("blame", " | (KINGS if moved & KINGS else 0)", ""),
    "a child's move wakes nobody": ("blame", "self.homing & ~(pairs << UP)", "self.homing"),
    "a hop wakes nobody": ("relaxation", "        moved |= more\n", "        break\n"),
    "in the easier game a parent wakes nobody": ("blame", "~(pairs >> UP | ", "~("),
    "in the easier game a twin wakes nobody": ("blame", " | has_room)", ")"),
    "in the easier game a child wakes nobody": ("blame", "homing &= ~(pairs << UP)", "pass"),
    "a King that sleeps needs a space too many": ("blame", "spaces > 1", "spaces > 2"),
    "a King that sleeps never follows one home": ("blame", "if kings & home or ", "if "),
    "a play that sleeps is never to blame": ("blame", "blame |= its_blame", "pass"),
    "a card that pins another is never to blame": ("blame", "pinning >> UP | ", ""),
    "a parent gone home is never to blame": ("blame", "home & ~game.table.home", "0"),
    "a King in a space is never to blame": ("blame", "suspects |= KINGS", "pass"),
    "a proof holds for a state that has dug further": (
        "blame",
        "ALL ^ home, waiting\n",
        "ALL ^ home, 0\n",
    ),
    "a proof holds with more parents left": ("blame", "home & blame << UP,", "0,"),
    "a proof holds before its cards have landed": ("blame", "out & ~waiting", "0"),
    "a proof holds on either parent": ("blame", "out & ~straight, out & ~across", "0, 0"),
    "a proof holds where its blame is lax": ("blame", "_packed(game.lax,", "_packed(0,"),
}
CELLS = {
    "any card is safe to land on": ("gone &= ~strict | self._staying(state) >> UP", "pass"),
    "a run stays though its fan may be wanted": (" if self._has_spare_fans(state) else aside", ""),
    "a lone card need never move": ("(floor if spaces < kings.bit_count() else 0)", "0"),
    "no fan is dug out for a King": ("each(sum(shallow[:-1]) & floor)", "[]"),
    "only the moving card is dug out": ("cards & sum(shallow) >> UP", "cards & top >> UP"),
    "a card that has landed is never dug out": (" | (layers[-1] & placed) << UP)", ")"),
    "Kings never change places": ("elif may_swap:", "elif False:"),
    "a cell costs nothing": ("if after[4] & ~celled or (", "if ("),
    "a space costs nothing": (" or (after[3] & ~floor and not self._has_spare_fans(after))", ""),
    "a landing costs nothing": ("not (landed and landed & ~self._staying(after))", "True"),
    "a dive that gives up has proved a loss": ("or real.is_lost(start)", "or True"),
    "every landing in the relaxed game is made at once and for good": (
        "if gone & strict:",
        "placed |= gone & ~strict\n                if gone & strict:",
    ),
}
ROOM = {
    "a card never keeps its place": ("holds |= fan[height]", "pass"),
    "a fan has a slot too few": ("self._limit, len(fan))", "2, len(fan))"),
    "a card never gives up its slot": ("if self._fill(self.seats[card]):", "if False:"),
    "one order of going home is enough": (
        "continue\n            if left ==",
        "break\n            if left ==",
    ),
    "only the lowest card need go home next": ("for card in due]", "for card in due[:1]]"),
}
# Each also has the rules under which it does harm.
GENERAL = {
    "going home is always safe": (
        SHAMROCKS,
        "plays",
        "not any(child in board for child in rules.children[card])",
        "True",
    ),
    "only lower cards can miss a parent": (
        SHAMROCKS,
        "plays",
        "any(child in board for",
        "any(child < card and child in board for",
    ),
    "one fan in order makes going home safe": (SHAMROCKS, "plays", "all(map(", "any(map("),
    "a card that has landed need never move again": (
        SHAMROCKS,
        "plays",
        "or to + card in board",
        "or any(card in rules.children[p] and p + card in board for p in CARD)",
    ),
    "a lone card need never move": (
        FREE_FAN,
        "plays",
        "if spare_fans and SPACE + card",
        "if SPACE + card",
    ),
    "one space is enough for every King": (FREE_FAN, "plays", ">= wanted", ">= min(wanted, 1)"),
    "a run is safe to land on though its fan may be wanted": (
        FREE_FAN,
        "plays",
        "if not spare_fans or not rules.builds_in_suit:",
        "if not rules.builds_in_suit or not board.count(SPACE + ' '):",
    ),
    "any fan is as safe to land on as a run": (FREE_FAN, "plays", " and is_run:", ":"),
    "a run is safe for either of two children": (
        SHAMROCKS,
        "plays",
        " or not rules.builds_in_suit",
        "",
    ),
    "only the moving card is dug out": (
        FREE_FAN,
        "plays",
        "if len(dug) <= free_cells:",
        "if len(dug) <= free_cells and not over:",
    ),
    "one card is dug out at a time": (
        FREE_FAN,
        "plays",
        "len(dug) <= free_cells",
        "len(dug) <= min(free_cells, 1)",
    ),
    "a card is not dug off its own parent's fan": (
        FREE_FAN,
        "plays",
        "if card not in covers or",
        "if card not in covers or card in over or",
    ),
    "a drawn card only goes home": (
        MIXTURES[0],
        "plays",
        "yield over, card, to",
        "pass",
    ),
    "a stale board is dropped": (SHAMROCKS, "general", "distance += _STALE", "continue"),
    "a lookalike is dropped": (
        SHAMROCKS,
        "general",
        "if not stage.has_seen_the_like(child):",
        "if stage.has_seen_the_like(child):\n                    pass\n                elif True:",
    ),
    "cards that are due look like the rest": (
        SHAMROCKS,
        "general",
        "and lower not in board:",
        "and False:",
    ),
}
# Dives are soon given up, so that small positions exercise the cores and the count of room.
HASTE = [
    ("two_parents", "_FIRST_DEAD_ENDS = 8", "_FIRST_DEAD_ENDS = 2"),
    ("two_parents", "_DIVES_BEFORE_CORES = 4", "_DIVES_BEFORE_CORES = 1"),
    ("general", "_FIRST_BUDGET = 2000", "_FIRST_BUDGET = 2"),
    ("cells", "_FIRST_DEAD_ENDS = 6", "_FIRST_DEAD_ENDS = 1"),
]
WITHOUT_CELLS = "cells", "variant.cells in (1, 2)", "False"


@pytest.fixture
def solver_with(tmp_path, monkeypatch):
    """Imports a copy of the solver with some pieces of its source replaced."""

    def load(*changes):
        sources = {p.stem: p.read_text() for p in Path(fan.solver.__file__).parent.glob("*.py")}
        for module, old, new in changes:
            assert sources[module].count(old) == 1, f"{module} no longer has {old!r}"
            sources[module] = sources[module].replace(old, new)
        (tmp_path / "mutant").mkdir()
        for module, source in sources.items():
            (tmp_path / f"mutant/{module}.py").write_text(source.replace("fan.solver", "mutant"))
        monkeypatch.syspath_prepend(tmp_path)
        return importlib.import_module("mutant")

    yield load
    for name in [name for name in sys.modules if name.partition(".")[0] == "mutant"]:
        del sys.modules[name]


def winnable(variant):
    for cases in delicate_cases, small_cases, unplayed_cases, reference_positions, reference_deals:
        yield from (position for position, verdict in cases(variant) if verdict == "won")


def calls_a_win_lost(solver, positions):
    return any(solver.solve(position, nodes=3000).verdict == "lost" for position in positions)


@pytest.mark.parametrize("name", ONE_PARENT)
def test_the_fan_cases_catch(name, solver_with):
    assert calls_a_win_lost(solver_with(ONE_PARENT[name]), winnable(FAN))


@pytest.mark.parametrize("name", TWO_PARENTS)
def test_the_box_fan_cases_catch(name, solver_with):
    haste = HASTE if "core" in name or "lax" in name else []
    assert calls_a_win_lost(solver_with(TWO_PARENTS[name], *haste), winnable(BOX_FAN))


@pytest.mark.parametrize("name", GENERAL)
def test_the_general_cases_catch(name, solver_with):
    variant, *change = GENERAL[name]
    # Free Fan has a search of its own, but the general one still answers questions about it.
    assert calls_a_win_lost(solver_with(change, WITHOUT_CELLS), winnable(variant))


@pytest.mark.parametrize("name", CELLS)
def test_the_free_fan_cases_catch(name, solver_with):
    assert calls_a_win_lost(solver_with(("cells", *CELLS[name]), *HASTE), winnable(FREE_FAN))


@pytest.mark.parametrize("name", ROOM)
def test_the_shamrocks_cases_catch(name, solver_with):
    solver = solver_with(("room", *ROOM[name]), *HASTE)
    assert calls_a_win_lost(solver, winnable(SHAMROCKS))


def test_an_unchanged_copy_is_not_caught(solver_with):
    solver = solver_with(*HASTE)
    for variant in FAN, BOX_FAN, FREE_FAN, SHAMROCKS:
        wins = [position for position, verdict in small_cases(variant) if verdict == "won"]
        assert not calls_a_win_lost(solver, wins[:150])
