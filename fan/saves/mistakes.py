"""A player's own mistakes, kept to be set again as puzzles."""

from typing import NamedTuple

from fan.engine import rules
from fan.engine.moves import AnyMove
from fan.engine.variant import Variant
from fan.formats.codec import start_of
from fan.formats.notation import parse_move
from fan.saves.fields import damaged, list_of, row, typed

MOST_MISTAKES = 50


class Mistake(NamedTuple):
    board: str  # the code of the position before the move
    move: AnyMove
    lesson: str
    is_solved: bool = False  # as a puzzle, since

    def encode(self) -> list[object]:
        return [self.board, str(self.move), self.lesson, self.is_solved]


def decode_mistakes(variant: Variant, value: object) -> list[Mistake]:
    mistakes = []
    for entry in typed(value, list, "mistakes")[-MOST_MISTAKES:]:
        *texts, is_solved = row(entry, len(Mistake._fields), "mistakes")
        board, move, lesson = list_of(texts, str, "mistakes")
        mistakes.append(
            Mistake(board, parse_move(move), lesson, typed(is_solved, bool, "mistakes"))
        )
        if rules.refusal(start_of(variant, board), mistakes[-1].move):
            raise damaged("mistakes")
    return mistakes
