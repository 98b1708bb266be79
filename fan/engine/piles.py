"""A position as the page sees it: named piles of cards."""

from functools import lru_cache
from typing import NamedTuple

from fan.engine import rules
from fan.engine.cards import DECK, KING, SUITS, Card
from fan.engine.moves import HOME, Cell, EmptyFan, Move
from fan.engine.position import Fan, Position
from fan.engine.variant import Building

_SUIT_CARDS = [DECK[first : first + KING] for first in range(0, len(DECK), KING)]


class Pile(NamedTuple):
    cards: tuple[Card, ...]  # bottom card first
    # How many cards, from the bottom, the table never folds. Each one above them was built there.
    firm: int = 0

    def encode(self) -> list[str]:
        """The form in which the first paint takes a pile."""
        return list(map(str, self.cards))


def fan_name(index: int) -> str:
    return f"fan-{index + 1}"


def foundation_name(suit: str) -> str:
    return f"foundation-{suit}"


def cell_name(index: int) -> str:
    return f"cell-{index + 1}"


def fan_index(pile: str) -> int | None:
    """The index of the fan with this name, or None for another kind of pile."""
    return int(pile.removeprefix("fan-")) - 1 if pile.startswith("fan-") else None


def cell_index(pile: str) -> int | None:
    return int(pile.removeprefix("cell-")) - 1 if pile.startswith("cell-") else None


def piles_of(position: Position) -> dict[str, Pile]:
    building = position.variant.building
    piles = dict(_fan_pile(building, index, fan) for index, fan in enumerate(position.fans))
    for suit, cards, rank in zip(SUITS, _SUIT_CARDS, position.foundations, strict=True):
        piles[foundation_name(suit)] = Pile(cards[:rank])
    for index, card in enumerate(position.cells):
        piles[cell_name(index)] = Pile((card,) if card else ())
    return piles


@lru_cache(maxsize=128)  # a move leaves all but two fans as they were
def _fan_pile(building: Building, index: int, fan: Fan) -> tuple[str, Pile]:
    run_head = max(len(fan) - 1, 0)
    while run_head and building.allows(fan[run_head], fan[run_head - 1]):
        run_head -= 1
    return fan_name(index), Pile(fan, run_head + 1)


def pile_of(position: Position, card: Card) -> str:
    if card in position.cells:
        return cell_name(position.cells.index(card))
    index = position.fan_of(card)
    return foundation_name(card.suit) if index is None else fan_name(index)


def target_pile(position: Position, move: Move) -> str:
    if isinstance(move.to, Cell):
        return cell_name(rules.target_cell(position, move.to))
    index = rules.target_fan(position, move)
    return foundation_name(move.card.suit) if index is None else fan_name(index)


def move_to(position: Position, card: Card, pile: str) -> Move:
    """The move, legal or not, of putting `card` on `pile`. Any foundation means the card's own."""
    if (cell := cell_index(pile)) is not None:
        return Move(card, Cell(cell + 1))
    index = fan_index(pile)
    if index is None:
        return Move(card, HOME)
    fan = position.fans[index]
    return Move(card, fan[-1] if fan else EmptyFan(index + 1))
