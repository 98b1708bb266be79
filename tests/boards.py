"""Positions that several tests and benchmarks need, found by seeded play or built by hand."""

from functools import cache
from random import Random

import fan
from fan.engine.cards import CARDS
from fan.engine.position import Position, unused_reserve
from fan.formats.codec import board_code, board_of, start_of
from fan.formats.links import Link


@cache
def winning_line(variant, number):
    result = fan.solve(fan.deal(variant, number))
    assert result.verdict == "won"
    return result.moves


def hasty_game(variant, number, seed=0, most_moves=150):
    """Random legal moves, until none is left."""
    game, random = fan.Game(fan.deal(variant, number)), Random(seed)
    while (moves := fan.legal_moves(game.position)) and len(game.turns) < most_moves:
        game.play(random.choice(moves))
    return game


def position_of(variant, *fans, cells="", **left):
    """Fans such as "KS 4H". The rest are empty, and every card not named is home.

    `cells` is such as "- 7H", and `left` sets `redeals`, `draws` or `deal_number`.
    """
    piles = [tuple(CARDS[word] for word in text.split()) for text in fans]
    piles += [()] * (variant.fan_count - len(piles))
    reserve = unused_reserve(variant)._replace(**left)
    if cells:
        reserve = reserve._replace(cells=tuple(map(CARDS.get, cells.split())))
    cards = [card for pile in (*piles, reserve.cells) for card in pile if card]
    homes = tuple(13 - sum(card.suit == suit for card in cards) for suit in "HCDS")
    return board_of(variant, board_code(Position(variant, tuple(piles), homes, reserve)))


def link_to(position):
    return str(Link(position.variant, board_code(position)))


LONG_FANS = {
    "fan": position_of(
        fan.FAN,
        *("5D 9C KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S", "4H 9D TH", "9H QD 8H", "JC 7D 3C"),
        *("JH", "7H 6H 5H", "7C AS 6D", "", "KD 5C 8D", "KC QC", "QH 6C", "4C 3D", "JD 8C"),
        *("4D TC", "", "3H", "TD", "KH"),
    ),
    "box-fan": position_of(
        fan.BOX_FAN,
        *("JD 9S 4S", "4H 9D TS", "9H QD 8H", "JC 7D 3C", "JH", "7H 6S 5H", "7C 6D", ""),
        *("KD 5C", "KC QC", "QS 6C", "4C 3D", "8C KH", "TC 8S", "3H TD"),
        "5D 2D KS QH JS TH 9C 8D 7S 6H 5S 4D 3S 2H",
    ),
}

# One card can cross between two parents, and nothing else can ever move.
CIRCLING = start_of(
    fan.BOX_FAN,
    "356A-KC-0-5S8D8C7D6S-0-0-KSQDJSTD9C8H-TH9S-2S9D7H6C5H4S-JCKH"
    "QSJHTC-QH7S6H-0-9HJDTS-7C4H3S-QC8S-KD-0",
)


def stuck_game(number=2):
    """A hasty game of The Fan that ends with no move left."""
    return hasty_game(fan.FAN, number, _seed_of_shortest_loss(number))


@cache
def _seed_of_shortest_loss(number):
    games = {seed: hasty_game(fan.FAN, number, seed) for seed in range(100)}
    stuck = (seed for seed, game in games.items() if fan.is_stuck(game.position))
    return min(stuck, key=lambda seed: len(games[seed].turns))


def opening_mistake():
    """The Fan's deal 2: a sound move, a move that loses it, and one more."""
    game = fan.Game(fan.deal(fan.FAN, 2))
    game.play(winning_line(fan.FAN, 2)[0])
    moves = fan.legal_moves(game.position)
    game.play(next(m for m in moves if fan.solve(fan.play(game.position, m)).verdict == "lost"))
    game.play(fan.legal_moves(game.position)[0])
    return game
