"""Numbered deals and their redeals. Deal N is PySolFC's game N, and must never change."""

from collections.abc import Callable
from typing import Literal

from fan.engine.cards import ACE, KING, SUITS, Card
from fan.engine.errors import NotationError
from fan.engine.position import Fan, Position, unused_reserve
from fan.engine.variant import Variant
from fan.language import _

LAST_DEAL = 10**20 - 1
# Shuffles stop here, since nine digits can still be read out to a friend.
LAST_SHORT_DEAL = 10**9 - 1
DEALT_LENGTH = 3
FIRST_MERSENNE_DEAL = 32000

# How hard a winnable deal is. `fan.dealing.grades` finds that out.
Grade = Literal["easy", "medium", "hard"]
GRADES: tuple[Grade, ...] = ("easy", "medium", "hard")


def deal(variant: Variant, number: int) -> Position:
    """The board of deal `number`, from 1 to 10**20 - 1."""
    check_deal_number(number)
    cards = [card for card in shuffled_deck(number) if card.rank > variant.starting_rank]
    full = len(cards) // DEALT_LENGTH
    fans = [tuple(cards[first : full * DEALT_LENGTH : full]) for first in range(full)]
    fans += [(card,) for card in cards[full * DEALT_LENGTH :]]
    foundations = (variant.starting_rank,) * len(SUITS)
    return Position(variant, _laid_out(variant, fans), foundations, unused_reserve(variant, number))


def random_deal_number(random_below: Callable[[int], int]) -> int:
    return 1 + random_below(LAST_SHORT_DEAL)


def redeal(position: Position) -> Position:
    """The next deal. It depends only on which cards are left, so Undo cannot fish for a better."""
    variant, reserve = position.variant, position.reserve
    order = shuffled_deck(reserve.deal_number + position.deal_count * (LAST_DEAL + 1))
    cards = tuple(card for card in order if not position.is_home(card))
    starts = range(0, variant.fan_count * DEALT_LENGTH, DEALT_LENGTH)
    fans = _laid_out(variant, [cards[start : start + DEALT_LENGTH] for start in starts])
    reserve = reserve._replace(cells=(None,) * variant.cells, redeals=reserve.redeals - 1)
    return Position(variant, fans, position.foundations, reserve)


def _laid_out(variant: Variant, fans: list[Fan]) -> tuple[Fan, ...]:
    if variant.kings_dealt_beneath:
        return tuple(tuple(sorted(fan, key=lambda card: card.rank != KING)) for fan in fans)
    return tuple(fans)


def is_shaped_as_dealt(position: Position) -> bool:
    """Whether it could be a fresh deal of its game: fans of those lengths, and nothing spent."""
    fresh = deal(position.variant, position.reserve.deal_number)
    lengths = sorted(map(len, position.fans))
    return lengths == sorted(map(len, fresh.fans)) and position.reserve == fresh.reserve


def check_deal_number(number: int) -> int:
    if isinstance(number, bool) or not isinstance(number, int) or not 1 <= number <= LAST_DEAL:
        raise NotationError(_("A deal number is a whole number from 1 up, of at most 20 digits."))
    return number


def shuffled_deck(number: int) -> list[Card]:
    """The 52 cards of deal `number`, in the order in which they are dealt."""
    ranks = range(ACE, KING + 1)
    if number < FIRST_MERSENNE_DEAL:
        cards = [Card(rank, suit) for rank in ranks for suit in "CDHS"]
        below = _congruential(number)
    else:
        cards = [Card(rank, suit) for suit in "CSHD" for rank in ranks]
        below = _mersenne(number)
    for last in range(len(cards) - 1, 0, -1):
        other = below(last + 1)
        cards[last], cards[other] = cards[other], cards[last]
    return cards[::-1]


def _congruential(state: int) -> Callable[[int], int]:
    def below(limit: int) -> int:
        nonlocal state
        state = (state * 214013 + 2531011) % 2**33
        return (state >> 16 & 0x7FFF) % limit

    return below


def _mersenne(seed: int) -> Callable[[int], int]:
    # Imported late to keep it out of the page's start-up.
    from random import Random

    # Of Random's methods, only random() is promised to stay the same between Python versions.
    fraction = Random(seed).random
    return lambda limit: int(fraction() * limit)
