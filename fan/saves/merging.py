"""Takes a backup in. Nothing on the device is lost, and doing it twice changes nothing."""

from collections import Counter
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from fan.engine.variant import Variant
from fan.formats.notation import variant_named
from fan.saves.backup import Backup, Player, Unknown, unknown_parts
from fan.saves.fields import new_id
from fan.saves.keys import own_key
from fan.saves.mistakes import checked_mistake
from fan.saves.parts import Effect, Part, merge_part
from fan.saves.players import Players, folded, unused_name
from fan.saves.progress import merge_progress
from fan.saves.rounds import SavedRound
from fan.saves.settings import AUTOMATIC, Settings, settings_of
from fan.saves.shelf import Shelf, shelves_of
from fan.saves.store import StorageError, Store

_CHECKING = 0.3  # its share of the work


class Imported(NamedTuple):
    effects: Counter[Effect]
    settings: dict[str, Any]  # the file's for the present player, where theirs were kept instead


class Import:
    """`run` stores the games. `finish` may then change who is playing, and at what."""

    def __init__(self, store: Store, players: Players, backup: Backup) -> None:
        self._store, self._players, self._backup = store, players, backup
        self._effects: Counter[Effect] = Counter()
        self._homes: dict[str, str] = {}  # for each id in the file, the id here
        self._newcomers: set[str] = set()  # those here who had not played

    @property
    def guest_may_be_the_player(self) -> bool:
        """Whether to ask if the file's guest is the player who has signed in here."""
        players, backup = self._players, self._backup
        guest = next((player for player in backup.players if player.name is None), None)
        if not guest or not guest.has_played or players.name is None:
            return False
        home = _matches(players, backup.players).get(guest.id)
        return home is None or (home == players.guest and guest.id == backup.current)

    async def run(
        self, on_progress: Callable[[float], Awaitable[object]], *, guest_is_the_player: bool
    ) -> None:
        """After NotationError nothing has changed. After StorageError, running again goes on."""
        store, players, parts = self._store, self._players, self._backup.parts
        for done, read in enumerate(parts):
            await on_progress(_CHECKING * done / len(parts))
            if isinstance(part := read(), Part):
                for mistake in part.mistakes:
                    checked_mistake(part.variant, mistake)
        store.retry()
        if not await store.saved():
            raise StorageError
        with store.together():
            heir = players.current if guest_is_the_player else None
            self._homes = _settle(players, self._backup.players, heir, self._effects)
        self._newcomers = {home for home in self._homes.values() if not players.has_played(home)}
        for done, read in enumerate(parts):
            await on_progress(_CHECKING + (1 - _CHECKING) * done / len(parts))
            await self._store_part(read())
        for player in self._backup.players:
            for variant, code in player.tables.items():
                await Shelf(store, self._homes[player.id], variant).fetch([code])
            for shelf in shelves_of(store, self._homes[player.id]):
                shelf.ledger()  # now, rather than at the next start

    async def _store_part(self, part: Part | Unknown) -> None:
        store, home = self._store, self._homes[part.player]
        if not self._players.exists(home):  # removed meanwhile
            return
        if isinstance(part, Unknown):
            if part.fields not in (kept := unknown_parts(store, home)):
                store.write(own_key(home, "unknown"), [*kept, part.fields])
                self._effects[Effect.UNKNOWN] += 1
            return
        shelf = Shelf(store, home, part.variant)
        passing = [s.board for s in part.rounds if not store.has(shelf.round_key(s.board))]
        await shelf.fetch(filter(shelf.record, passing))
        with store.together(as_copy=True):
            self._effects += merge_part(shelf, part)
            written = store.unsaved_keys
        if not await store.saved():
            store.drop_copies(written)
            raise StorageError
        store.database.release([shelf.round_key(code) for code in passing if code != shelf.table])

    def finish(self) -> Imported:
        players, backup = self._players, self._backup
        left: dict[str, dict[str, Any]] = {}
        was_guest = players.name is None
        # The file's own player comes last, and so has the say if two have become one.
        for player in sorted(backup.players, key=lambda player: player.id == backup.current):
            if players.exists(home := self._homes[player.id]):
                left[home] = self._merge_settings(home, player.settings)
                players.set_progress(home, merge_progress(players.progress(home), player.progress))
                self._take_tables(home, player)
                if was_guest and player.id == backup.current and players.name_of(home):
                    players.sign_in(home)
        return Imported(+self._effects, left.get(players.current, {}))

    def _take_tables(self, home: str, player: Player) -> None:
        """A player goes back to the file's game, unless they are in the middle of one here."""

        def last_game(variant: Variant) -> SavedRound:
            shelf = Shelf(self._store, home, variant)
            return shelf.round(shelf.table or "") or SavedRound("")

        stored = self._players.settings(home) or {}
        ours, theirs = (variant_named(settings_of(s).game) for s in (stored, player.settings))
        is_busy = last_game(ours).is_in_progress
        for variant, code in player.tables.items():
            shelf, here = Shelf(self._store, home, variant), last_game(variant)
            if not (saved := shelf.round(code)) or here.is_in_progress:
                continue
            if saved.is_in_progress or not here.board or home in self._newcomers:
                shelf.put_on_table(code)
                if variant == theirs and player.has_played and not is_busy:
                    self._players.add_settings(home, {"game": variant.key})

    def _merge_settings(self, home: str, incoming: dict[str, Any]) -> dict[str, Any]:
        """Only someone who had neither played nor chosen takes the file's. Returns those left."""
        players = self._players
        stored = players.settings(home) or {}
        ours, theirs = settings_of(stored), settings_of(incoming)
        if not _differences(Settings(), ours) and home in self._newcomers:
            players.add_settings(home, incoming)
            return {}
        known = (*Settings._fields, *stored)
        if unknown := {name: value for name, value in incoming.items() if name not in known}:
            players.add_settings(home, unknown)
        return _differences(ours, theirs)


def _matches(players: Players, incoming: list[Player]) -> dict[str, str]:
    """The id here of each incoming player who is known. No two of them become one."""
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
    return homes


def _settle(
    players: Players, incoming: list[Player], heir: str | None, effects: Counter[Effect]
) -> dict[str, str]:
    """Gives each incoming player an id here. `heir` is who the file's guest is, if known."""
    homes, names = _matches(players, incoming), players.names()
    ids = {*names, players.guest}
    # The file's guest comes last, since ours may turn out to have taken a name elsewhere.
    for player in sorted(incoming, key=lambda player: player.name is None):
        if player.name is None:
            homes[player.id] = heir or homes.get(player.id) or players.guest
        else:
            local = homes.setdefault(player.id, new_id() if player.id in ids else player.id)
            if local not in names:
                names[local] = unused_name(player.name, names.values())
                players.add(local, names[local])
                effects[Effect.NEW_PLAYER] += 1
        # A guest with no games is nobody yet, and must not be taken for ours later.
        if player.name or player.has_played:
            players.add_aliases(homes[player.id], [player.id, *player.aliases])
    return homes


def _differences(ours: Settings, theirs: Settings) -> dict[str, Any]:
    choices = ((name, value) for name, value in theirs._asdict().items() if name not in AUTOMATIC)
    return {name: value for name, value in choices if value != getattr(ours, name)}
