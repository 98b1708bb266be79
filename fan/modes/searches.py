"""Work for the solver: at most one search that the player waits for, and any others."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from contextvars import ContextVar
from enum import IntEnum
from typing import TYPE_CHECKING, Any

from fan.language import _, ngettext
from fan.modes.host import Answer, Host, SolverUnavailableError
from fan.modes.scene import Button, Message

if TYPE_CHECKING:
    from fan.coach.protocol import Progress, Question

Job = Callable[[], Awaitable[object]]


class Priority(IntEnum):
    AWAITED = 0  # the player has asked, and waits
    SHOWN = 1  # the answer belongs on the screen now
    IDLE = 2


_priority: ContextVar[Priority] = ContextVar("priority")  # each task has its own


class Searches:
    """A job is a coroutine that asks questions. How it is started gives them their priority."""

    def __init__(
        self, host: Host, say: Callable[[Message | None], object], redraw: Callable[[], object]
    ):
        self._host, self._say, self._redraw = host, say, redraw
        self._awaited: asyncio.Task[Any] | None = None
        self._doing, self._nodes = "", 0

    @property
    def progress(self) -> Message | None:
        """Of the search that the player is waiting for."""
        if not self._awaited:
            return None
        count = ngettext("{count} position", "{count} positions", self._nodes)
        count = count.format(count=self._host.number(self._nodes)) if self._nodes else ""
        text, cancel = f"{self._doing} {count}".strip(), Button(_("Cancel"), self.cancel)
        return Message(text, (cancel,), spoken=self._doing, is_busy=True)

    def wait_for(self, doing: str, job: Job) -> None:
        """Runs a job with visible progress. It is cancelled if the position or the mode changes."""
        self._say(None)
        self._doing, self._nodes = doing, 0
        self._awaited = self._host.spawn(self._run(doing, job))
        self._redraw()

    def cancel(self) -> None:
        task, self._awaited = self._awaited, None
        if task:
            task.cancel()

    def in_background(self, job: Job, priority: Priority = Priority.IDLE) -> "asyncio.Task[Any]":
        """Runs a job with no words of its own. It is simply left undone if the solver fails."""

        async def quietly() -> None:
            _priority.set(priority)
            with suppress(SolverUnavailableError):
                await job()

        return self._host.spawn(quietly())

    async def ask(
        self, question: "Question[Answer]", on_parts: Callable[[list[Any]], object] | None = None
    ) -> Answer:
        """`on_parts` gets what is sent ahead of the answer: maybe not all of it, maybe twice."""
        task = asyncio.current_task()

        def progressed(progress: "Progress") -> None:
            if on_parts and progress.parts:
                on_parts(progress.parts)
            if task is self._awaited:
                self._nodes = progress.nodes
                self._redraw()

        return await self._host.ask(question, int(_priority.get()), progressed)

    async def _run(self, doing: str, job: Job) -> None:
        _priority.set(Priority.AWAITED)
        try:
            await job()
        except SolverUnavailableError:
            again = Button(_("Try again"), lambda: self.wait_for(doing, job))
            self._say(Message(unavailable(), (again,)))
        finally:
            if self._awaited is asyncio.current_task():
                self._awaited = None
                self._redraw()


def unavailable() -> str:
    return _("The solver could not run. You can play on.")
