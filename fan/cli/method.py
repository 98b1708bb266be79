"""`fan method`."""

import json
from argparse import Namespace
from collections.abc import Iterator

from fan.cli.boards import Board, load_boards
from fan.cli.console import BAD_INPUT, counted
from fan.cli.narration import heading, numbered_move, paragraph, redealt_board
from fan.engine import rules
from fan.engine.cards import DECK
from fan.engine.moves import REDEAL
from fan.engine.position import Position
from fan.method import Advice, play
from fan.text.method import name, tell_advice

Turns = list[tuple[Position, Advice]]


def run(arguments: Namespace) -> int:
    if not (boards := load_boards(arguments.variant, arguments.boards)):
        return BAD_INPUT
    for index, board in enumerate(boards):
        turns = list(play(board.position))
        end = rules.play(turns[-1][0], turns[-1][1].move) if turns else board.position
        if arguments.json:
            print(json.dumps(_fields(turns, end)), flush=True)
        else:
            print("\n" * (index > 0) + "\n".join(_report(board, turns, end)), flush=True)
    return 0


def _fields(turns: Turns, end: Position) -> dict[str, object]:
    return {
        "won": rules.is_won(end),
        "moves": [str(advice.move) for _, advice in turns],
        "techniques": [advice.technique for _, advice in turns],
    }


def _report(board: Board, turns: Turns, end: Position) -> Iterator[str]:
    yield from heading(board)
    for number, (position, advice) in enumerate(turns, 1):
        move = advice.move
        yield f"{numbered_move(number, position, move)} [{name(advice.technique)}]"
        yield from map(paragraph, tell_advice(position, advice))
        if move == REDEAL:
            yield from redealt_board(rules.play(position, move))
    if rules.is_won(end):
        yield f"Won in {counted(len(turns), 'move')}."
    else:
        yield f"The method stops with {end.cards_home} of the {len(DECK)} cards home."
        yield "That is no proof of a loss: `fan solve` decides."
