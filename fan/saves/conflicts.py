"""What is stored when two tabs have both changed a value. Neither loses anything by it."""

from collections.abc import Callable
from typing import Any

from fan.engine.errors import NotationError
from fan.formats.notation import variant_named
from fan.saves.fields import new_id, parse_json, to_json, typed
from fan.saves.keys import GUEST, MISTAKES, OWN, RESULTS, ROUNDS
from fan.saves.mistakes import decode_mistake
from fan.saves.progress import decode_progress, merge_progress
from fan.saves.records import decode_record
from fan.saves.rounds import SavedRound, decode_round, joined

Join = Callable[[Any, Any], object]


def resolve(key: str, base: str | None, ours: str | None, theirs: str | None) -> str | None:
    """`base` is the text that we began from. A change outlives a removal."""
    name = key.rpartition(":")[2] if key.startswith(OWN) else ""
    if name == "totals":
        return to_json(new_id())  # like no text before it, so any made meanwhile conflict too
    try:
        if key.startswith(RESULTS):
            return _by_field(base, ours, theirs, _join_results)
        if key.startswith(MISTAKES):
            return _by_field(base, ours, theirs, _join_mistakes)
        if ours is None or theirs is None or key == GUEST:
            return theirs or ours
        if key.startswith(ROUNDS):
            return _join_rounds(key.split(":")[2], ours, theirs)
        if name == "settings":
            return _by_field(base, ours, theirs, lambda mine, other: mine if base else other)
        if name == "progress":
            return to_json(
                merge_progress(*(decode_progress(parse_json(t)) for t in (ours, theirs)))
            )
    except NotationError:
        pass  # it is the stored one that is damaged, as ours has just been written
    return ours


def _by_field(base: str | None, ours: str | None, theirs: str | None, join: Join) -> str | None:
    before, mine, merged = (typed(parse_json(t or "{}"), dict, "") for t in (base, ours, theirs))
    for name in before | mine:
        old, new, other = before.get(name), mine.get(name), merged.get(name)
        if new is None:
            if other == old:
                merged.pop(name, None)
        elif new != old:
            merged[name] = new if other in (None, old) else join(new, other)
    return to_json(merged) if merged else None


def _join_results(ours: object, theirs: object) -> object:
    return decode_record(theirs).joined(decode_record(ours)).encode()


def _join_mistakes(ours: Any, theirs: Any) -> object:
    return decode_mistake(theirs).merged(decode_mistake(ours)).encode()


def _join_rounds(game: str, ours: str, theirs: str) -> str:
    variant = variant_named(game)

    def replayed(text: str) -> SavedRound:
        saved = decode_round(parse_json(text))
        return joined(variant, saved, saved)

    try:
        mine = replayed(ours)
    except NotationError:  # it came from a file
        return theirs
    return to_json(joined(variant, mine, replayed(theirs)).encode())
