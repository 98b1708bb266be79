"""Cards inside sentences.

A sentence names a card by a placeholder. English writes `the {card}`. A translation can ask for
the form that its grammar needs, as in `{card:the}` or `{card:dative}`: each form is a message of
its own, so that the article agrees with the card.
"""

from collections.abc import Iterable

from fan.engine.cards import SUIT_SYMBOLS, Card
from fan.language import _, pgettext


class Name:
    """A card's name, for a placeholder."""

    def __init__(self, card: Card) -> None:
        self._card = card

    def __format__(self, form: str) -> str:
        english = self._card.name
        return pgettext(form, english) if form else _(english)


def brief(card: Card) -> str:
    """Such as "7♥"."""
    return f"{card.numeral}{SUIT_SYMBOLS[card.suit]}\ufe0e"  # as text, not as an emoji


def briefly(cards: Iterable[Card]) -> str:
    return ", ".join(map(brief, cards))
