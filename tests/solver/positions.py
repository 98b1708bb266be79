"""Seeded positions for the solver's tests and benchmarks."""

import csv
import json
from functools import cache
from pathlib import Path
from random import Random

import pytest

from fan import BOX_FAN, FAN, Card, Position, deal, legal_moves, parse_board, play, solve
from fan.engine.cards import ACE, KING, SUITS
from fan.engine.position import unused_reserve
from fan.engine.variant import Building, Space, Variant
from fan.games import FREE_FAN, VARIANTS
from tests.solver.plain import plain_search

CASES = Path(__file__).parents[1] / "cases"

# The games that are one deal long. test_redeals.py has the rest.
GAMES = [variant for variant in VARIANTS.values() if not variant.redeals]
# Rules that nobody has declared yet, which the general search must play all the same.
MIXTURES = [
    Variant("last-deal", "", 18, False, Building.SAME_SUIT, space=Space.NOTHING, draws=1),
    Variant("suits", "", 18, False, Building.SAME_SUIT, Space.KING, cells=1, draws=1),
    Variant("colours", "", 18, False, Building.OTHER_COLOUR, Space.KING, fan_limit=4, cells=1),
    Variant("ranks", "", 18, False, Building.ONE_APART, Space.KING, fan_limit=4),
    Variant("short-fans", "", 18, False, Building.OTHER_COLOUR, Space.KING, fan_limit=4, draws=1),
]


def _rules(variant):
    return variant.building, variant.space, variant.fan_limit, variant.cells, variant.draws


# On a small position, games differ only by these rules.
RULE_SETS = [*{_rules(variant): variant for variant in reversed(GAMES)}.values(), *MIXTURES]


def each_of(variants):
    return pytest.mark.parametrize("variant", variants, ids=lambda variant: variant.key)


def run(task):
    """The slices of a sliced search, and its answer."""
    slices = []
    try:
        while True:
            slices.append(next(task))
    except StopIteration as finished:
        return slices, finished.value


def has_reference(variant):
    return (CASES / f"{variant.key}-positions.jsonl").exists()


@cache
def reference_deals(variant):
    """Positions with the verdicts of a separate solver."""
    with (CASES / f"{variant.key}-deals.csv").open() as file:
        return [(deal(variant, int(row[0])), row[1]) for row in list(csv.reader(file))[1:]]


@cache
def reference_positions(variant):
    rows = map(json.loads, (CASES / f"{variant.key}-positions.jsonl").read_text().splitlines())
    return [(parse_board(variant, row["board"]), row["verdict"]) for row in rows]


def hasty(variant, number):
    """Deal `number` after 3 to 30 random legal moves."""
    random, position = Random(number), deal(variant, number)
    for _ in range(random.randint(3, 30)):
        if moves := legal_moves(position):
            position = play(position, random.choice(moves))
    return position


def last_deal(variant, number):
    """Where best play stands after the last redeal, or at its win."""
    position = deal(variant, number)
    for move in solve(position).moves if position.redeals else ():
        position = play(position, move)
        if not position.redeals:
            break
    return position


def scattered(variant, seed, fewest, most):
    """Between `fewest` and `most` cards thrown onto fans of any length, some of them in runs."""
    random = Random(seed)
    homes = dict.fromkeys(SUITS, KING)
    for _ in range(random.randint(fewest, most)):
        homes[random.choice([suit for suit in SUITS if homes[suit]])] -= 1
    cards = [Card(rank, suit) for suit in SUITS for rank in range(homes[suit] + 1, KING + 1)]
    random.shuffle(cards)
    fans = [[] for _ in range(variant.fan_count)]
    runs, evenness = random.choice((0, 0.3)), random.randint(1, 4)
    cells = tuple(cards.pop() if random.random() < 0.7 else None for _ in range(variant.cells))
    for card in cards:
        roomy = [fan for fan in fans if len(fan) != variant.fan_limit]
        takers = [fan for fan in roomy if fan and fan[-1] in variant.parents(card)]
        if not takers or random.random() >= runs:
            takers = random.choices(roomy, k=evenness)
        min(takers, key=len).append(card)
    position = Position(
        variant, tuple(map(tuple, fans)), tuple(homes.values()), unused_reserve(variant)
    )
    return position._replace(reserve=position.reserve._replace(cells=cells))


def small(variant, seed):
    """Few cards on few fans, so that spaces are scarce and a plain search is quick."""
    if limit := variant.fan_limit:
        fans = max(14 // limit, 3) + (seed % 4 == 0)
        return scattered(variant._replace(fan_count=fans), seed, fans * limit - 3, fans * limit - 1)
    if variant.cells or variant.draws:
        return scattered(variant._replace(fan_count=3 + seed % 2), seed, 14, 21)
    return scattered(variant._replace(fan_count=4 + seed % 4), seed, 10, 19)


@cache
def small_cases(variant):
    """Small positions with the plain search's verdicts."""
    # In the last two, a card must be drawn onto its parent, which is seldom so.
    seeds = [*range(200), 591, 708] if variant in MIXTURES else range(2000)
    positions = (small(variant, seed) for seed in seeds)
    return [(position, plain_search(position, 10**6)[0]) for position in positions]


def unplayed(variant, seed):
    """A position of up to 52 cards that can be won, because it is a win played backwards."""
    random = Random(seed)
    variant = variant._replace(fan_count=random.randint(6, variant.fan_count))
    homes = dict.fromkeys(SUITS, KING)
    fans = [[] for _ in range(variant.fan_count)]
    stop = random.randint(0, 24)
    while sum(homes.values()) > stop:
        suit = random.choice([suit for suit in SUITS if homes[suit] >= ACE])
        card = Card(homes[suit], suit)
        homes[suit] -= 1
        # A card that comes back to where it could have landed can later be unlanded.
        places = [fan for fan in fans if _could_land(variant, card, fan)]
        random.choice(places if places and random.random() < 0.9 else fans).append(card)
        for _ in range(random.choice((0, 0, 1, 3)) if sum(homes.values()) > stop else 30):
            if landed := [f for f in fans if f and _could_land(variant, f[-1], f[:-1])]:
                card = random.choice(landed).pop()
                min(random.choices(fans, k=2), key=len).append(card)
    return Position(
        variant, tuple(map(tuple, fans)), tuple(homes.values()), unused_reserve(variant)
    )


def _could_land(variant, card, fan):
    return fan[-1] in variant.parents(card) if fan else card.rank == KING


@cache
def unplayed_cases(variant):
    return [(unplayed(variant, seed), "won") for seed in range(500)]


def crowded(variant, seed):
    """Too many cards for the plain search, on few fans. Seeds from 20,000 give more of both."""
    if seed < 20_000:
        return scattered(variant._replace(fan_count=5 + seed % 6), seed, 16, 28)
    return scattered(variant._replace(fan_count=7 + seed % 6), seed, 24, 40)


_DELICATE_SEEDS = {
    FAN: (13188, 13617, 14282),
    BOX_FAN: (
        *(3517, 10981, 12208, 13294, 15576, 16452, 16771),
        *(20011, 20029, 20030, 20054, 20917, 21225, 21235, 21594, 22144, 22353),
    ),
    FREE_FAN: (3396,),
}
_DELICATE_BOARDS = {
    # On three fans, a King must wait for a space until another has gone home from it.
    BOX_FAN: "Foundations: H-8 C-6 D-Q S-Q\n: KC TC QH 9C KS 8C\n: JH JC TH QC 9H KD KH 7C",
    # The 8 must get from over the 2 onto the 9 beneath them, by way of both cells.
    FREE_FAN: ": TH 3H AH 4H 5H 6H 7H\n: 9H 2H 8H\n: KH QH JH",
}


def delicate_cases(variant):
    """Wins that hang on a fine point of one rule, as about one position in a thousand does."""
    positions = [crowded(variant, seed) for seed in _DELICATE_SEEDS.get(variant, ())]
    if board := _DELICATE_BOARDS.get(variant):
        fan_count = 3 if variant == BOX_FAN else variant.fan_count
        positions.append(parse_board(variant._replace(fan_count=fan_count), board))
    return [(position, "won") for position in positions]
