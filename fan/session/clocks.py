"""Time for a session, given from outside so that tests can set it."""

import time
from collections.abc import Callable
from datetime import date
from typing import NamedTuple


class Clocks(NamedTuple):
    today: Callable[[], date]
    steady: Callable[[], float] = time.monotonic  # times a game, whatever the device's clock does
    wall: Callable[[], float] = time.time


class Stopwatch:
    def __init__(self, now: Callable[[], float], milliseconds: int = 0) -> None:
        self._now = now
        self._banked = milliseconds
        self._since: float | None = None

    @property
    def is_running(self) -> bool:
        return self._since is not None

    @property
    def milliseconds(self) -> int:
        running = 0 if self._since is None else round((self._now() - self._since) * 1000)
        return self._banked + running

    def run(self, running: bool) -> None:
        if running != self.is_running:
            self._banked = self.milliseconds
            self._since = self._now() if running else None

    def stop_at(self, milliseconds: int) -> None:
        self._banked, self._since = milliseconds, None
