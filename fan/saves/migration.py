"""From versions 1 and 2 to version 3, for storage and for backups."""

from contextlib import suppress
from functools import partial
from typing import Any

from fan.engine import rules
from fan.engine.errors import NotationError
from fan.engine.variant import Variant
from fan.formats.codec import start_of
from fan.games import VARIANTS
from fan.saves.fields import damaged, list_of, typed, whole
from fan.saves.players import Players
from fan.saves.rounds import SavedRound, decode_round, graft, replay, with_tree
from fan.saves.settings import decode_settings
from fan.saves.shelf import SHELVES
from fan.saves.store import FORMAT, FORMAT_KEY, Store
from fan.tree import Cursor, Node

_SHARED_SETTINGS_KEY = "settings"


def upgrade(store: Store) -> None:
    """Brings a device's storage to the present format, as one change."""
    with store.together():
        stored_format = store.read(FORMAT_KEY, _decode_format)
        shared = store.read(_SHARED_SETTINGS_KEY, decode_settings)
        if stored_format == 1 or shared is not None:
            _upgrade_players(store, shared or {})
            store.write(_SHARED_SETTINGS_KEY, None)
        if stored_format != FORMAT:
            _upgrade_rounds(store)
            store.write(FORMAT_KEY, FORMAT)


def _decode_format(value: object) -> object:
    if value not in (1, 2, FORMAT):
        raise damaged("format")
    return value


def _upgrade_players(store: Store, shared: dict[str, Any]) -> None:
    players = Players(store)
    for player_id in (players.guest, *players.names()):
        own = own_settings(shared, is_current=player_id == players.current)
        players.add_settings(player_id, own | (players.settings(player_id) or {}))


def _upgrade_rounds(store: Store) -> None:
    for key in store.keys(SHELVES):
        match key.split(":"):
            case [_, game, "round", _] if game in VARIANTS:
                if saved := store.read(SHELVES + key, partial(upgraded_round, VARIANTS[game])):
                    store.write(SHELVES + key, saved.encode())


def own_settings(shared: dict[str, Any], *, is_current: bool) -> dict[str, Any]:
    """One player's share of the settings that all had. Help goes only to who was playing."""
    own = {"shuffle": "winnable", "beginner": False, "offered": ["tutorial", "harder"]} | shared
    return own | {"practice": own.pop("show_verdict", False) is True and is_current}


def upgraded_round(variant: Variant, value: object) -> SavedRound:
    """A saved game of any version, replayed. Raises NotationError."""
    stored = typed(value, dict, "rounds")
    saved = decode_round({"tree": ""} | stored)
    root = Node(start_of(variant, saved.board))
    if "tree" in stored:
        graft(root, saved)
        return saved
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
    return with_tree(saved, Cursor(at, end))._replace(
        first_try=saved.first_try or not end.depth,
        finished=rules.is_won(end.position),
        lost=saved.lost or rules.is_stuck(at.position),
    )
