"""A player's own mistakes, kept to be set again as puzzles."""

from datetime import date
from typing import NamedTuple

from fan.engine import rules
from fan.engine.moves import AnyMove
from fan.engine.variant import Variant
from fan.formats.codec import start_of
from fan.formats.notation import parse_move
from fan.saves.fields import damaged, list_of, optional_day, row, typed, whole


class Mistake(NamedTuple):
    board: str  # the code of the position before the move
    move: AnyMove
    lesson: str
    is_solved: bool = False  # as a puzzle, in a version that did not set it again
    made: int = 0  # this and the next are milliseconds since 1970
    tried: int = 0  # when it was last set as a puzzle
    due: date | None = None  # this and the next are as that try left them
    successes: int = 0

    @property
    def name(self) -> str:
        return f"{self.board} {self.move}"

    def merged(self, other: "Mistake") -> "Mistake":
        latest = max(self, other, key=lambda mistake: (mistake.tried, mistake.successes))
        return latest._replace(is_solved=self.is_solved or other.is_solved, made=self.made)

    def encode(self) -> list[object]:
        fields = self._asdict() | {"move": str(self.move), "due": self.due and str(self.due)}
        return list(fields.values())


def decode_mistake(value: object) -> Mistake:
    """Checks the form alone. Version 2 stored the first four fields."""
    fields = typed(value, list, "mistakes")
    fields = [*fields, 0, 0, None, 0] if len(fields) == 4 else fields
    *texts, is_solved, made, tried, due, successes = row(fields, len(Mistake._fields), "mistakes")
    board, move, lesson = list_of(texts, str, "mistakes")
    return Mistake(
        board,
        parse_move(move),
        lesson,
        typed(is_solved, bool, "mistakes"),
        whole(made, "mistakes"),
        whole(tried, "mistakes"),
        optional_day(due),
        whole(successes, "mistakes"),
    )


def checked_mistake(variant: Variant, mistake: Mistake) -> Mistake:
    """For one that comes from outside: its move must be legal on its board."""
    if rules.refusal(start_of(variant, mistake.board), mistake.move):
        raise damaged("mistakes")
    return mistake
