"""The 52 cards."""

from typing import NamedTuple

ACE, KING = 1, 13
RANKS = "A23456789TJQK"
HOME_RANKS = "0" + RANKS  # how a foundation's height is written
SUITS = "HCDS"
SUIT_NAMES = {"H": "hearts", "C": "clubs", "D": "diamonds", "S": "spades"}
SUIT_SYMBOLS = {"H": "♥", "C": "♣", "D": "♦", "S": "♠"}
_RANK_NAMES = {1: "Ace", 11: "Jack", 12: "Queen", 13: "King"}


def rank_name(rank: int) -> str:
    return _RANK_NAMES.get(rank, str(rank))


class Card(NamedTuple):
    """A rank from 1 (Ace) to 13 (King) and a suit letter. Prints as `7H`."""

    rank: int
    suit: str

    @property
    def is_red(self) -> bool:
        return self.suit in "HD"

    @property
    def name(self) -> str:
        return f"{rank_name(self.rank)} of {SUIT_NAMES[self.suit]}"

    @property
    def numeral(self) -> str:
        """The rank as it is printed on the card."""
        return RANKS[self.rank - 1].replace("T", "10")

    def __repr__(self) -> str:
        return RANKS[self.rank - 1] + self.suit


DECK = tuple(Card(rank, suit) for suit in SUITS for rank in range(ACE, KING + 1))
CARDS = {str(card): card for card in DECK}
