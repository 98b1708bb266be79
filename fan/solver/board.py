"""A position as a short string, and the one statement of how a card moves on it.

Each card is a letter. A *pile* is the mark of its place, its cards from the bottom up, and a blank:
`.Ak . *c * ` is a fan of two cards, a space, a card in a cell and a free cell. A card that is not
on the board is home. Strings are small, hash once, and are searched and edited at the speed of C.
"""

from collections.abc import Generator, Iterable
from functools import cache
from typing import NamedTuple

from fan.engine import moves
from fan.engine.cards import ACE, DECK, Card
from fan.engine.position import Position
from fan.engine.variant import Variant

HOME, SPACE, CELL = "^", ".", "*"
DRAW = "! "  # stands on the board until it is spent

CARD = dict(zip("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz", sorted(DECK), strict=True))
LETTER = {card: letter for letter, card in CARD.items()}
# The card that goes home just before each. For an Ace, something that is never on a board.
FOLLOWS = {
    letter: HOME if card.rank == ACE else LETTER[Card(card.rank - 1, card.suit)]
    for letter, card in CARD.items()
}
_PLACES: dict[str, moves.Place] = {
    HOME: moves.HOME,
    SPACE: moves.EmptyFan(),
    CELL: moves.Cell(),
    **CARD,
}
_SIGNS = DRAW + "".join(_PLACES)

Shorthand = str
LetterMove = tuple[str, str]  # a card, and the card or place that it goes to
# Every search yields before each node, and returns its line, or None on proof that there is none.
LineSearch = Generator[None, None, list[LetterMove] | None]


class Goal(NamedTuple):
    """Less than the win: that some cards get home, or just that one gets off the card under it."""

    cards: tuple[Card, ...]
    home: bool


def letters(cards: Iterable[Card]) -> str:
    return "".join(map(LETTER.__getitem__, cards))


def board_of(position: Position) -> Shorthand:
    fans = [f"{SPACE}{letters(fan)} " for fan in position.fans]
    cells = [f"{CELL}{LETTER[card] if card else ''} " for card in position.cells]
    return "".join(fans + cells) + DRAW * position.draws


def in_order(board: Shorthand) -> Shorthand:
    """The same for all boards that differ only in the order of their piles."""
    return " ".join(sorted(board.split())) + " "


def is_cleared(board: Shorthand) -> bool:
    return CARD.keys().isdisjoint(board)


def pile_of(board: Shorthand, last: str) -> str:
    """The first pile that ends in a card or a place, without its blank."""
    end = board.index(f"{last} ")
    return board[board.rfind(" ", 0, end) + 1 : end + 1]


@cache
def move_of(step: LetterMove) -> moves.Move:
    return moves.Move(CARD[step[0]], _PLACES[step[1]])


def moved(board: Shorthand, card: str, to: str) -> Shorthand:
    """The board after a legal step."""
    if DRAW in board and f"{card} " not in board:
        board = board.replace(DRAW, "", 1)
    if to == HOME:
        return board.replace(card, "")
    return board.replace(card, "").replace(f"{to} ", f"{to}{card} ", 1)


class Rules:
    """A variant's declaration, in letters."""

    def __init__(self, variant: Variant) -> None:
        # The cards that may land on each card, and in a space.
        self.children = {LETTER[card]: letters(variant.children(card)) for card in DECK}
        self.children[SPACE] = letters(filter(variant.fills_space, DECK))
        # The reverse: where each card may land.
        self.places = {
            LETTER[card]: SPACE * variant.fills_space(card) + letters(variant.parents(card))
            for card in DECK
        }
        self.fan_limit = variant.fan_limit or len(DECK)
        # Whether a card's only child is the one that it follows home, and has room on it.
        self.builds_in_suit = not variant.fan_limit and all(
            self.children[card] in FOLLOWS[card] for card in CARD
        )
        # A table for `str.translate` that gives one new name to all the cards that build alike.
        ways = [(self.children[card], self.places[card]) for card in CARD]
        spare = [sign for sign in map(chr, range(128)) if not (sign.isspace() or sign in _SIGNS)]
        alias = {card: spare[ways.index(way)] for card, way in zip(CARD, ways, strict=True)}
        self.disguise = "".join(alias.get(sign, sign) for sign in map(chr, range(128)))
        self._has_cells = bool(variant.cells)
        self._can_bar = bool(variant.fan_limit or variant.draws)

    def replay(self, board: Shorthand, steps: Iterable[LetterMove]) -> list[Shorthand]:
        """The board after each step, up to the first that is not open.

        Each card is trusted to suit its place: what is checked is what depends on the moment.
        """
        boards = []
        for card, to in steps:
            if f"{card} " not in board and (DRAW not in board or to == CELL or card not in board):
                break
            if to == HOME:
                if FOLLOWS[card] in board:
                    break
            elif (
                f"{to} " not in board
                or (self._has_cells and CELL + to in board)
                or (self._can_bar and self._is_barred(board, card, to))
            ):
                break
            board = moved(board, card, to)
            boards.append(board)
        return boards

    def _is_barred(self, board: Shorthand, card: str, to: str) -> bool:
        """Whether `to` is on a full fan, or in the fan that `card` is drawn from."""
        pile = pile_of(board, to)
        return card in pile or not self.has_room(pile)

    def has_room(self, pile: str) -> bool:
        return len(pile) <= self.fan_limit if pile[0] == SPACE else pile == CELL


@cache
def rules_of(variant: Variant) -> Rules:
    return Rules(variant)
