"""The games and settings of versions 1 and 2, from storage or a backup, in the present form."""

import time
from contextlib import suppress
from typing import Any

from fan.engine import rules
from fan.engine.errors import NotationError
from fan.engine.variant import Variant
from fan.formats.codec import check_code, start_of
from fan.saves.fields import list_of, typed, whole
from fan.saves.mistakes import Mistake, checked_mistake, decode_mistake
from fan.saves.records import Record, decode_record
from fan.saves.rounds import SavedRound, decode_round, replay, with_tree
from fan.tree import Cursor, Node

_DAY = 86_400_000


def own_settings(shared: dict[str, Any], *, is_current: bool) -> dict[str, Any]:
    """One player's share of the settings that all had. Help goes only to who was playing."""
    own = {"shuffle": "winnable", "beginner": False, "offered": ["tutorial", "harder"]} | shared
    return own | {"practice": own.pop("show_verdict", False) is True and is_current}


def upgraded_round(variant: Variant, value: object) -> SavedRound:
    """Replays it. This and the rest raise NotationError."""
    stored = typed(value, dict, "rounds")
    saved = decode_round(stored | {"tree": ""})
    root = Node(start_of(variant, saved.board))
    for line in list_of(stored.get("abandoned", []), str, "abandoned"):
        with suppress(NotationError):  # version 2 also let a bad one go, and kept the game
            replay(root, line.split(",")[:-1]).note_played()
    end = replay(root, list_of(stored.get("turns"), str, "turns"))
    end.note_played()
    path = end.path
    at = path[whole(stored.get("played"), "played", end.depth)]
    for turn in list_of(stored.get("shown", []), int, "shown"):
        if 0 <= turn < end.depth:
            path[turn].note_shown([path[turn + 1].move])
            path[turn + 1].was_shown = True
    if saved.ms_before_restart and not saved.played_before_restart:
        saved = saved._replace(played_before_restart=end.depth)
    is_stuck = rules.is_stuck(at.position)
    return with_tree(saved, Cursor(at, end))._replace(
        first_try=saved.first_try or not end.depth,
        finished=rules.is_won(end.position),
        lost=saved.lost or is_stuck,
        stuck=is_stuck,
    )


def upgraded_record(variant: Variant, code: str, value: object, *, is_on_table: bool) -> Record:
    """One dated in the future was played at some unknown time, and so goes before the rest."""
    check_code(variant, code)
    record = decode_record(value)
    is_misdated = record.when > time.time() * 1000 + _DAY
    return record._replace(is_over=not is_on_table, place=int(is_misdated))


def upgraded_mistakes(variant: Variant, value: object) -> list[Mistake]:
    entries = enumerate(map(decode_mistake, typed(value, list, "mistakes")), 1)
    return [checked_mistake(variant, entry)._replace(made=place) for place, entry in entries]
