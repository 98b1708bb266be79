"""Everything on a device as one file, and that file read and checked. `merging` takes it in."""

import json
import re
from collections import defaultdict
from typing import Any, NamedTuple

from fan.engine.errors import NotationError
from fan.engine.variant import Variant
from fan.formats.codec import check_code
from fan.games import VARIANTS
from fan.language import _
from fan.saves.fields import damaged, list_of, parse_json, typed, whole
from fan.saves.migration import own_settings, upgraded_round
from fan.saves.mistakes import Mistake, decode_mistakes
from fan.saves.players import Players, clean_name, decode_id, decode_ids
from fan.saves.records import Record, decode_record
from fan.saves.rounds import SavedRound
from fan.saves.settings import decode_settings
from fan.saves.shelf import Shelf, player_prefix
from fan.saves.store import FORMAT, SET_ASIDE, Store

LARGEST_BACKUP = 10_000_000
MOST_PLAYERS = 100
_APP = "fan-solitaire"
_GAME_KEY = re.compile("[^:]{1,60}")


class Games(NamedTuple):
    variant: Variant
    rounds: list[SavedRound]
    records: dict[str, Record]
    mistakes: list[Mistake]


class Player(NamedTuple):
    id: str
    aliases: list[str]
    name: str | None
    settings: dict[str, Any]
    games: list[Games]
    unknown: dict[str, object]  # games that this version lacks, under the keys they would have


class Backup(NamedTuple):
    players: list[Player]
    current: object


def export_backup(store: Store, players: Players) -> str:
    store.check_format()
    everyone: dict[str, str | None] = {players.guest: None, **players.names()}
    backup = {
        "app": _APP,
        "format": store.newer_format or FORMAT,
        "current": players.current,
        "players": [
            {
                "id": player_id,
                "aliases": players.aliases(player_id),
                "name": name,
                "settings": players.settings(player_id) or {},
                "games": _export_games(store, player_id),
            }
            for player_id, name in everyone.items()
        ],
        "set_aside": store.texts(SET_ASIDE),
    }
    if store.newer_format:
        backup["storage"] = store.stored_texts()
    return json.dumps(backup, separators=(",", ":"))


def _export_games(store: Store, player_id: str) -> dict[str, object]:
    prefix = player_prefix(player_id)
    keys = {key.partition(":")[0] for key in store.keys(prefix) if ":" in key}
    games: dict[str, object] = {}
    for variant in VARIANTS.values():
        if variant.key in keys:
            shelf = Shelf(store, player_id, variant)
            games[variant.key] = {
                "rounds": [saved.encode() for saved in _sound_rounds(shelf)],
                "records": {code: record.encode() for code, record in shelf.records().items()},
                "mistakes": [mistake.encode() for mistake in shelf.mistakes()],
            }
    for key in sorted(keys - VARIANTS.keys()):
        games[key] = _export_unknown(store.read_all(f"{prefix}{key}:", lambda value: value))
    return games


def _sound_rounds(shelf: Shelf) -> list[SavedRound]:
    """One game that does not replay would make the whole file useless."""
    codes = [saved.board for saved in shelf.rounds()]
    loaded = (
        shelf.load(c, lambda saved: upgraded_round(shelf.variant, saved.encode())) for c in codes
    )
    return [saved for saved in loaded if saved]


def _export_unknown(values: dict[str, object]) -> object:
    parts: dict[str, dict[str, object]] = defaultdict(dict)
    for key, value in values.items():
        part, _colon, code = key.partition(":")
        parts[part][code] = value
    return {
        "rounds": list(parts["round"].values()),
        "records": parts["record"],
        "mistakes": values.get("mistakes", []),
    }


def check_backup_size(size: int) -> None:
    if size > LARGEST_BACKUP:
        raise NotationError(_("The file is larger than 10 MB."))


def read_backup(text: str) -> Backup:
    """Checks all of a file, of any version."""
    check_backup_size(len(text))
    backup = parse_json(text.removeprefix("\ufeff"))
    if not isinstance(backup, dict) or backup.get("app") != _APP:
        raise NotationError(_("The file is not a Fan Solitaire backup."))
    if (version := whole(backup.get("format"), "format")) > FORMAT:
        raise NotationError(_("The file comes from a newer version. Update this page first."))
    entries = list_of(backup.get("players"), dict, "players")
    if len(entries) > MOST_PLAYERS:
        message = _("The file has more than {count} players.")
        raise NotationError(message.format(count=MOST_PLAYERS))
    if version < 2:
        shared = decode_settings(backup.get("settings"))
        for entry in entries:
            is_current = entry.get("id") == backup.get("current")
            entry["settings"] = own_settings(shared, is_current=is_current)
    players = list(map(_decode_player, entries))
    guests = sum(player.name is None for player in players)
    if guests > 1 or len({player.id for player in players}) < len(players):
        raise NotationError(_("The file lists a player twice."))
    return Backup(players, backup.get("current"))


def _decode_player(entry: dict[str, Any]) -> Player:
    player = Player(
        decode_id(entry.get("id")),
        decode_ids(entry.get("aliases", [])),
        None if entry.get("name") is None else clean_name(entry["name"]),
        decode_settings(entry.get("settings")),
        games=[],
        unknown={},
    )
    for key, value in typed(entry.get("games"), dict, "games").items():
        if key in VARIANTS:
            player.games.append(_decode_games(VARIANTS[key], typed(value, dict, "games")))
        else:
            player.unknown.update(_decode_unknown(key, typed(value, dict, "games")))
    return player


def _decode_games(variant: Variant, shelf: dict[str, Any]) -> Games:
    rounds = typed(shelf.get("rounds"), list, "rounds")
    records = typed(shelf.get("records"), dict, "records")
    return Games(
        variant,
        [upgraded_round(variant, saved) for saved in rounds],
        {check_code(variant, code): decode_record(record) for code, record in records.items()},
        decode_mistakes(variant, shelf.get("mistakes", [])),
    )


def _decode_unknown(game: str, shelf: dict[str, Any]) -> dict[str, object]:
    """Unread, but placed where a version that has the game will find it."""
    rounds = list_of(shelf.get("rounds", []), dict, "rounds")
    records = typed(shelf.get("records", {}), dict, "records")
    values: dict[str, object] = {f"{game}:round:{saved.get('board')}": saved for saved in rounds}
    values |= {f"{game}:record:{code}": record for code, record in records.items()}
    if shelf.get("mistakes"):
        values[f"{game}:mistakes"] = shelf["mistakes"]
    if not _GAME_KEY.fullmatch(game) or not "".join(values).isprintable():
        raise damaged("games")
    return values
