"""The one authority on what may be played and when a game is over."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise

from fan.engine.cards import ACE, SUITS, Card
from fan.engine.deals import redeal
from fan.engine.moves import HOME, REDEAL, AnyMove, Cell, EmptyFan, Foundation, Move, Place, Redeal
from fan.engine.position import Position


class Refusal(Enum):
    """Why a move is illegal. `fan.text.refusals` words it."""

    ALREADY_HOME = auto()
    COVERED = auto()
    NOT_NEXT_HOME = auto()
    NOT_A_PARENT = auto()
    PARENT_NOT_ON_TOP = auto()
    SAME_FAN = auto()
    FAN_FULL = auto()
    FILLS_NO_SPACE = auto()
    NO_SPACE = auto()
    NO_SUCH_FAN = auto()
    FAN_NOT_EMPTY = auto()
    NO_FREE_CELL = auto()
    NO_SUCH_CELL = auto()
    CELL_TAKEN = auto()
    NO_REDEAL = auto()


class RefusedError(Exception):
    """An illegal move was played."""

    def __init__(self, position: Position, move: AnyMove, refusal: Refusal) -> None:
        super().__init__(position, move, refusal)
        self.position, self.move, self.refusal = position, move, refusal


def refusal(position: Position, move: AnyMove) -> Refusal | None:
    if isinstance(move, Redeal):
        return None if position.redeals and not is_won(position) else Refusal.NO_REDEAL
    card, to = move
    if position.is_home(card):
        return Refusal.ALREADY_HOME
    if card not in position.free_cards and (not position.can_draw or isinstance(to, Cell)):
        return Refusal.COVERED
    return _refusal_by(position, card, to)


def _refusal_by(position: Position, card: Card, to: Place) -> Refusal | None:
    """Why `to` does not take `card`, wherever that lies."""
    variant = position.variant
    if isinstance(to, Foundation):
        return None if card.rank == position.home_rank(card.suit) + 1 else Refusal.NOT_NEXT_HOME
    if isinstance(to, Cell):
        if to.number is None:
            return None if None in position.cells else Refusal.NO_FREE_CELL
        if not 1 <= to.number <= len(position.cells):
            return Refusal.NO_SUCH_CELL
        return Refusal.CELL_TAKEN if position.cells[to.number - 1] else None
    if isinstance(to, EmptyFan):
        if not variant.fills_space(card):
            return Refusal.FILLS_NO_SPACE
        if to.number is None:
            return None if () in position.fans else Refusal.NO_SPACE
        if not 1 <= to.number <= len(position.fans):
            return Refusal.NO_SUCH_FAN
        return Refusal.FAN_NOT_EMPTY if position.fans[to.number - 1] else None
    if to not in variant.parents(card):
        return Refusal.NOT_A_PARENT
    fan = next((fan for fan in position.fans if fan and fan[-1] == to), None)
    if fan is None:
        return Refusal.PARENT_NOT_ON_TOP
    if card in fan:
        return Refusal.SAME_FAN
    return Refusal.FAN_FULL if variant.fan_limit and len(fan) >= variant.fan_limit else None


def target_fan(position: Position, move: Move) -> int | None:
    """The index of the fan that a legal move lands on, or None for a foundation or a cell."""
    if isinstance(move.to, EmptyFan):
        return position.fans.index(()) if move.to.number is None else move.to.number - 1
    return position.fan_of(move.to) if isinstance(move.to, Card) else None


def target_cell(position: Position, to: Cell) -> int:
    return position.cells.index(None) if to.number is None else to.number - 1


def is_draw(position: Position, move: AnyMove) -> bool:
    """Whether a legal move spends the draw."""
    return isinstance(move, Move) and move.card not in position.free_cards


def play(position: Position, move: AnyMove) -> Position:
    """The position after `move`. Every move goes through here, whatever it came from."""
    if reason := refusal(position, move):
        raise RefusedError(position, move, reason)
    if isinstance(move, Redeal):
        return redeal(position)
    card, to = move
    fans, foundations, reserve = list(position.fans), list(position.foundations), position.reserve
    source = position.fan_of(card)
    if source is None:
        reserve = reserve._replace(cells=tuple(None if c == card else c for c in reserve.cells))
    elif fans[source][-1] == card:
        fans[source] = fans[source][:-1]
    else:
        fans[source] = tuple(other for other in fans[source] if other != card)
        reserve = reserve._replace(draws=reserve.draws - 1)
    if isinstance(to, Cell):
        cells = list(reserve.cells)
        cells[target_cell(position, to)] = card
        reserve = reserve._replace(cells=tuple(cells))
    elif (target := target_fan(position, move)) is None:
        foundations[SUITS.index(card.suit)] += 1
    else:
        fans[target] += (card,)
    return Position(position.variant, tuple(fans), tuple(foundations), reserve)


def moves_of(position: Position, card: Card) -> list[Move]:
    """Every legal move of `card`: home, onto a card, to each empty fan, then to each free cell."""
    is_free = card in position.free_cards
    if not is_free and (not position.can_draw or position.is_home(card)):
        return []
    places: list[Place] = [HOME, *position.variant.parents(card)]
    if position.variant.fills_space(card):
        places += [EmptyFan(number) for number, fan in enumerate(position.fans, 1) if not fan]
    if is_free:
        places += [Cell(number) for number, held in enumerate(position.cells, 1) if not held]
    return [Move(card, to) for to in places if not _refusal_by(position, card, to)]


def is_idle(position: Position, move: AnyMove) -> bool:
    """Whether a legal move changes nothing: from one space to another, or from cell to cell."""
    if isinstance(move, Redeal):
        return False
    if isinstance(move.to, Cell):
        return move.card in position.cells
    return isinstance(move.to, EmptyFan) and (move.card,) in position.fans


def _useful_moves(position: Position, cards: list[Card]) -> Iterator[Move]:
    for card in cards:
        yield from (move for move in moves_of(position, card) if not is_idle(position, move))


def draws(position: Position) -> list[Move]:
    """Every move that the draw could make now."""
    covered = [card for fan in position.fans for card in fan[:-1]] if position.can_draw else []
    return list(_useful_moves(position, covered))


def legal_moves(position: Position) -> list[AnyMove]:
    """Every legal move that changes something. Draws and the redeal come last."""
    redeals = [] if refusal(position, REDEAL) else [REDEAL]
    return [*_useful_moves(position, position.free_cards), *draws(position), *redeals]


@lru_cache(maxsize=1)  # the clock, the ending and the table each ask after a move
def has_plain_move(position: Position) -> bool:
    """Whether there is a move that spends neither a redeal nor the draw."""
    return any(_useful_moves(position, position.free_cards))


def is_won(position: Position) -> bool:
    return not any(position.fans) and not any(position.cells)


def is_stuck(position: Position) -> bool:
    return not (is_won(position) or position.redeals or has_plain_move(position) or draws(position))


def is_descending(position: Position) -> bool:
    """Whether no card lies above one of lower rank, so that the rest can simply go home."""
    return all(under.rank >= over.rank for fan in position.fans for under, over in pairwise(fan))


def predecessor(position: Position, card: Card) -> Card | None:
    """The card that must go home just before `card`, if it is not there yet."""
    before = Card(card.rank - 1, card.suit)
    return None if card.rank == ACE or position.is_home(before) else before


def is_safe_home(position: Position, card: Card) -> bool:
    """Whether `card` can go home now, without the draw, and no card left could ever land on it."""
    if _refusal_by(position, card, HOME) or card not in position.free_cards:
        return False
    return all(map(position.is_home, position.variant.children(card)))
