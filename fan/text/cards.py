"""Cards inside sentences.

A sentence names a card by a placeholder. English writes `the {card}`. A translation can ask for
the form that its grammar needs, as in `{card:the}` or `{card:dative}`, or `{card:The}` with a
capital. docs/languages.md tells translators how to spell each form.
"""

from collections.abc import Iterable

from fan.engine.cards import SUIT_NAMES, SUIT_SYMBOLS, Card, rank_name
from fan.language import pgettext

FORMS = ("", "the", "accusative", "dative", "genitive")


class Name:
    """A card's name, for a placeholder."""

    def __init__(self, card: Card) -> None:
        self._card = card

    def __format__(self, form: str) -> str:
        card = self._card
        usual, *exceptions = _spellings(form.lower()).split("; ")
        pattern = dict(each.split(": ") for each in exceptions).get(card.numeral, usual)
        rank = pgettext("rank", rank_name(card.rank))
        name = pattern.format(rank=rank, suit=pgettext("suit", SUIT_NAMES[card.suit]))
        return name[0].upper() + name[1:] if form.istitle() else name

    def __str__(self) -> str:
        return format(self)


def _spellings(form: str) -> str:
    """The usual pattern, then the ranks that differ: "le {rank} de {suit}; Q: la dame de …"."""
    match form:
        case "":
            return pgettext("card", "{rank} of {suit}")
        case "the":
            return pgettext("card:the", "the {rank} of {suit}")
        case "accusative":
            return pgettext("card:accusative", "the {rank} of {suit}")
        case "dative":
            return pgettext("card:dative", "to the {rank} of {suit}")
        case "genitive":
            return pgettext("card:genitive", "of the {rank} of {suit}")
    raise ValueError(f"A card's name has no form {form!r}")


def index_of(card: Card) -> str:
    """The rank as this language's cards print it: a French King is "R"."""
    match card.numeral:
        case "J":
            return pgettext("the letter on a Jack", "J")
        case "Q":
            return pgettext("the letter on a Queen", "Q")
        case "K":
            return pgettext("the letter on a King", "K")
    return card.numeral


def brief(card: Card) -> str:
    """Such as "7♥"."""
    return f"{index_of(card)}{SUIT_SYMBOLS[card.suit]}\ufe0e"  # as text, not as an emoji


def briefly(cards: Iterable[Card]) -> str:
    return ", ".join(map(brief, cards))
