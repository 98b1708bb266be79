"""What the modes ask of the world: the page gives one answer, and the tests another."""

import asyncio
from collections.abc import Callable, Coroutine
from datetime import date
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from fan.formats.links import Link

if TYPE_CHECKING:
    from fan.coach.protocol import Progress, Question

Answer = TypeVar("Answer")


class SolverUnavailableError(Exception):
    """The solver failed at this question every time. A later one starts afresh."""


class Host(Protocol):
    async def ask(
        self,
        question: "Question[Answer]",
        priority: int,
        on_progress: Callable[["Progress"], object],
    ) -> Answer:
        """Cancelling the task that awaits this stops the search. Raises SolverUnavailableError."""

    def spawn(self, job: Coroutine[Any, Any, object]) -> "asyncio.Task[Any]": ...

    def random_below(self, limit: int) -> int: ...

    def share(self, link: Link, confirmation: str, *lines: str) -> None:
        """Passes a link on, under any lines of text."""

    def number(self, value: int) -> str:
        """This and the rest are as the player's language and region have them."""

    def long_day(self, day: date) -> str: ...

    def short_day(self, day: date) -> str: ...

    def first_weekday(self) -> int: ...
