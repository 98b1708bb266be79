"""What a player has learnt: one JSON object, which travels with them.

    {"steps": ["home", "pin.show"], "tries": {game: [[board, aim, technique, turn, solved], …]}}

Fields that a later version adds are kept.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from fan.engine.cards import CARDS, Card
from fan.saves.fields import damaged, list_of, row, typed, whole

Progress = dict[str, Any]
MOST_TRIES = 60  # in each game. Earlier ones would weigh next to nothing in the rating.


class Try(NamedTuple):
    """A player's first try at a board of known difficulty: a puzzle, or a whole deal."""

    board: str
    aim: Card | None  # of a puzzle
    technique: str  # the one that the board needs; "" if the whole method is not enough
    turn: int = 0  # counts the tries in this game
    is_solved: bool | None = None  # None while it is open

    def encode(self) -> list[object]:
        aim = self.aim and str(self.aim)
        return [self.board, aim, str(self.technique), self.turn, self.is_solved]


def decode_progress(value: object) -> Progress:
    """Raises NotationError."""
    progress = typed(value, dict, "progress")
    steps_in(progress)
    for game in typed(progress.get("tries", {}), dict, "progress"):
        tries_in(progress, game)
    return progress


def steps_in(progress: Progress) -> list[str]:
    return list_of(progress.get("steps", []), str, "progress")


def tries_in(progress: Progress, game: str) -> list[Try]:
    """The oldest first."""
    return list(map(_decode_try, typed(progress.get("tries", {}).get(game, []), list, "progress")))


def with_steps(progress: Progress, steps: Iterable[str]) -> Progress:
    joined = sorted({*steps_in(progress), *steps})
    return progress | {"steps": joined} if joined else progress


def with_tries(progress: Progress, game: str, tries: Iterable[Try]) -> Progress:
    """A board keeps its first result, and a miss where two devices differ."""
    kept: dict[str, Try] = {}
    for attempt in sorted((*tries_in(progress, game), *tries), key=_precedence):
        kept.setdefault(attempt.board, attempt)
    latest = sorted(kept.values(), key=lambda attempt: (attempt.turn, attempt.board))[-MOST_TRIES:]
    return progress | {"tries": progress.get("tries", {}) | {game: [t.encode() for t in latest]}}


def merge_progress(ours: Progress, theirs: Progress) -> Progress:
    """Joins two tabs' or two devices'. Merging the same again must change nothing."""
    merged = with_steps(theirs | ours, steps_in(theirs))
    for game in theirs.get("tries", {}):
        merged = with_tries(merged, game, tries_in(theirs, game))
    return merged


def _precedence(attempt: Try) -> tuple[bool, bool, int]:
    return attempt.is_solved is None, bool(attempt.is_solved), -attempt.turn


def _decode_try(value: object) -> Try:
    board, aim, technique, turn, is_solved = row(value, len(Try._fields), "progress")
    if aim is not None and typed(aim, str, "progress") not in CARDS:
        raise damaged("progress")
    return Try(
        typed(board, str, "progress"),
        CARDS[aim] if aim else None,
        typed(technique, str, "progress"),
        whole(turn, "progress"),
        None if is_solved is None else typed(is_solved, bool, "progress"),
    )
