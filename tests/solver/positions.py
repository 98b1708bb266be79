"""Seeded positions for the solver's tests and benchmarks."""

import csv
import json
from functools import cache
from pathlib import Path
from random import Random

from fan import BOX_FAN, FAN, Card, Position, deal, legal_moves, parse_board, play
from fan.engine.cards import ACE, KING, SUITS
from tests.solver.plain import plain_search

CASES = Path(__file__).parents[1] / "cases"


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
    for card in cards:
        takers = [fan for fan in fans if fan and fan[-1] in variant.parents(card)]
        if not takers or random.random() >= runs:
            takers = random.choices(fans, k=evenness)
        min(takers, key=len).append(card)
    return Position(variant, tuple(map(tuple, fans)), tuple(homes.values()))


def small(variant, seed):
    """Few cards on few fans, so that spaces are scarce and a plain search is quick."""
    return scattered(variant._replace(fan_count=4 + seed % 4), seed, 10, 19)


@cache
def small_cases(variant):
    """Small positions with the plain search's verdicts."""
    positions = (small(variant, seed) for seed in range(2500))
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
    return Position(variant, tuple(map(tuple, fans)), tuple(homes.values()))


def _could_land(variant, card, fan):
    return fan[-1] in variant.parents(card) if fan else card.rank == KING


@cache
def unplayed_cases(variant):
    return [(unplayed(variant, seed), "won") for seed in range(500)]


def delicate_cases(variant):
    """Wins that hang on a fine point of one rule, as about one position in a thousand does."""
    seeds = {FAN: (13188, 13617, 14282), BOX_FAN: (10981, 12208, 13294, 15576, 16452, 16771)}
    return [
        (scattered(variant._replace(fan_count=5 + seed % 6), seed, 16, 28), "won")
        for seed in seeds[variant]
    ]
