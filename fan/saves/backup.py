"""Everything on a device as one file, and that file read and checked. `merging` takes it in.

The games come in parts of a few hundred, so that a lifetime's are never all in Python at once.
"""

from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import Any, NamedTuple, TypeVar

from fan.engine.errors import NotationError
from fan.engine.variant import Variant
from fan.formats.codec import check_code
from fan.language import _
from fan.saves import earlier
from fan.saves.fields import damaged, list_of, parse_json, to_json, typed, whole
from fan.saves.keys import PAGE_DIGITS, SET_ASIDE, own_key, page_of
from fan.saves.mistakes import checked_mistake, decode_mistake
from fan.saves.parts import Part
from fan.saves.players import Players, clean_name, decode_id, decode_ids
from fan.saves.progress import Progress, decode_progress
from fan.saves.records import decode_record
from fan.saves.rounds import SavedRound, decode_round
from fan.saves.settings import decode_settings
from fan.saves.shelf import Shelf, known_variant, shelves_of
from fan.saves.store import FORMAT, Store

T = TypeVar("T")

LARGEST_BACKUP = 500_000_000  # a browser holds no longer text
_APP = "fan-solitaire"
_GAMES_IN_A_PART = 500


class Player(NamedTuple):
    id: str
    aliases: list[str]
    name: str | None
    settings: dict[str, Any]
    progress: Progress
    tables: dict[Variant, str]  # the board last played in each game
    has_played: bool


class Unknown(NamedTuple):
    """A part of a game that this version lacks. It is kept unread, and exported again."""

    player: str
    fields: dict[str, Any]


class Backup(NamedTuple):
    players: list[Player]
    current: object
    parts: list[Callable[[], Part | Unknown]]  # each raises NotationError


# Writing


async def export_backup(store: Store, players: Players) -> AsyncIterator[tuple[str, float]]:
    """The file's text in pieces, each with the share of the work that is done.

    A damaged entry is left out, since an import would refuse the whole file for it.
    """
    store.has_missed_some = False
    set_aside = await store.scan(SET_ASIDE)
    everyone: dict[str, str | None] = {players.guest: None, **players.names()}
    shelves = {player_id: shelves_of(store, player_id) for player_id in everyone}
    head = {
        "app": _APP,
        "format": FORMAT,
        "current": players.current,
        "players": [
            {
                "id": player_id,
                "aliases": players.aliases(player_id),
                "name": name,
                "settings": players.settings(player_id) or {},
                "progress": players.progress(player_id),
                "tables": _export_tables(shelves[player_id]),
                "has_played": players.has_played(player_id),
            }
            for player_id, name in everyone.items()
        ],
        "set_aside": {key.removeprefix(SET_ASIDE): text for key, text in set_aside.items()},
    }
    yield to_json(head).removesuffix("}") + ',"parts":[', 0
    work = [(s, pages) for own in shelves.values() for s in own for pages in _pages_of_parts(s)]
    comma = ""
    for done, (shelf, pages) in enumerate(work, 1):
        yield f"{comma}\n{to_json(await _export_part(shelf, pages))}", done / len(work)
        comma = ","
    for player_id in everyone:
        for fields in unknown_parts(store, player_id):
            yield f"{comma}\n{to_json(fields | {'player': player_id})}", 1
            comma = ","
    yield "\n]}\n", 1


def unknown_parts(store: Store, player_id: str) -> list[dict[str, Any]]:
    decode = partial(list_of, kind=dict, field="parts")
    return store.read(own_key(player_id, "unknown"), decode) or []


def _digits_for(games: int) -> int:
    """How much of a page's number its part shares."""
    return next((n for n in range(PAGE_DIGITS) if games <= _GAMES_IN_A_PART * 16**n), PAGE_DIGITS)


def _pages_of_parts(shelf: Shelf) -> list[str]:
    digits = _digits_for(shelf.totals().listed)
    return [f"{number:0{digits}x}"[:digits] for number in range(16**digits)]


def _export_tables(shelves: list[Shelf]) -> dict[str, str]:
    tables = ((shelf.variant, shelf.table or "") for shelf in shelves)
    return {variant.key: code for variant, code in tables if _passes(check_code, variant, code)}


async def _export_part(shelf: Shelf, pages: str) -> dict[str, object]:
    variant, rounds = shelf.variant, []
    for text in (await shelf.store.scan(shelf.rounds_prefix + pages)).values():
        with suppress(NotationError):
            _checked_round(variant, value := parse_json(text))
            rounds.append(value)
    records = shelf.result_pages.read(pages).items()
    mistakes = shelf.mistake_pages.read(pages).values()
    return {
        "player": shelf.player_id,
        "game": variant.key,
        "rounds": rounds,
        "records": {code: r.encode() for code, r in records if _passes(check_code, variant, code)},
        "mistakes": [m.encode() for m in mistakes if _passes(checked_mistake, variant, m)],
    }


def _passes(check: Callable[[Variant, T], object], variant: Variant, value: T) -> bool:
    try:
        check(variant, value)
    except NotationError:
        return False
    return True


# Reading


def check_backup_size(size: int) -> None:
    if size > LARGEST_BACKUP:
        raise NotationError(_("The file is larger than 500 MB."))


def read_backup(head: str, parts: Sequence[Callable[[], str]]) -> Backup:
    """A file of any version, given as its JSON without `parts`, and the JSON of each of those."""
    backup = parse_json(head)
    if not isinstance(backup, dict) or backup.get("app") != _APP:
        raise NotationError(_("The file is not a Fan Solitaire backup."))
    if (version := whole(backup.get("format"), "format")) > FORMAT:
        raise NotationError(_("The file comes from a newer version. Update this page first."))
    entries, current = list_of(backup.get("players"), dict, "players"), backup.get("current")
    readers: list[Callable[[], Part | Unknown]] = []
    if version < 2:
        shared = decode_settings(backup.get("settings"))
        for entry in entries:
            entry["settings"] = earlier.own_settings(shared, is_current=entry.get("id") == current)
    if version < 3:
        readers = [reader for entry in entries for reader in _upgrade_player(entry)]
    elif backup.get("parts") != []:
        raise damaged("parts")
    players = list(map(_decode_player, entries))
    ids = {player.id for player in players}
    if sum(player.name is None for player in players) > 1 or len(ids) < len(players):
        raise NotationError(_("The file lists a player twice."))
    return Backup(players, current, readers + [partial(_read_part, ids, part) for part in parts])


def _decode_player(entry: dict[str, Any]) -> Player:
    tables = typed(entry.get("tables"), dict, "tables").items()
    return Player(
        decode_id(entry.get("id")),
        decode_ids(entry.get("aliases", [])),
        None if entry.get("name") is None else clean_name(entry["name"]),
        decode_settings(entry.get("settings")),
        decode_progress(entry.get("progress", {})),
        {
            variant: check_code(variant, typed(code, str, "tables"))
            for game, code in tables
            if (variant := known_variant(game))
        },
        typed(entry.get("has_played"), bool, "has_played"),
    )


def _read_part(players: set[str], text: Callable[[], str]) -> Part | Unknown:
    fields = typed(parse_json(text()), dict, "parts")
    if (player := decode_id(fields.pop("player", None))) not in players:
        raise damaged("player")
    if not (variant := known_variant(typed(fields.get("game"), str, "game"))):
        return Unknown(player, fields)
    records = typed(fields.get("records"), dict, "records").items()
    return Part(
        player,
        variant,
        [_checked_round(variant, value) for value in typed(fields.get("rounds"), list, "rounds")],
        {check_code(variant, code): decode_record(record) for code, record in records},
        list(map(decode_mistake, typed(fields.get("mistakes"), list, "mistakes"))),
    )


def _checked_round(variant: Variant, value: object) -> SavedRound:
    """Its moves are replayed when it is opened: those of a lifetime would take many minutes."""
    check_code(variant, (saved := decode_round(value)).board)
    return saved


def _upgrade_player(entry: dict[str, Any]) -> Iterator[Callable[[], Part | Unknown]]:
    """Cuts a player of version 1 or 2 into parts, and gives their entry the fields of today."""
    player = decode_id(entry.get("id"))
    entry |= {"tables": {}, "has_played": False}
    for game, value in typed(entry.get("games"), dict, "games").items():
        shelf = typed(value, dict, "games")
        if not (variant := known_variant(game)):
            yield partial(Unknown, player, shelf | {"game": game})
            continue
        rounds = list_of(shelf.get("rounds"), dict, "rounds")
        records = typed(shelf.get("records"), dict, "records")
        entry["has_played"] |= bool(records) or any(saved.get("turns") for saved in rounds)
        if rounds:
            entry["tables"][game] = rounds[0].get("board")
        digits = _digits_for(len(records) + 20 * len(rounds))  # these must be replayed
        pages: dict[str, tuple[list[object], dict[str, object]]] = defaultdict(lambda: ([], {}))
        for saved in rounds:
            pages[page_of(typed(saved.get("board"), str, "board"))[:digits]][0].append(saved)
        for code, record in records.items():
            pages[page_of(code)[:digits]][1][code] = record
        table = entry["tables"].get(game)
        for page in pages.values():
            yield cache(partial(_upgraded_part, player, variant, table, *page))
        mistakes = earlier.upgraded_mistakes(variant, shelf.get("mistakes", []))
        yield partial(Part, player, variant, [], {}, mistakes)


def _upgraded_part(
    player: str, variant: Variant, table: object, rounds: list[object], records: dict[str, object]
) -> Part:
    upgraded = {
        code: earlier.upgraded_record(variant, code, record, is_on_table=code == table)
        for code, record in records.items()
    }
    return Part(player, variant, [earlier.upgraded_round(variant, r) for r in rounds], upgraded, [])
