"""Cards, moves and piles in a player's words."""

from datetime import date

from fan.engine import rules
from fan.engine.cards import SUIT_NAMES, SUIT_SYMBOLS, Card
from fan.engine.moves import Foundation, Move
from fan.engine.piles import fan_index
from fan.engine.position import Position
from fan.formats.links import is_deal
from fan.saves.settings import UNPROVED_KINDS


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def duration(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"


def day_words(day: date) -> str:
    return f"{day.day} {day:%B} {day.year}"


def board_label(code: str, kind: str = "chosen", day: date | None = None) -> str:
    if day:
        return f"Daily, {day.day} {day:%b}"
    if not is_deal(code):
        return "Custom board"
    return f"{'Deal' if kind in UNPROVED_KINDS else kind.capitalize()} #{code}"


def either(cards: tuple[Card, ...]) -> str:
    return " or ".join(f"the {card.name}" for card in cards)


def move_words(move: Move) -> str:
    """Such as "7 of hearts onto the 8 of hearts"."""
    if isinstance(move.to, Card):
        return f"{move.card.name} onto the {move.to.name}"
    return f"{move.card.name} {'home' if isinstance(move.to, Foundation) else 'to an empty fan'}"


def brief(card: Card) -> str:
    return f"{card.numeral}{SUIT_SYMBOLS[card.suit]}\ufe0e"  # as text, not as an emoji


def brief_move_words(move: Move) -> str:
    """Such as "7♥ on 8♥", for a list of moves."""

    if isinstance(move.to, Card):
        return f"{brief(move.card)} on {brief(move.to)}"
    return f"{brief(move.card)} {'home' if isinstance(move.to, Foundation) else 'to a space'}"


def pile_name(pile: str) -> str:
    index = fan_index(pile)
    return f"{SUIT_NAMES[pile[-1]]} foundation" if index is None else f"fan {index + 1}"


def pile_words(pile: str, cards: tuple[Card, ...]) -> str:
    """A pile read out for a screen reader, from its top card down."""
    visible = cards[-1:] if fan_index(pile) is None else cards[::-1]
    return f"{pile_name(pile).capitalize()}: {', on '.join(c.name for c in visible) or 'empty'}"


def relations(position: Position, card: Card, *, with_places: bool = False) -> str:
    """Where `card` can land, and which card must go home before it."""

    def named(other: Card) -> str:
        index = position.fan_of(other)
        place = "home" if index is None else f"fan {index + 1}"
        return (
            f"the {other.name} ({place})" if with_places or index is None else f"the {other.name}"
        )

    parents = position.variant.parents(card)
    lands = "lands on " + " or ".join(map(named, parents)) if parents else "fills an empty fan"
    before = rules.predecessor(position, card)
    home = f"goes home after {named(before)}" if before else "is next to go home"
    return f"The {card.name} {lands}, and {home}."
