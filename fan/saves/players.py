"""The named players on a device, and its guest. There are no passwords."""

import os
import re

from fan.engine.errors import NotationError
from fan.saves.fields import typed
from fan.saves.shelf import SHELVES, player_prefix
from fan.saves.store import Store

LONGEST_NAME = 30
NAME_PREFIX = "name:"
_SIGNED_IN_KEY = "signed-in"
_GUEST_KEY = "guest"
_LOST_NAME = "Recovered player"
_ID = re.compile("[0-9a-f]{10}")


class Players:
    """The guest has an id like anyone else, so keeping a guest's record is only naming it."""

    def __init__(self, store: Store) -> None:
        self._store = store
        signed_in = store.read(_SIGNED_IN_KEY, decode_id)
        self.current = signed_in if signed_in and self.name_of(signed_in) else self.guest

    @property
    def guest(self) -> str:
        guest = self._store.read(_GUEST_KEY, decode_id)
        if guest is None:
            guest = self._unclaimed_id() or new_id()
            self._store.write(_GUEST_KEY, guest)
        return guest

    def _unclaimed_id(self) -> str | None:
        """The guest's id as the saved games show it, for when its own key has been damaged."""
        owners = {key.partition(":")[0] for key in self._store.texts(SHELVES)}
        return min(filter(_ID.fullmatch, owners - self.names().keys()), default=None)

    @property
    def name(self) -> str | None:
        """The signed-in player's name; None for the guest."""
        return self.name_of(self.current)

    def name_of(self, player_id: str) -> str | None:
        return self._store.read(NAME_PREFIX + player_id, clean_name, _LOST_NAME)

    def names(self) -> dict[str, str]:
        """Each player's name under their id, in alphabetical order."""
        names = self._store.read_all(NAME_PREFIX, clean_name, _LOST_NAME)
        return dict(sorted(names.items(), key=lambda entry: entry[1].casefold()))

    def find(self, name: str) -> str | None:
        same = (
            found for found, known in self.names().items() if known.casefold() == name.casefold()
        )
        return next(same, None)

    def sign_in_as(self, name: str) -> None:
        """Signs in by name, creating the player if need be. A guest takes their record along."""
        name = clean_name(name)
        player_id = self.find(name)
        if player_id is None:
            player_id = self.current if self.name is None else new_id()
            self._store.write(NAME_PREFIX + player_id, name)
            if player_id == self.guest:
                self._store.write(_GUEST_KEY, new_id())
        self.sign_in(player_id)

    def sign_in(self, player_id: str) -> None:
        self.current = player_id
        self._store.write(_SIGNED_IN_KEY, player_id)
        self.leave_if_removed()  # by another tab, since the list of players was drawn

    def sign_out(self) -> None:
        self.current = self.guest
        self._store.write(_SIGNED_IN_KEY, None)

    def rename(self, player_id: str, name: str) -> None:
        name = clean_name(name)
        if self.name_of(player_id) is None:
            raise NotationError("That player has been removed.")
        if self.find(name) not in (None, player_id):
            raise NotationError("Another player already has that name.")
        self._store.write(NAME_PREFIX + player_id, name)

    def remove(self, player_id: str) -> None:
        """Removes a player with their games and results."""
        self._store.write(NAME_PREFIX + player_id, None)
        prefix = player_prefix(player_id)
        for key in self._store.texts(prefix):
            self._store.write(prefix + key, None)
        self.leave_if_removed()

    def leave_if_removed(self) -> None:
        if self.name is None:
            self.current = self.guest


def new_id() -> str:
    return os.urandom(5).hex()


def decode_id(value: object) -> str:
    if not _ID.fullmatch(player_id := typed(value, str, "A player's id")):
        raise NotationError("A player's id is damaged.")
    return player_id


def clean_name(value: object) -> str:
    name = " ".join(typed(value, str, "A player's name").split())
    if not any(letter.isprintable() and letter != " " for letter in name):
        raise NotationError("Type a name.")
    if len(name) > LONGEST_NAME:
        raise NotationError(f"A name can have at most {LONGEST_NAME} characters.")
    if re.search("[\x00-\x1f\x7f\ud800-\udfff]", name):
        raise NotationError("A name cannot hold control characters.")
    return name
