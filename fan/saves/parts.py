"""Games from outside, a few hundred at a time, and how they join those on a shelf."""

from collections import Counter
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from fan.engine.errors import NotationError
from fan.engine.variant import Variant
from fan.saves.fields import timestamp
from fan.saves.keys import page_of
from fan.saves.mistakes import Mistake
from fan.saves.records import Record
from fan.saves.rounds import SavedRound, joined
from fan.saves.shelf import Shelf


class Part(NamedTuple):
    player: str
    variant: Variant
    rounds: list[SavedRound]
    records: dict[str, Record]
    mistakes: list[Mistake]


class Effect(Enum):
    NEW_PLAYER = auto()
    NEW_RESULT = auto()
    UPDATED_RESULT = auto()
    NEW_GAME = auto()  # an unfinished one
    UPDATED_GAME = auto()  # it has gained moves, or a branch
    NEW_MISTAKE = auto()
    UNKNOWN = auto()  # saves of a game that this version lacks


def merge_part(shelf: Shelf, part: Part) -> Counter[Effect]:
    """Nothing on the shelf is lost, and doing it twice changes nothing."""
    effects: Counter[Effect] = Counter()
    rounds = {saved.board: saved for saved in part.rounds}
    changed = {}
    for code in sorted({*part.records, *rounds}, key=page_of):  # each page is parsed once
        known, theirs = shelf.record(code), part.records.get(code)
        record = (
            known.joined(theirs)._replace(standing=known.standing) if known and theirs else theirs
        )
        if record and record != known and not record.is_uncounted:
            effects[Effect.UPDATED_RESULT if known else Effect.NEW_RESULT] += 1
        record = record or known
        # An earlier version kept no moves of a win, and those from before it are no game to resume.
        is_outdated = known and known.won and not known.standing and theirs and not theirs.won
        saved = _merge_round(shelf, code, rounds.get(code), record, effects)
        if saved and not is_outdated and (record or saved.end):
            record = record or Record(timestamp(), is_uncounted=True)
            record = record._replace(standing=saved.standing(is_over=record.is_over))
            effects[Effect.NEW_GAME] += record.is_unfinished and not (known and known.standing)
        if record and record != known:
            changed[code] = record
    shelf.replace_records(changed)
    effects[Effect.NEW_MISTAKE] = sum(not shelf.mistake_pages.get(m.name) for m in part.mistakes)
    shelf.add_mistakes(part.mistakes)
    return +effects


def _merge_round(
    shelf: Shelf,
    code: str,
    theirs: SavedRound | None,
    record: Record | None,
    effects: Counter[Effect],
) -> SavedRound | None:
    ours = shelf.round(code)
    saved = ours or theirs
    if ours and theirs and ours != theirs:
        with suppress(NotationError):  # the file's does not replay
            saved = joined(shelf.variant, ours, theirs)
            effects[Effect.UPDATED_GAME] += ours.end > 0 and len(saved.tree) > len(ours.tree)
    if saved:
        help_taken = record.help if record and not record.won else saved.help
        shelf.save(saved := saved._replace(help=max(saved.help, help_taken)))
    return saved
