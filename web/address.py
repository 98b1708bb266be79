"""Keeps the browser's history in step with the modes: one entry for each, and one for a dialog.

An entry's address is its mode's link. Its state is "depth|tab": how many entries lie under it, and
the board of the game at the bottom, which an ordinary address does not name.
"""

import re
from collections.abc import Callable
from contextlib import suppress

from js import history, location, queueMicrotask, window
from pyodide.ffi import JsException, create_proxy

from fan.engine.errors import NotationError
from fan.formats.links import Link, parse_link
from fan.language import _
from fan.modes.addresses import fetch_linked_game, is_on_table, open_link
from fan.modes.scene import Message
from fan.modes.stack import ModeStack
from fan.session.tab import Tab, parse_tab
from web.browser import language, pages
from web.browser.dom import Event, Timer, listen, spawn
from web.browser.storage import WebStorage

_STORAGE, _TAB_KEY = WebStorage("sessionStorage"), "place"
_MILLISECONDS_TO_GO_BACK = 1000  # a browser says nothing if it has no entry to go back to


def _entry() -> tuple[int | None, str]:
    depth, _bar, tab = str(history.state).partition("|")
    return (int(depth), tab) if depth.isdecimal() else (None, "")


def _latest_tab() -> Tab | None:
    return parse_tab(_STORAGE.get(_TAB_KEY))


def recall_tab() -> Tab | None:
    """Back returns to an earlier board, but never to an earlier player."""
    here, latest = parse_tab(_entry()[1]), _latest_tab()
    return here if here and (not latest or latest.player == here.player) else latest


class Address:
    def __init__(self, modes: ModeStack, open_by_name: Callable[[str], object]) -> None:
        self._modes, self._open_by_name = modes, open_by_name
        self._link: Link | None = None  # stays in the address bar while its board is on the table
        self._written: tuple[list[str], str] | None = None
        self._is_due = self._is_going_back = False
        self._write_proxy = create_proxy(self._write)
        self._gone_back = Timer(self._arrive)
        listen(window, "popstate", self._travelled)
        listen(window, "pageshow", self._shown_again)

    async def fetch_linked_game(self) -> None:
        with suppress(NotationError):
            if link := parse_link(pages.read_query()):
                await fetch_linked_game(self._modes, link)

    def follow(self) -> None:
        """Opens what the address names."""
        query = pages.read_query()
        try:
            if link := parse_link(query):
                open_link(self._modes, link)
                self._link = self._link if link.names_a_mode else link
        except NotationError as error:
            self._modes.update()  # the first update would drop the message
            text = _("This link cannot be opened.")
            self._modes.show(Message(text, details=(str(error),), is_large=True))
        if name := re.search("[?&]open=([a-z-]+)", query):
            self._open_by_name(name[1])

    def update(self) -> None:
        """Waits for the end of the event, in which a menu may close and a mode open."""
        if not self._is_due and (self._queries(), str(self._modes.session.tab)) != self._written:
            self._is_due = True
            queueMicrotask(self._write_proxy)

    def _queries(self) -> list[str]:
        modes, dialog = self._modes, self._modes.dialog
        is_awaited = dialog and dialog.link
        if self._link and not is_on_table(modes, self._link) and not is_awaited:
            self._link = None
        link = self._link if self._link and is_on_table(modes, self._link) else ""
        queries = [str(link), *(str(mode.link()) for mode in modes.stack[1:])]
        if dialog:
            queries.append(str(dialog.link or _with(queries[-1], f"open={dialog.name}")))
        return queries

    def _write(self) -> None:
        self._is_due = False
        if self._is_going_back:
            return
        queries, tab = self._written = self._queries(), str(self._modes.session.tab)
        depth, wanted = _entry()[0] or 0, len(queries) - 1
        asked = re.search(r"[?&](lang=[\w-]+)", location.search)

        def address(level: int) -> str:
            query = _with(queries[level], asked[1]) if asked else queries[level]
            return pages.address_for(self._modes.stack[: level + 1][-1].variant.key, query)

        with suppress(JsException):  # asked too often for Safari
            history.replaceState(f"{depth}|{tab}", "", address(min(depth, wanted)))
            for level in range(depth + 1, wanted + 1):
                history.pushState(f"{level}|{tab}", "", address(level))
        _STORAGE.put(_TAB_KEY, tab)
        if wanted < depth:
            self._is_going_back = True
            self._gone_back.start(_MILLISECONDS_TO_GO_BACK)
            history.go(wanted - depth)

    def _travelled(self, _event: Event) -> None:
        language.mend_address()
        depth = _entry()[0]
        if not self._is_going_back and depth is not None:
            if depth > self._modes.depth:
                spawn(self._go_forward())
                return
            self._modes.close_to_depth(depth)
        self._arrive()

    async def _go_forward(self) -> None:
        await self.fetch_linked_game()
        self.follow()
        self._arrive()

    def _arrive(self) -> None:
        self._gone_back.stop()
        self._is_going_back, self._written = False, None
        self.update()

    def _shown_again(self, event: Event) -> None:
        """A page that the browser kept alive has missed any change of player since."""
        latest = _latest_tab()
        if event.persisted and latest and latest.player != self._modes.session.players.current:
            location.reload()


def _with(query: str, field: str) -> str:
    return f"{query}&{field}" if query else f"?{field}"
