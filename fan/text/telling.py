"""One idea of the coach's: its words, and what to show on the table meanwhile."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from fan.engine import rules
from fan.engine.cards import Card
from fan.engine.moves import HOME, AnyMove, Cell, EmptyFan, Move
from fan.engine.position import Position
from fan.language import _
from fan.text.cards import Name, brief


class Telling(NamedTuple):
    text: str  # at most two short sentences, with cards as 7♥
    spoken: str  # the same, with their names
    position: Position  # what the table should show
    marks: tuple[Card, ...] = ()
    # Each is drawn from its card to its place, though it may not be legal yet. A space or a cell
    # has its number. A redeal stands for its button.
    arrows: tuple[AnyMove, ...] = ()


class Symbol(Name):
    """7♥ for a placeholder, with whatever article the translation asks for."""

    def __init__(self, card: Card) -> None:
        super().__init__(card)
        self._brief = brief(card)

    def __format__(self, form: str) -> str:
        # The name may have gained a case ending.
        name = re.escape(super().__format__("")) + r"\w*"
        return re.sub(name, self._brief, super().__format__(form))


def tell(
    position: Position, *sentences: str, arrows: Iterable[AnyMove] = (), **values: object
) -> Telling:
    """Fills in cards, moves, lists of either, and numbers. The cards that it names are marked."""
    text, spoken = (_filled(" ".join(sentences), values, name) for name in (Symbol, Name))
    named = (value for key, value in values.items() if any("{" + key in s for s in sentences))
    items = (item for value in named for item in (value if isinstance(value, list) else [value]))
    marks = dict.fromkeys(item for item in items if isinstance(item, Card))
    drawn = (_aimed(position, arrow) for arrow in arrows)
    return Telling(text, spoken, position, tuple(marks), tuple(filter(None, drawn)))


def joined(tellings: Sequence[Telling]) -> Telling:
    """Several tellings of one position as one."""
    return Telling(
        " ".join(telling.text for telling in tellings),
        " ".join(telling.spoken for telling in tellings),
        tellings[0].position,
        tuple(dict.fromkeys(card for telling in tellings for card in telling.marks)),
        tuple(arrow for telling in tellings for arrow in telling.arrows),
    )


@lru_cache(maxsize=512)  # a review lists every move at every step
def move_label(move: AnyMove, name: Callable[[Card], Name] = Symbol) -> str:
    """Such as "7♥ onto 8♥". Pass `Name` for the spoken form."""
    if not isinstance(move, Move):
        return _("Redeal")
    card, to = name(move.card), move.to
    if isinstance(to, Card):
        return _("{card} onto {parent}").format(card=card, parent=name(to))
    if to == HOME:
        return _("{card} home").format(card=card)
    return (_("{card} to a cell") if isinstance(to, Cell) else _("{card} to a space")).format(
        card=card
    )


def _filled(sentences: str, values: dict[str, object], name: Callable[[Card], Name]) -> str:
    def worded(value: object) -> object:
        if isinstance(value, Card):
            return name(value)
        if isinstance(value, Move):
            return move_label(value, name)
        return (
            ", ".join(format(worded(item)) for item in value) if isinstance(value, list) else value
        )

    return sentences.format(**{key: worded(value) for key, value in values.items()})


def _aimed(position: Position, arrow: AnyMove) -> AnyMove | None:
    """The arrow with its space or cell chosen; None if the table has none to point at."""
    if not isinstance(arrow, Move) or isinstance(arrow.to, Card) or arrow.to == HOME:
        return arrow
    if isinstance(arrow.to, Cell):
        if None not in position.cells:
            return None
        return Move(arrow.card, Cell(rules.target_cell(position, arrow.to) + 1))
    if () not in position.fans:
        return None
    return Move(arrow.card, EmptyFan((rules.target_fan(position, arrow) or 0) + 1))
