"""The solver's puzzles, each made while the player thinks about the one before."""

import asyncio
import os
from functools import partial
from typing import Any

from fan.coach.facts import Kind, Puzzle
from fan.coach.protocol import FindPuzzle
from fan.engine.variant import Variant
from web.coach.searches import Searches

Order = tuple[Variant, Kind | None]


class Supply:
    def __init__(self, searches: Searches) -> None:
        self._searches = searches
        self._ready: dict[Order, Puzzle] = {}
        self._making: tuple[Order, asyncio.Task[Any]] | None = None

    async def take(self, variant: Variant, kind: Kind | None) -> Puzzle:
        order = variant, kind
        if self._making:
            under_way, task = self._making
            if under_way == order:
                await asyncio.wait([task])
            task.cancel()
        if order not in self._ready:
            await self._make(order)
        self._making = order, self._searches.in_background(partial(self._make, order))
        return self._ready.pop(order)

    async def _make(self, order: Order) -> None:
        variant, kind = order
        seed = int.from_bytes(os.urandom(4))
        self._ready[order] = await self._searches.ask(FindPuzzle(variant, seed, kind))
