"""Takes a backup in. Nothing on the device is lost, and doing it twice changes nothing."""

from collections import Counter
from enum import Enum, auto
from typing import Any, NamedTuple

from fan.formats.codec import start_of
from fan.saves.backup import Games, Player, read_backup
from fan.saves.mistakes import MOST_MISTAKES, Mistake
from fan.saves.players import Players, folded, new_id, unused_name
from fan.saves.records import Record
from fan.saves.rounds import SavedRound, graft, with_tree
from fan.saves.settings import PROGRESS, Settings, settings_of
from fan.saves.shelf import Shelf, player_prefix
from fan.saves.store import Store
from fan.tree import Node


class Effect(Enum):
    NEW_PLAYER = auto()
    NEW_RESULT = auto()
    UPDATED_RESULT = auto()
    NEW_GAME = auto()  # this and the next two are of unfinished games
    UPDATED_GAME = auto()  # the file had played it further
    LEFT_GAME = auto()  # it has been won here, or played further or differently
    UNKNOWN = auto()  # a result or a saved game of a game that this version lacks


class Imported(NamedTuple):
    effects: Counter[Effect]
    settings: dict[str, Any]  # the file's for the present player, where theirs were kept instead


def import_backup(store: Store, players: Players, text: str) -> Imported:
    """Raises NotationError or StorageError, and then nothing has changed."""
    backup = read_backup(text)
    effects: Counter[Effect] = Counter()
    left: dict[str, dict[str, Any]] = {}
    was_guest, current = players.name is None, players.current
    with store.or_nothing():
        for player, local in _settle(players, backup.players, effects):
            left[local] = _merge_settings(players, local, player.settings)
            for games in player.games:
                _merge_games(Shelf(store, local, games.variant), games, effects)
            for key, value in player.unknown.items():
                if value is not None and store.text(player_prefix(local) + key) is None:
                    store.write(player_prefix(local) + key, value)
                    effects[Effect.UNKNOWN] += 1
            if was_guest and player.id == backup.current and players.name_of(local):
                current = local
        players.remember(current)
    players.current = current
    return Imported(+effects, left.get(current, {}))


def _settle(
    players: Players, incoming: list[Player], effects: Counter[Effect]
) -> list[tuple[Player, str]]:
    """Gives each incoming player an id on this device. No two of them become one."""
    names, guest = players.names(), players.guest
    ids = {local: {local, *players.aliases(local)} for local in (*names, guest)}

    def closeness(player: Player, local: str) -> int:
        met_before = bool(ids[local] & {player.id, *player.aliases})
        if local not in names:
            return 1 if met_before else 0
        is_namesake = player.name is not None and folded(player.name) == folded(names[local])
        return 4 if local == player.id else 3 if met_before else 2 if is_namesake else 0

    homes: dict[str, str] = {}
    pairs = [(closeness(player, local), player.id, local) for player in incoming for local in ids]
    for close, player_id, local in sorted(pairs, reverse=True):
        if close and player_id not in homes and local not in homes.values():
            homes[player_id] = local
    # The file's guest comes last, since ours may turn out to have taken a name elsewhere.
    for player in sorted(incoming, key=lambda player: player.name is None):
        if player.name is None:
            homes.setdefault(player.id, players.guest)
        else:
            local = homes.setdefault(player.id, new_id() if player.id in ids else player.id)
            if local not in names:
                names[local] = unused_name(player.name, names.values())
                players.add(local, names[local])
                effects[Effect.NEW_PLAYER] += 1
        # A guest with no games is nobody yet, and must not be taken for ours later.
        if player.name or any(g.records or any(r.end for r in g.rounds) for g in player.games):
            players.add_aliases(homes[player.id], [player.id, *player.aliases])
    return [(player, homes[player.id]) for player in incoming]


def _merge_settings(players: Players, local: str, incoming: dict[str, Any]) -> dict[str, Any]:
    """Only someone who has neither played nor chosen takes the file's. Returns those left."""
    stored = players.settings(local) or {}
    ours, theirs = settings_of(stored), settings_of(incoming)
    if not _differences(Settings(), ours) and not players.has_played(local):
        players.add_settings(local, incoming)
        return {}
    unknown = {name: v for name, v in incoming.items() if name not in (*Settings._fields, *stored)}
    if unknown:
        players.add_settings(local, unknown)
    return _differences(ours, theirs)


def _differences(ours: Settings, theirs: Settings) -> dict[str, Any]:
    choices = ((name, value) for name, value in theirs._asdict().items() if name not in PROGRESS)
    return {name: value for name, value in choices if value != getattr(ours, name)}


def _merge_games(shelf: Shelf, games: Games, effects: Counter[Effect]) -> None:
    records = shelf.records()
    _merge_rounds(shelf, games, records, effects)
    changed = {}
    for code, record in games.records.items():
        if known := records.get(code):
            # Of two wins, the earlier stands.
            is_earlier = record.won and known.won and record.when < known.when
            record = record.merged(known) if is_earlier else known.merged(record)
        if record != known:
            changed[code] = record
            effects[Effect.UPDATED_RESULT if known else Effect.NEW_RESULT] += 1
    shelf.replace_records(changed)
    _merge_mistakes(shelf, games.mistakes)


def _merge_mistakes(shelf: Shelf, incoming: list[Mistake]) -> None:
    """The file's latest take the room that is left, so none of ours is pushed out."""
    known = {mistake[:2] for mistake in shelf.mistakes()}
    new = [mistake for mistake in incoming if mistake[:2] not in known]
    surplus = max(len(known) + len(new) - MOST_MISTAKES, 0)
    shelf.add_mistakes([mistake for mistake in incoming if mistake not in new[:surplus]])


def _merge_rounds(
    shelf: Shelf, games: Games, records: dict[str, Record], effects: Counter[Effect]
) -> None:
    local = {saved.board: saved for saved in shelf.rounds()}
    is_unused = not records and not any(saved.end for saved in local.values())
    for code in local.keys() & games.records.keys():
        if not (record := games.records[code]).won and record.help > local[code].help:
            local[code] = local[code]._replace(help=record.help)
            shelf.save(local[code])
    taken = []
    for theirs in {saved.board: saved for saved in games.rounds}.values():
        ours = local.get(code := theirs.board)
        if ours and ours.end:
            root = Node(start_of(shelf.variant, code))
            here = graft(root, ours)
            known = set(root.walk())
            there = graft(root, theirs)
            is_further = there.end not in known or _progress(theirs) > _progress(ours)
            if is_further and here.node.leads_to(there.end) and here.node is not there.node:
                shelf.save(with_tree(_joined(theirs, ours), there))
                effects[Effect.UPDATED_GAME] += 1
            else:
                shelf.save(with_tree(_joined(ours, theirs), here))
                effects[Effect.LEFT_GAME] += here.node is not there.node and theirs.is_in_progress
        elif _is_won(records, code) and not _is_won(games.records, code):
            effects[Effect.LEFT_GAME] += theirs.is_in_progress
        elif is_unused or (not theirs.finished and (theirs.end or theirs.help or theirs.day)):
            shelf.save(_joined(theirs, ours) if ours else theirs)
            taken.append(code)
            effects[Effect.NEW_GAME] += theirs.is_in_progress
    if taken:
        shelf.set_order(list(dict.fromkeys([*taken, *local] if is_unused else [*local, *taken])))


def _is_won(records: dict[str, Record], code: str) -> bool:
    return code in records and records[code].won


def _progress(saved: SavedRound) -> tuple[int, int]:
    return (saved.ms + saved.ms_before_restart, saved.moves)


def _joined(kept: SavedRound, other: SavedRound) -> SavedRound:
    """`kept`, with the help that the other game took and its credit as a daily board."""
    kept = kept._replace(help=max(kept.help, other.help), watched=max(kept.watched, other.watched))
    if other.day and kept.day in (None, other.day):
        on_its_day = kept.opened_on_its_day or other.opened_on_its_day
        kept = kept._replace(kind=other.kind, day=other.day, opened_on_its_day=on_its_day)
    return kept
