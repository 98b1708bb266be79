"""The named players on a device, and its guest. There are no passwords."""

import re
from collections.abc import Collection
from itertools import count
from typing import Any
from unicodedata import normalize

from fan.engine.errors import NotationError
from fan.language import _
from fan.saves.fields import ID_LENGTH, damaged, new_id, typed
from fan.saves.keys import GUEST, NAMES, OF_A_PLAYER, OWN, RESULTS, SIGNED_IN, own_key
from fan.saves.progress import Progress, decode_progress
from fan.saves.settings import decode_settings
from fan.saves.store import Notice, Store

LONGEST_NAME = 30
_ID = re.compile(f"[0-9a-f]{{{ID_LENGTH}}}")


class Players:
    """The guest has an id like anyone else, so keeping a guest's record is only naming it."""

    def __init__(self, store: Store, wanted: str | None = None) -> None:
        """Starts as `wanted` if that player is still here, else as whoever last signed in."""
        self._store = store
        with store.together():
            self._adopt_orphans()
            choices = (wanted, store.read(SIGNED_IN, decode_id))
            self.current = next((c for c in choices if c and self.exists(c)), None) or self.guest

    @property
    def guest(self) -> str:
        guest = self._store.read(GUEST, decode_id)
        if guest is None or self.name_of(guest):
            guest = new_id()
            self._store.write(GUEST, guest)
        return guest

    @property
    def name(self) -> str | None:
        """The signed-in player's name; None for the guest."""
        return self.name_of(self.current)

    @property
    def are_several(self) -> bool:
        """Whether the device has a named player besides this one."""
        return any(other != self.current for other in self._store.keys(NAMES))

    def exists(self, player_id: str) -> bool:
        return bool(self.name_of(player_id)) or player_id == self.guest

    def name_of(self, player_id: str) -> str | None:
        return self._store.read(NAMES + player_id, clean_name, _("Recovered player"))

    def names(self) -> dict[str, str]:
        """Each player's name under their id, in alphabetical order."""
        ids = filter(_ID.fullmatch, self._store.keys(NAMES))
        names = {player_id: name for player_id in ids if (name := self.name_of(player_id))}
        return dict(sorted(names.items(), key=lambda entry: folded(entry[1])))

    def find(self, name: str) -> str | None:
        names = self.names().items()
        return next((found for found, known in names if folded(known) == folded(name)), None)

    def sign_in_as(self, name: str) -> None:
        """Signs in by name, creating the player if need be. A guest takes their record along."""
        name = clean_name(name)
        with self._store.together():
            player_id = self.find(name)
            if player_id is None:
                player_id = self.current if self.name is None else new_id()
                self.add(player_id, name)
            self.sign_in(player_id)

    def add(self, player_id: str, name: str) -> None:
        self._store.write(NAMES + player_id, name)

    def sign_in(self, player_id: str) -> None:
        self.current = player_id
        self.leave_if_removed()  # by another tab, since the list of players was drawn
        self.remember(self.current)

    def remember(self, player_id: str) -> None:
        """Says whom the next new tab starts as."""
        self._store.write(SIGNED_IN, player_id if self.name_of(player_id) else None)

    def sign_out(self) -> None:
        with self._store.together():
            self.sign_in(self.guest)

    def rename(self, player_id: str, name: str) -> None:
        name = clean_name(name)
        if self.name_of(player_id) is None:
            raise NotationError(_("That player has been removed."))
        if self.find(name) not in (None, player_id):
            raise NotationError(_("Another player already has that name."))
        self.add(player_id, name)

    def remove(self, player_id: str) -> None:
        """Removes a player with their games and results."""
        store = self._store
        with store.together():
            for kind in OF_A_PLAYER:
                store.erase(f"{kind}{player_id}:")
            pointers = [
                key for key in (SIGNED_IN, GUEST) if store.read(key, decode_id) == player_id
            ]
            for key in (*pointers, NAMES + player_id):
                store.write(key, None)
        # What the migration has left there for an old tab.
        for key in (*store.notepad.texts(own_key(player_id)), NAMES + player_id):
            store.notepad.put(key, None)
        self.leave_if_removed()

    def leave_if_removed(self) -> None:
        if self.name is None:
            self._adopt_orphans()
            self.current = self.current if self.name else self.guest

    def settings(self, player_id: str) -> dict[str, Any] | None:
        return self._store.read(own_key(player_id, "settings"), decode_settings)

    def add_settings(self, player_id: str, changes: dict[str, Any]) -> None:
        stored = self.settings(player_id) or {}
        self._store.write(own_key(player_id, "settings"), stored | changes)

    def progress(self, player_id: str) -> Progress:
        return self._store.read(own_key(player_id, "progress"), decode_progress) or {}

    def set_progress(self, player_id: str, progress: Progress) -> None:
        self._store.write(own_key(player_id, "progress"), progress or None)

    def aliases(self, player_id: str) -> list[str]:
        """Their ids on other devices, as backups have shown them."""
        return self._store.read(own_key(player_id, "aliases"), decode_ids) or []

    def add_aliases(self, player_id: str, aliases: Collection[str]) -> None:
        known = self.aliases(player_id)
        if new := sorted(set(aliases) - {player_id, *known}):
            self._store.write(own_key(player_id, "aliases"), known + new)

    def _adopt_orphans(self) -> None:
        """Games whose player's name or id has been lost get a player again."""
        store = self._store
        owners = set(filter(_ID.fullmatch, {key[:ID_LENGTH] for key in store.keys(OWN)}))
        nameless = owners.difference(store.keys(NAMES))
        guest, signed_in = (store.read(key, decode_id) for key in (GUEST, SIGNED_IN))
        for owner in sorted(nameless - {guest}):
            if owner != signed_in and not self.has_played(owner):
                continue
            if guest is None and owner != signed_in:
                store.write(GUEST, guest := owner)
                continue
            self.add(owner, unused_name(_("Recovered player"), self.names().values()))
            store.report(Notice.RECOVERED)
            if not signed_in and not (guest and self.has_played(guest)):
                store.write(SIGNED_IN, signed_in := owner)

    def has_played(self, player_id: str) -> bool:
        return bool(self._store.keys(f"{RESULTS}{player_id}:"))


def decode_id(value: object) -> str:
    if not _ID.fullmatch(player_id := typed(value, str, "id")):
        raise damaged("id")
    return player_id


def decode_ids(value: object) -> list[str]:
    return list(map(decode_id, typed(value, list, "aliases")))


def folded(name: str) -> str:
    """The same for names that differ only in case or in Unicode form."""
    return normalize("NFKC", normalize("NFKC", name).casefold())


def unused_name(name: str, taken: Collection[str]) -> str:
    folded_names = set(map(folded, taken))
    numbered = (f"{name[: LONGEST_NAME - len(f' ({n})')].rstrip()} ({n})" for n in count(2))
    if folded(name) not in folded_names:
        return name
    return next(other for other in numbered if folded(other) not in folded_names)


def clean_name(value: object) -> str:
    name = " ".join(typed(value, str, "name").split())
    name = min(normalize("NFC", name), name, key=len)  # a few letters are longer when composed
    if not any(letter.isprintable() and letter != " " for letter in name):
        raise NotationError(_("Type a name."))
    if len(name) > LONGEST_NAME:
        message = _("A name can have at most {count} characters.")
        raise NotationError(message.format(count=LONGEST_NAME))
    if re.search("[\x00-\x1f\x7f\ud800-\udfff]", name):
        raise NotationError(_("A name cannot hold control characters."))
    return name
