import csv
import json
import sys
from functools import cache
from itertools import product
from pathlib import Path
from random import Random
from types import ModuleType

import pytest

from fan.engine import deals, rules
from fan.engine.cards import DECK, KING, SUITS, Card
from fan.engine.moves import HOME, REDEAL
from fan.engine.position import Position, Reserve, unused_reserve
from fan.engine.variant import Space
from fan.formats.house_rules import HOUSE_RULES, house_game
from fan.formats.notation import variant_named
from fan.formats.reader import parse_board
from fan.games import LA_BELLE_LUCIE, THREE_SHUFFLES, VARIANTS
from fan.solver import redeals, solve
from tests.boards import position_of
from tests.coach.tasks import finish
from tests.solver.plain import snapshot, steps

CASES = Path(__file__).parents[1] / "cases"
GAMES = [variant for variant in VARIANTS.values() if variant.redeals]
HOUSE_GAMES = [
    house_game(dict(zip(HOUSE_RULES, v, strict=True))) for v in product(*HOUSE_RULES.values())
]
WITH_SPACES = variant_named("la-belle-lucie,spaces=kings,draws=1")


@cache
def plain_foundations(start):
    """All the foundations that one deal can come to, by every legal move."""
    untried = [(*snapshot(start)[:3], int(start.can_draw))]
    seen = set(untried)
    while untried:
        fresh = {after for _, _, after in steps(start.variant, *untried.pop())} - seen
        seen |= fresh
        untried += fresh
    return {foundations for _, _, foundations, _ in seen}


def plain_ends(start):
    reached = plain_foundations(start)
    most = max(map(sum, reached))
    return {foundations for foundations in reached if sum(foundations) == most}


def small_position(random, variant, redeals_left, size):
    """Few suits and some runs, so that cards get in each other's way."""
    fills_spaces = variant.space is Space.KING
    suits = random.choices(random.sample(SUITS, random.randint(1, 3) + fills_spaces), k=size)
    homes = tuple(max(0, KING - suits.count(suit)) for suit in SUITS)
    cards = [card for card in DECK if card.rank > homes[SUITS.index(card.suit)]]
    random.shuffle(cards)
    fans = []
    while cards:
        fan = [cards.pop()]
        for _ in range(min(len(cards), random.choice([0, 1, 2, 2, 3, 4]))):
            child = Card(fan[-1].rank - 1, fan[-1].suit)
            fan.append(child if child in cards and random.random() < 0.15 else cards[-1])
            cards.remove(fan[-1])
        fans.append(tuple(fan))
    if fills_spaces:
        variant = variant._replace(fan_count=len(fans) + (random.random() < 0.3))
    fans += [()] * (variant.fan_count - len(fans))
    reserve = Reserve((), redeals_left, variant.draws, random.randint(1, 10**6))
    return Position(variant, tuple(fans), homes, reserve)


@cache
def small_cases(variant, redeals_left, count, size):
    random = Random(size)
    positions = [small_position(random, variant, redeals_left, size) for _ in range(count)]
    return [(position, plain_ends(position)) for position in positions]


def with_a_redeal():
    return small_cases(LA_BELLE_LUCIE, 1, 1500, 11)


def with_the_draw():
    return small_cases(THREE_SHUFFLES, 0, 700, 8)


def with_spaces():
    return small_cases(WITH_SPACES, 1, 300, 12)


def with_spaces_and_the_draw():
    return small_cases(WITH_SPACES, 0, 100, 10)


RANDOM_CASES = [with_a_redeal, with_the_draw, with_spaces, with_spaces_and_the_draw]
# Positions that random ones seldom match.
DELICATE_DRAWS = [
    "JH KH, KD QH, 9H TH QD",  # a card's parent must keep out of its fan
    "KC QD, 8D 9D JD KH, QH, TD KD",  # and so must the card that the parent lands on
    "KH 9H 5H, 8H TH JH, 7H 6H QH",  # a card follows the drawn card that it lay on
]
DELICATE_SPACES = [
    "TH KD JS, TS JH KS, 9H QH KH, QS",  # a lone card must move before its child lands on it
    "JS, KS TD QC KC KH, 9S QD, QS 9D TS KD, JD",  # only one King can use the space well
    "JC KH JH TH KC, QS QD KD, JS, QH KS QC",  # a King that declines takes a later space
    "TS 5C, 7C 9C KS, QC JS, QS 8C 6C JC, TC KC",
    "JH KH JC TC, QD KS QH KC KD, QC",
    "9S QH KH TS, KS JS QS, JH TH 8S",  # a King is drawn from the bottom of its fan to a space
]
TIED = [
    "KH TD JH, JD 7H TH, KD, 2H QD QH 4H, 3H 6H 5H 8H, AH 9H",
    "9H JH, 7D JS QS KD TD, 8D, KS KH QD TH, 9D TS JD QH, 9S",
    "TH KH 8H TD, QD JH, QC JD, 9D KD KC 9H QH",
    "QC 9S KS TS QD, 7D, 6D JC JD 8D, KD JS TD, KC 9D, 8S QS",
    "QD KH QH, 6D 5D TH TD, JH KD 3D 9D, 4D 8D 2D, JD 7D",
]


def tied(deal_number=1):
    reserve = Reserve((), 1, 0, deal_number)
    return [position_of(LA_BELLE_LUCIE, *f.split(","))._replace(reserve=reserve) for f in TIED]


@cache
def delicate_cases():
    last_deals = (position_of(THREE_SHUFFLES, *fans.split(",")) for fans in DELICATE_DRAWS)
    positions = [position._replace(reserve=Reserve((), 0, 1)) for position in last_deals]
    for fans in (text.split(",") for text in DELICATE_SPACES):
        crowded = WITH_SPACES._replace(fan_count=len(fans))
        positions += [position_of(crowded, *fans, redeals=left) for left in (0, 1)]
    return [(position, plain_ends(position)) for position in positions + tied()]


def played(position, line):
    for move in line:
        position = rules.play(position, move)
    return position


def finds_the_best_ends(solver, position, ends):
    found = finish(solver._best_ends(position))
    most = sum(next(iter(ends)))
    return found[0].home.bit_count() == most and (len(found) == len(ends) or not position.redeals)


def test_it_fits_the_games_with_redeals():
    assert [variant for variant in VARIANTS.values() if redeals.fits(variant)] == GAMES
    for change in {"cells": 1}, {"fan_limit": 3}, {"draws": 2}:
        assert not redeals.fits(LA_BELLE_LUCIE._replace(**change))


@pytest.mark.parametrize("cases", [*RANDOM_CASES, delicate_cases])
def test_it_agrees_with_a_plain_search(cases):
    for position, ends in cases():
        assert finds_the_best_ends(redeals, position, ends), str(position)
        most, line = finish(redeals.best_play(position))
        end = played(position, line)
        assert end.foundations in ends
        assert end.cards_home == most == finish(redeals.most_home(position))
        highest = tuple(map(max, zip(*plain_foundations(position), strict=True)))
        is_home = position._replace(foundations=highest).is_home
        assert finish(redeals.ever_home(position)) == set(filter(is_home, DECK))


def test_each_set_of_house_rules_agrees_with_a_plain_search_in_every_deal():
    random, verdicts = Random(1), set()
    assert len({variant.key for variant in HOUSE_GAMES}) == 96
    for variant in HOUSE_GAMES * 3:
        position = small_position(random, variant, variant.redeals, 10)
        # A redeal needs room for every card.
        fans = position.fans + ((),) * (4 - len(position.fans))
        position = position._replace(variant=variant._replace(fan_count=len(fans)), fans=fans)
        verdict, line = solve(position)[:2]
        verdicts.add(verdict)
        ends = plain_ends(position)
        for move in line:
            assert move != REDEAL or position.foundations in ends, variant
            position = rules.play(position, move)
            ends = plain_ends(position) if move == REDEAL else ends
        assert (verdict == "won") == ((KING,) * 4 in ends) == rules.is_won(position), variant
        assert position.foundations in ends or not variant.redeals, variant
    assert verdicts == {"won", "short", "lost"}


def test_the_reference_deals_under_house_rules():
    for case in map(json.loads, (CASES / "house-rules.jsonl").read_text().splitlines()):
        position = deals.deal(variant_named(case["game"]), case["deal"])
        assert redeals.homes(position, solve(position).moves) == case["home"], case


# In these deals the reference falls short of a line that the engine accepts. It lets a card land
# in the fan of the card to be drawn, which then cannot reach its parent.
BETTER = {370: "17 36 52", 438: "18 26 45", 617: "0 5 21", 762: "13 18 40", 906: "4 15 25"}


@pytest.mark.parametrize("variant", GAMES, ids=str)
def test_the_reference_deals(variant):
    with (CASES / f"{variant.key}-deals.csv").open() as file:
        homes = {int(row["deal"]): row["home"] for row in list(csv.DictReader(file))[::10]}
    for number, home in (homes | (BETTER if variant.draws else {})).items():
        position = deals.deal(variant, number)
        line = finish(redeals.search(position))
        assert redeals.homes(position, line) == list(map(int, home.split()))
        assert finish(redeals.always_wins(position)) == home.endswith("52")


@cache
def reference_last_deals():
    cases = map(json.loads, (CASES / "three-shuffles-last-deals.jsonl").read_text().splitlines())
    return [(parse_board(THREE_SHUFFLES, case["board"]), case["most"]) for case in cases]


def test_the_reference_last_deals():
    for position, most in reference_last_deals():
        assert played(position, finish(redeals.search(position))).cards_home == most


def test_hints_followed_one_by_one_end_as_the_first_line_did():
    starts = [deals.deal(LA_BELLE_LUCIE, number) for number in range(1, 11)]
    for position in tied() + starts + [position for position, _ in reference_last_deals()[:8]]:
        end = played(position, finish(redeals.best_play(position)).moves)
        while line := finish(redeals.best_play(position)).moves:
            position = rules.play(position, line[0])
        assert position.cards_home == end.cards_home
        assert position.foundations == end.foundations or not position.redeals


def test_advice_never_depends_on_the_coming_shuffle():
    for position in tied():
        others = (position._replace(reserve=Reserve((), 1, 0, number)) for number in range(1, 9))
        assert len({finish(redeals.best_play(other)) for other in others}) == 1


def test_a_deal_always_wins_only_if_each_equally_good_end_does():
    def wins(position):
        ends = [position._replace(foundations=end) for end in plain_ends(position)]
        if ends[0].cards_home == len(DECK) or not position.redeals:
            return [ends[0].cards_home == len(DECK)]
        return [all(wins(deals.redeal(end))) for end in ends]

    positions = [position for number in range(1, 9) for position in tied(number)]
    outcomes = [set(wins(position)) for position in positions]
    assert {True, False} in outcomes
    for position, outcome in zip(positions, outcomes, strict=True):
        assert finish(redeals.always_wins(position)) == all(outcome)


def test_no_move_of_a_line_can_be_left_out():
    def most_without(position, line, index):
        for move in line[:index] + line[index + 1 :]:
            if not rules.refusal(position, move) and not rules.is_draw(position, move):
                position = rules.play(position, move)
        return position.cards_home

    for number in range(1, 21):
        position = deals.deal(LA_BELLE_LUCIE, number)
        most, line = finish(redeals.best_play(position))
        assert all(most_without(position, line, index) < most for index in range(len(line)))


def test_a_landing_waits_until_it_is_needed():
    position = position_of(LA_BELLE_LUCIE, "JH QH", "KH", "JS QS", "KS")
    line = finish(redeals.best_play(position)).moves
    assert [move.to == HOME for move in line] == [False, *[True] * 3] * 2


def test_the_draw_is_spent_only_for_more_cards():
    spent = set()
    for position, _ in with_the_draw():
        most, line = finish(redeals.best_play(position))
        without = finish(redeals.most_home(position._replace(reserve=Reserve())))
        spent.add(drew := not played(position, line).draws)
        assert drew == (most > without)
    assert spent == {True, False}


def test_a_won_position_needs_no_move():
    won = Position(LA_BELLE_LUCIE, ((),) * 18, (KING,) * 4, unused_reserve(LA_BELLE_LUCIE))
    assert finish(redeals.search(won)) == []
    assert redeals.homes(won, []) == [52]


# Each is a piece of the source, and an unsound piece to put in its place.
MUTANTS = {
    "a card always lands at once": (
        "[later := layout.copy(), layout]",
        "[later := layout.copy(), layout][1:]",
    ),
    "any landing is free": ("if self._lands_freely(card, seekers, are_spaces_short):", "if True:"),
    "a card on the wild card is anchored": (" and below != wild", ""),
    "any card may land in the wild card's fan": ("card & wild * _HIGHER", "False"),
    "only its parent must keep out of that fan": ("wild * _HIGHER", "wild << UP"),
    "a card on a bottom card need not move": (
        "(under[card] or are_spaces_short)",
        "(under.get(under[card]) or are_spaces_short)",
    ),
    "a card is drawn onto its own fan": ("not self._is_in_wild_fan(to)", "True"),
    "a leading card never takes its child": ("(gone | ~leads)", "~leads"),
    "the easier game has no draw": ("ready = clear | wild", "ready = clear"),
    "a drawn card leaves a gap": ("if below & gone:", "if False:"),
    "a lone card need never move": ("(under[card] or are_spaces_short)", "under[card]"),
    "a bottom card is always anchored": (
        "if below else not are_spaces_short",
        "if below else True",
    ),
    "a King is always anchored": ("= not parent & seekers", "= True"),
    "any King may as well take a space": ("return not are_spaces_short", "return True"),
    "a King is never drawn from the bottom": ("kings & self.wild & ~self.tops", "0"),
    "a King that declines gets no later space": ("            self.declined = 0\n", ""),
    "nor does it in the easier game": ("seekers if is_their_turn else rivals", "rivals"),
    "a King that declines needs a space too many": ("spaces > 1", "spaces > 2"),
    "the easier game empties no fan": ("spaces += not below", "pass"),
    "equally good ends are dropped": ("all_ties=position.redeals > 0", "all_ties=False"),
    "only the most promising draw is tried": (
        "-draw[0].bit_count()):",
        "-draw[0].bit_count())[:1]:",
    ),
}


def is_caught(monkeypatch, old, new):
    names = [f"{redeals.__name__}{part}" for part in ("_layout", "_line", "")]
    sources = [Path(sys.modules[name].__file__).read_text() for name in names]
    assert sum(source.count(old) for source in sources) == 1
    for name, source in zip(names, sources, strict=True):
        monkeypatch.setitem(sys.modules, name, solver := ModuleType(name))
        exec(source.replace(old, new), vars(solver))
    cases = (case for kind in (delicate_cases, *RANDOM_CASES) for case in kind())
    return not all(finds_the_best_ends(solver, *case) for case in cases)


@pytest.mark.parametrize("name", MUTANTS)
def test_the_cases_catch(name, monkeypatch):
    assert is_caught(monkeypatch, *MUTANTS[name])


def test_an_unchanged_copy_is_not_caught(monkeypatch):
    assert not is_caught(monkeypatch, "class Layout:", "class Layout:")
