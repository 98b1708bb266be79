"""The settings of whoever is playing, and the one-time offers that they have had."""

from typing import Any

from fan.saves.players import Players
from fan.saves.settings import LOOK, Settings, settings_of

EASY_WINS = 3  # a new player gets Easy deals until they have won this many
_OFFERS_TO_THE_DEVICE = ("install", "storage")


class Preferences:
    def __init__(self, players: Players) -> None:
        self._players = players
        self.settings = Settings()
        self.reload()

    def reload(self) -> bool:
        """Follows a change of player or of storage. Returns whether any setting differs."""
        before, stored = self.settings, self._players.settings(self._players.current)
        if stored is None:
            # A new player starts with the present look, and with help off.
            stored = {name: getattr(before, name) for name in (*LOOK, "game")}
            stored["offered"] = [name for name in before.offered if name in _OFFERS_TO_THE_DEVICE]
            self._players.add_settings(self._players.current, stored)
        self.settings = settings_of(stored)
        return self.settings != before

    def change(self, **changes: Any) -> None:
        if "shuffle" in changes:
            changes["beginner"] = False
        self.settings = self.settings._replace(**changes)
        self._players.add_settings(self._players.current, changes)

    def note_offered(self, name: str) -> None:
        if name not in self.settings.offered:
            self.change(offered=(*self.settings.offered, name))

    def note_wins(self, wins: int) -> None:
        if self.settings.beginner and wins >= EASY_WINS:
            self.change(shuffle="winnable")
