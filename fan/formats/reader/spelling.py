"""How people spell a card. Words stay as they were typed, so that a message can quote them."""

import re
from collections.abc import Collection

from fan.engine.cards import CARDS, HOME_RANKS, KING, SUIT_NAMES, Card
from fan.formats.notation import plain_suits

# Roi, Dame and Valet; König, Dame and Bube. A French Ace is printed with a 1.
_FOREIGN_RANKS = {"R": "K", "D": "Q", "V": "J", "B": "J", "1": "A"}
RANK_SPELLINGS = (
    {letter: rank for rank, letter in enumerate(HOME_RANKS)}
    | {str(rank): rank for rank in range(KING + 1)}
    | {letter: HOME_RANKS.index(english) for letter, english in _FOREIGN_RANKS.items()}
)
_EMPTY_MARKS = {"-", "--", "empty", "none"}
_SUIT_WORDS = {
    "H": "hearts?|c(?:œ|oe)urs?|herz",
    "C": "clubs?|tr[èe]fles?|kreuz",
    "D": "diamonds?|carreaux?|karo",
    "S": "spades?|piques?|pik",
}
_CARD = re.compile("10.|.10|..?")


def plain(word: str) -> str:
    """In capitals, with letters for suit symbols."""
    word = plain_suits(word)
    return word.upper() if word.isascii() else word


def is_empty(words: list[str]) -> bool:
    return all(word.lower() in _EMPTY_MARKS for word in words)


def suit_named(word: str) -> str | None:
    """The suit of `♥`, `H` or `Hearts`."""
    for suit, names in _SUIT_WORDS.items():
        if plain(word) == suit or re.fullmatch(names, word.lower()):
            return suit
    return None


def join_suits(words: list[str]) -> list[str]:
    """Closes the gap in `10 ♥`."""
    joined: list[str] = []
    for word in words:
        if joined and plain(word) in SUIT_NAMES and joined[-1].upper() in RANK_SPELLINGS:
            joined[-1] += word
        else:
            joined.append(word)
    return joined


def cards_in(word: str) -> list[Card]:
    """The cards of `7H`, `H7`, `7H8S10D` or `7H-8S`; none if the word is anything else."""
    return [card for _typed, card in spelt_cards(word)]


def spelt_cards(word: str) -> list[tuple[str, Card]]:
    """As `cards_in`, each with the part of the word that spells it."""
    if word in CARDS:
        return [(word, CARDS[word])]
    parts = _CARD.findall(word.replace("-", ""))
    names = [plain(part).replace("10", "T") for part in parts]
    for step in (1, -1):
        cards = [_card(name[::step]) for name in names]
        if all(cards):
            return [(part, card) for part, card in zip(parts, cards, strict=True) if card]
    return []


def _card(name: str) -> Card | None:
    return CARDS.get(_FOREIGN_RANKS.get(name[0], name[0]) + name[1:])


def doubtful_spellings(spellings: Collection[str]) -> set[str]:
    """Those of a board's cards, in capitals, that its other cards give a second meaning.

    With letters for suits, D is diamonds as well as Dame, and 1 may be a slip for 10.
    """
    doubtful = {name for name in spellings if "1" in name and "10" not in name}
    if any("R" in name or "V" in name for name in spellings):
        doubtful.clear()
    dames = {"DH", "DC", "DD", "DS", "HD", "CD", "SD"}
    if any("Q" in name for name in spellings):
        doubtful |= dames.intersection(spellings)
    elif any(re.fullmatch("[RDVB][HCS]", name) for name in spellings):
        # Dame de trèfle, and Dame with Karo or Kreuz, among cards whose rank comes first.
        doubtful |= {"DT", "DK"}.intersection(spellings)
    return doubtful
