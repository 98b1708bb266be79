"""The page's answer to all that the modes ask of the world."""

import os
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from js import matchMedia, navigator
from pyodide.ffi import JsException

from fan.formats.links import Link
from fan.modes.host import Answer
from fan.modes.scene import BRIEFLY
from fan.modes.stack import ModeStack
from web.browser import locale, pages
from web.browser.dom import by_id, options, spawn

if TYPE_CHECKING:
    from fan.coach.protocol import Progress, Question
    from web.client import SolverClient


def random_below(limit: int) -> int:
    return int.from_bytes(os.urandom(8)) % limit


class PageHost:
    modes: ModeStack

    spawn = staticmethod(spawn)
    random_below = staticmethod(random_below)
    number = staticmethod(locale.number)
    long_day = staticmethod(locale.long_day)
    short_day = staticmethod(locale.short_day)
    first_weekday = staticmethod(locale.first_weekday)

    @cached_property
    def solver(self) -> "SolverClient":
        """The table does not wait for this, which brings in all that the worker can say."""
        from web.client import SolverClient

        return SolverClient()

    async def ask(
        self,
        question: "Question[Answer]",
        priority: int,
        on_progress: Callable[["Progress"], object],
    ) -> Answer:
        return await self.solver.ask(question, priority, on_progress)

    def share(self, link: Link, confirmation: str, *lines: str) -> None:
        """A result goes to a phone's share sheet. Anything else is copied."""
        text = "\n".join([*lines, pages.shared_address(str(link))])
        self.modes.close_dialog()
        if lines and hasattr(navigator, "share") and matchMedia("(pointer: coarse)").matches:
            navigator.share(options(text=text)).catch(lambda _error: None)  # when dismissed
        else:
            spawn(self._copy(text, confirmation))

    async def _copy(self, text: str, confirmation: str) -> None:
        try:
            await navigator.clipboard.writeText(text)
        except (JsException, AttributeError):
            by_id("copy-text").value = text
            self.modes.open_dialog("copy")
            by_id("copy-text").select()
        else:
            self.modes.say(confirmation, seconds=BRIEFLY)
