"""Everything on a device as one file, and that file merged back in."""

import json
from typing import NamedTuple

from fan.engine.errors import NotationError
from fan.engine.variant import Variant
from fan.formats.links import check_code
from fan.formats.notation import variant_named
from fan.games import VARIANTS
from fan.saves.fields import parse_json, typed, whole
from fan.saves.players import LONGEST_NAME, NAME_PREFIX, Players, clean_name, decode_id
from fan.saves.records import Record, decode_record
from fan.saves.rounds import Round, decode_round
from fan.saves.settings import SETTINGS_KEY, Settings, decode_settings
from fan.saves.shelf import MOST_ROUNDS, Shelf
from fan.saves.store import FORMAT, SET_ASIDE, Store

LARGEST_BACKUP = 10_000_000
_APP = "fan-solitaire"


class _Games(NamedTuple):
    variant: Variant
    rounds: list[Round]
    records: dict[str, Record]


class _Player(NamedTuple):
    id: str
    name: str | None
    games: list[_Games]


class Imported(NamedTuple):
    """How many of each an import added."""

    players: int
    results: int


def export_backup(store: Store, players: Players) -> str:
    everyone: dict[str, str | None] = {players.guest: None, **players.names()}
    backup = {
        "app": _APP,
        "format": FORMAT,
        "settings": (store.read(SETTINGS_KEY, decode_settings) or Settings())._asdict(),
        "current": players.current,
        "players": [
            {"id": player_id, "name": name, "games": _export_games(store, player_id)}
            for player_id, name in everyone.items()
        ],
        "set_aside": store.texts(SET_ASIDE),
    }
    return json.dumps(backup, separators=(",", ":"))


def _export_games(store: Store, player_id: str) -> dict[str, object]:
    shelves = (Shelf(store, player_id, variant) for variant in VARIANTS.values())
    return {
        shelf.variant.key: {
            "rounds": [round_.encode() for round_ in shelf.rounds()],
            "records": {code: record.encode() for code, record in shelf.records().items()},
        }
        for shelf in shelves
    }


def check_backup_size(size: int) -> None:
    if size > LARGEST_BACKUP:
        raise NotationError("It is larger than 10 MB.")


def import_backup(store: Store, players: Players, text: str) -> Imported:
    """Checks all of a backup, then merges it in. On any error, nothing has changed."""
    check_backup_size(len(text))
    backup = parse_json(text.removeprefix("\ufeff"))
    if not isinstance(backup, dict) or backup.get("app") != _APP:
        raise NotationError("It is not a Fan Solitaire backup.")
    if whole(backup.get("format"), "Its format number") > FORMAT:
        raise NotationError("It comes from a newer version. Update this page first.")
    settings = decode_settings(backup.get("settings"))
    incoming = [
        _decode_player(entry) for entry in typed(backup.get("players"), list, "The players")
    ]

    writes: dict[str, object] = {SETTINGS_KEY: settings._asdict()}
    homes = _match_players(players, incoming)
    known = {players.guest, *players.names()}
    new_players = results = 0
    signed_in = None
    for player in incoming:
        local, name = homes[player.id]
        if local not in known:
            writes[NAME_PREFIX + local] = name
            new_players += 1
        if player.name and player.id == backup.get("current") and players.name is None:
            signed_in = local
        for games in player.games:
            shelf = Shelf(store, local, games.variant)
            _merge_rounds(shelf, games.rounds, writes)
            results += _merge_records(shelf, games.records, writes)
    store.write_together(writes)
    if signed_in:
        players.sign_in(signed_in)
    return Imported(new_players, results)


def _match_players(players: Players, incoming: list[_Player]) -> dict[str, tuple[str, str | None]]:
    """Each incoming player's id and name on this device. No two of them become one."""
    names = players.names()
    ids = {name.casefold(): player_id for player_id, name in names.items()}
    taken = {player.id for player in incoming}
    homes: dict[str, tuple[str, str | None]] = {}
    for player_id, name, _ in incoming:
        if player_id in names:
            homes[player_id] = (player_id, names[player_id])
        elif name is None:
            homes[player_id] = (players.guest, None)
        elif (namesake := ids.get(name.casefold())) and namesake not in taken:
            homes[player_id] = (namesake, name)
            taken.add(namesake)
        else:
            homes[player_id] = (player_id, f"{name[: LONGEST_NAME - 4]} (2)" if namesake else name)
    if len({local for local, _ in homes.values()}) < len(incoming):
        raise NotationError("It lists a player twice.")
    return homes


def _decode_player(value: object) -> _Player:
    entry = typed(value, dict, "A player")
    name = None if entry.get("name") is None else clean_name(entry["name"])
    games = typed(entry.get("games"), dict, "A player's list of games").items()
    return _Player(
        decode_id(entry.get("id")),
        name,
        [_decode_games(variant_named(key), shelf) for key, shelf in games],
    )


def _decode_games(variant: Variant, value: object) -> _Games:
    shelf = typed(value, dict, "A game")
    rounds = typed(shelf.get("rounds"), list, "A list of saved games")
    records = typed(shelf.get("records"), dict, "A list of results")
    return _Games(
        variant,
        [decode_round(variant, saved) for saved in rounds],
        {check_code(variant, code): decode_record(record) for code, record in records.items()},
    )


def _merge_rounds(shelf: Shelf, incoming: list[Round], writes: dict[str, object]) -> None:
    """A game begun or won on this device is not replaced, nor is the deal on its table."""
    local, records = shelf.rounds(), shelf.records()
    begun = [round_.code for round_ in local if round_.is_begun]
    settled = {*begun, *(code for code, record in records.items() if record.won)}
    added = [r for r in incoming if r.code not in settled][: max(MOST_ROUNDS - len(begun), 0)]
    rounds = [*local, *added] if begun or records else [*added, *local]
    writes[shelf.order_key] = list(dict.fromkeys(round_.code for round_ in rounds))
    writes.update({shelf.round_key(round_.code): round_.encode() for round_ in added})


def _merge_records(shelf: Shelf, incoming: dict[str, Record], writes: dict[str, object]) -> int:
    known = shelf.records()
    for code, record in incoming.items():
        merged = known[code].merged(record) if code in known else record
        if merged != known.get(code):
            writes[shelf.record_key(code)] = merged.encode()
    return len(incoming.keys() - known.keys())
