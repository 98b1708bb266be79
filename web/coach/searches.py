"""Work in the solver's worker: at most one search that the player waits for, and any others."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from fan.coach.verdicts import UNKNOWN, Verdict, Verdicts
from fan.engine.position import Position
from fan.formats.notation import parse_move
from fan.session.session import Session
from web.browser.dom import Timer, spawn
from web.coach.client import Message, SolverClient, SolverUnavailableError
from web.table.notes import Choices, Note

# A few seconds of the hardest searches. "Search longer" multiplies it.
USUAL_NODES = 20_000
_LONGER = 8
ALL_NODES = 10**9  # more than the solver's memory bound allows
# An answer quicker than this needs no progress note.
_PATIENCE_MILLISECONDS = 250


def about(position: Position) -> Message:
    return {"game": position.variant.key, "board": str(position)}


class Searches:
    def __init__(self, session: Session, client: SolverClient, message: Note) -> None:
        self.verdicts = Verdicts()
        self._session, self._client, self._message = session, client, message
        self._undecided: dict[Position, int] = {}  # the largest search that was not enough
        self._task: asyncio.Task[Any] | None = None
        self._doing = ""
        self._showing = False
        self._patience = Timer(self._show_progress)

    def wait_for(self, doing: str, job: Callable[[], Awaitable[object]]) -> None:
        """Runs a job with visible progress. It is cancelled if the position changes."""
        self.cancel()
        self._doing = doing
        self._task = spawn(self._run(doing, job))
        self._patience.start(_PATIENCE_MILLISECONDS)

    def cancel(self) -> None:
        task, self._task = self._task, None
        self._patience.stop()
        if self._showing:
            self._message.close()
        if task:
            task.cancel()

    def in_background(self, job: Callable[[], Awaitable[object]]) -> "asyncio.Task[Any]":
        """Runs a job that nobody waits for, and that is simply left undone if the worker fails."""

        async def quietly() -> None:
            try:
                await job()
            except SolverUnavailableError:
                return

        return spawn(quietly())

    async def ask(self, request: Message) -> Message:
        awaited = asyncio.current_task() is self._task
        progress = self._progress if awaited else None
        return await self._client.ask(request, progress, background=not awaited)

    async def verdict(self, position: Position, nodes: int = USUAL_NODES) -> Verdict:
        if known := self.verdicts.known(position):
            return known
        if self._undecided.get(position, 0) < nodes:
            answer = await self.ask({"ask": "solve", "nodes": nodes, **about(position)})
            if answer["verdict"] == "won":
                self.verdicts.add_win(position, list(map(parse_move, answer["moves"])))
            elif answer["verdict"] == "lost":
                self.verdicts.add_loss(position)
            else:
                self._undecided[position] = ALL_NODES if answer["out_of_memory"] else nodes
        return self.verdicts.known(position) or UNKNOWN

    def longer(self, again: Callable[[int], object], nodes: int) -> Choices:
        """The offer to search the position on the table for longer, if that can help."""
        searched = max(nodes, self._undecided.get(self._session.position, 0))
        return {} if searched >= ALL_NODES else {"Search longer": lambda: again(searched * _LONGER)}

    async def verdict_now(self, nodes: int = USUAL_NODES) -> Verdict:
        """The verdict on the position on the table."""
        game = self._session.round.game
        return self.verdicts.known_in(game) or await self.verdict(game.position, nodes)

    async def _run(self, doing: str, job: Callable[[], Awaitable[object]]) -> None:
        try:
            await job()
        except SolverUnavailableError:
            again = {"Try again": lambda: self.wait_for(doing, job)}
            self._message.say("The solver could not run. You can play on.", again)
        finally:
            if self._task is asyncio.current_task():
                self._task = None
                self.cancel()

    def _show_progress(self) -> None:
        def closed() -> None:
            self._showing = False
            if asyncio.current_task() is not self._task:  # not displaced by its own answer
                self.cancel()

        self._message.say(f"{self._doing}…", {"Cancel": self.cancel}, busy=True, on_close=closed)
        self._showing = True

    def _progress(self, nodes: int) -> None:
        if self._showing and nodes:
            self._message.reword(f"{self._doing}… {nodes:,} positions")
