"""What can be asked of a position. `str()` gives each its written form."""

from typing import NamedTuple

from fan.engine.cards import Card

# Named tuples of different types compare equal if their fields do, so each place has its own shape.


class Foundation(NamedTuple):
    """The moving card's own foundation."""

    def __repr__(self) -> str:
        return "F"


class EmptyFan(NamedTuple):
    """The empty fan with this number, counted from 1; without one, the first that is empty."""

    number: int | None = None

    def __repr__(self) -> str:
        return "E" if self.number is None else f"E{self.number}"


class Cell(NamedTuple):
    """The cell with this number, counted from 1; without one, the first that is free."""

    number: int | None = None
    place: str = "cell"

    def __repr__(self) -> str:
        return "C" if self.number is None else f"C{self.number}"


Place = Card | Foundation | EmptyFan | Cell
HOME = Foundation()


class Move(NamedTuple):
    """A card and where it goes, as in `7H-F`, `7H-8H`, `KS-E7` or `7H-C`. So is the draw."""

    card: Card
    to: Place

    def __repr__(self) -> str:
        return f"{self.card}-{self.to}"


class Redeal(NamedTuple):
    """Gathers the cards that are not home, and deals them again."""

    letter: str = "R"

    def __repr__(self) -> str:
        return self.letter


REDEAL = Redeal()
AnyMove = Move | Redeal
Turn = tuple[AnyMove, ...]  # a move of the player's, with any that followed by themselves


def unnumbered(move: AnyMove) -> AnyMove:
    """The same move, to whichever empty fan or free cell comes first."""
    if isinstance(move, Move) and isinstance(move.to, EmptyFan | Cell):
        return Move(move.card, type(move.to)())
    return move
