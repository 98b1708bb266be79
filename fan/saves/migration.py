"""From version 1 to version 2, for storage and for backups.

Keys and results stay as they are, so that a device which is nearly full can still be upgraded.
"""

from functools import partial
from typing import Any

from fan.engine import rules
from fan.engine.variant import Variant
from fan.formats.codec import start_of
from fan.games import VARIANTS
from fan.saves.fields import damaged
from fan.saves.players import Players
from fan.saves.rounds import SavedRound, replay
from fan.saves.settings import decode_settings
from fan.saves.shelf import Shelf
from fan.saves.store import FORMAT, FORMAT_KEY, Store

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
            store.write(FORMAT_KEY, FORMAT)


def _decode_format(value: object) -> object:
    if value not in (1, FORMAT):
        raise damaged("format")
    return value


def _upgrade_players(store: Store, shared: dict[str, Any]) -> None:
    players = Players(store)
    for player_id in (players.guest, *players.names()):
        own = own_settings(shared, is_current=player_id == players.current)
        players.add_settings(player_id, own | (players.settings(player_id) or {}))
        for key in ("fan", "box-fan"):  # all that version 1 had
            shelf = Shelf(store, player_id, VARIANTS[key])
            for saved in shelf.rounds():
                if upgraded := shelf.load(saved.board, partial(checked_round, shelf.variant)):
                    shelf.save(upgraded)


def own_settings(shared: dict[str, Any], *, is_current: bool) -> dict[str, Any]:
    """One player's share of the settings that all had. Help goes only to who was playing."""
    own = {"shuffle": "winnable", "beginner": False, "offered": ["tutorial", "harder"]} | shared
    return own | {"practice": own.pop("show_verdict", False) is True and is_current}


def checked_round(variant: Variant, saved: SavedRound) -> SavedRound:
    """Replays a game, and notes what version 1 did not. Raises NotationError."""
    game = replay(start_of(variant, saved.board), saved.turns)
    finished = rules.is_won(game.position)
    game.go_to(saved.played)
    if saved.ms_before_restart and not saved.played_before_restart:
        saved = saved._replace(played_before_restart=len(saved.turns))
    return saved._replace(
        first_try=saved.first_try or not saved.turns,
        finished=finished,
        lost=saved.lost or rules.is_stuck(game.position),
    )
