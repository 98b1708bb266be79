"""Work in the solver's worker: at most one search that the player waits for, and any others."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from contextvars import ContextVar
from typing import Any

from fan.coach.protocol import Priority, Progress, Question
from fan.coach.verdicts import Verdicts
from fan.language import _, ngettext
from web.browser import locale
from web.browser.dom import Timer, spawn
from web.coach.client import Answer, SolverClient, SolverUnavailableError
from web.table.notes import Note

USUAL_NODES = 20_000  # a few seconds of the hardest searches
# An answer quicker than this needs no progress note.
_PATIENCE_MILLISECONDS = 250
_priority: ContextVar[Priority] = ContextVar("priority")  # each task has its own

Job = Callable[[], Awaitable[object]]


class Searches:
    """A job is a coroutine that asks questions. How it is started gives them their priority."""

    def __init__(self, message: Note) -> None:
        self.verdicts = Verdicts()
        self._client, self._message = SolverClient(), message
        self._awaited: asyncio.Task[Any] | None = None
        self._doing = ""
        self._showing = False
        self._patience = Timer(self._show_progress)

    def warm_up(self) -> None:
        self._client.warm_up()

    def wait_for(self, doing: str, job: Job) -> None:
        """Runs a job with visible progress. It is cancelled if the position changes."""
        self.cancel()
        self._doing = doing
        self._awaited = spawn(self._run(doing, job))
        self._patience.start(_PATIENCE_MILLISECONDS)

    def cancel(self) -> None:
        task, self._awaited = self._awaited, None
        if task:
            self._stop_showing()
            task.cancel()

    def in_background(self, job: Job, priority: Priority = Priority.IDLE) -> "asyncio.Task[Any]":
        """Runs a job with no note of its own. It is simply left undone if the worker fails."""

        async def quietly() -> None:
            _priority.set(priority)
            with suppress(SolverUnavailableError):
                await job()

        return spawn(quietly())

    async def ask(
        self, question: Question[Answer], on_part: Callable[[Any], object] | None = None
    ) -> Answer:
        """`on_part` gets what is sent ahead of the answer: maybe not all of it, maybe twice."""
        task = asyncio.current_task()

        def progressed(progress: Progress) -> None:
            if task is self._awaited:
                self._count(progress.nodes)
            if on_part:
                for part in progress.parts:
                    on_part(part)

        return await self._client.ask(question, _priority.get(), progressed)

    async def _run(self, doing: str, job: Job) -> None:
        _priority.set(Priority.AWAITED)
        try:
            await job()
        except SolverUnavailableError:
            self._message.say(unavailable(), {_("Try again"): lambda: self.wait_for(doing, job)})
        finally:
            if self._awaited is asyncio.current_task():
                self._awaited = None
                self._stop_showing()

    def _show_progress(self) -> None:
        def closed() -> None:
            self._showing = False
            if asyncio.current_task() is not self._awaited:  # not displaced by its own answer
                self.cancel()

        self._message.say(self._doing, {_("Cancel"): self.cancel}, busy=True, on_close=closed)
        self._showing = True

    def _stop_showing(self) -> None:
        self._patience.stop()
        if self._showing:
            self._message.close()

    def _count(self, nodes: int) -> None:
        if self._showing and nodes:
            count = ngettext("{count} position", "{count} positions", nodes)
            self._message.reword(f"{self._doing} {count.format(count=locale.number(nodes))}")


def unavailable() -> str:
    return _("The solver could not run. You can play on.")
