"""The names of a position's piles, and moves between them."""

from fan.engine import rules
from fan.engine.cards import Card
from fan.engine.moves import HOME, Cell, EmptyFan, Move
from fan.engine.position import Position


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
