"""Fan solitaire. The names in `__all__` are the public API; docs/api.md describes them."""

from typing import TYPE_CHECKING

from fan.api import Game, play, refusal
from fan.engine.cards import Card
from fan.engine.deals import deal
from fan.engine.errors import IllegalMoveError, NotationError
from fan.engine.moves import Move
from fan.engine.position import Position
from fan.engine.rules import is_descending, is_stuck, is_won, legal_moves
from fan.formats.notation import parse_card, parse_move, variant_named
from fan.games import (
    BOX_FAN,
    CEILING_FAN,
    FAN,
    FREE_FAN,
    LA_BELLE_LUCIE,
    SHAMROCKS,
    THREE_SHUFFLES,
    TREFOIL,
    VARIANTS,
)

if TYPE_CHECKING:
    from fan.formats.reader import parse_board
    from fan.solver import solve

__all__ = [
    "BOX_FAN",
    "CEILING_FAN",
    "FAN",
    "FREE_FAN",
    "LA_BELLE_LUCIE",
    "SHAMROCKS",
    "THREE_SHUFFLES",
    "TREFOIL",
    "VARIANTS",
    "Card",
    "Game",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "Position",
    "deal",
    "is_descending",
    "is_stuck",
    "is_won",
    "legal_moves",
    "parse_board",
    "parse_card",
    "parse_move",
    "play",
    "refusal",
    "solve",
    "variant_named",
]


def __getattr__(name: str) -> object:
    # The page's own thread never searches and seldom reads a board, so it should not load these.
    if name == "solve":
        from fan.solver import solve

        return solve
    if name == "parse_board":
        from fan.formats.reader import parse_board

        return parse_board
    raise AttributeError(f"module 'fan' has no attribute {name!r}")
