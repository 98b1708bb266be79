"""Boards, moves and lessons, told so that someone with real cards can follow them."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence

from fan.cli.boards import Board
from fan.engine import rules
from fan.engine.cards import DECK, Card
from fan.engine.moves import HOME, AnyMove, EmptyFan, Move
from fan.engine.piles import pile_of, target_pile
from fan.engine.position import Position
from fan.text.telling import Telling
from fan.text.words import pile_name

_WIDTH = 79


def heading(board: Board) -> Iterator[str]:
    yield f"{board.position.variant.title}, {board.name}"
    yield from numbered_board(board.position)
    yield ""


def numbered_board(position: Position) -> Iterator[str]:
    lines = str(position).splitlines()
    first_fan = len(lines) - len(position.fans)
    yield from lines[:first_fan]
    for number, fan in enumerate(lines[first_fan:], 1):
        yield f"{number:2}{fan}"


def numbered_moves(position: Position, moves: Sequence[AnyMove]) -> Iterator[str]:
    others = [
        n for n, move in enumerate(moves, 1) if not (isinstance(move, Move) and move.to == HOME)
    ]
    is_win = position.cards_home + len(moves) - len(others) == len(DECK)
    for number, move in enumerate(moves, 1):
        if is_win and others and number == others[-1] + 1:
            yield "     From here, every card goes home."
        yield numbered_move(number, position, move)
        position = rules.play(position, move)
        if not isinstance(move, Move):
            yield from redealt_board(position)


def redealt_board(position: Position) -> Iterator[str]:
    """Set in among the moves, without its empty fans."""
    return (f"     {line}" for line in numbered_board(position) if line[-1] != ":")


def numbered_move(number: int, position: Position, move: AnyMove) -> str:
    return f"{number:3}. {move!s:7} {_in_words(position, move)}"


def _in_words(position: Position, move: AnyMove) -> str:
    if not isinstance(move, Move):
        return "redeal"
    card, to = move
    source = pile_name(pile_of(position, card)).lower()
    start = f"{card.name} {'drawn from' if rules.is_draw(position, move) else 'from'} {source}"
    if to == HOME:
        return f"{start} to its foundation"
    target = pile_name(target_pile(position, move)).lower()
    if isinstance(to, Card):
        return f"{start} onto the {to.name} in {target}"
    return f"{start} to {'empty ' * isinstance(to, EmptyFan)}{target}"


def sentences(tellings: Iterable[Telling]) -> str:
    """With the cards' names, which any terminal can show."""
    return " ".join(telling.spoken for telling in tellings)


def paragraph(telling: Telling) -> str:
    return textwrap.fill(telling.spoken, _WIDTH, initial_indent="  ", subsequent_indent="    ")
