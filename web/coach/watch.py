"""Verdicts that nobody asked for just now: the one kept on screen, and those for statistics."""

import asyncio
from functools import partial
from typing import Any

from fan.formats.links import start_of
from fan.saves.shelf import Shelf
from fan.session.session import Change, Event, Session
from web.browser.dom import by_id
from web.coach.client import SolverUnavailableError
from web.coach.searches import ALL_NODES, Searches

_BADGES = {"won": "Can be won", "lost": "Cannot be won", "unknown": "Undecided", "": "Checking…"}


class VerdictBadge:
    def __init__(self, session: Session, searches: Searches) -> None:
        self._session, self._searches = session, searches
        self._badge = by_id("verdict")
        self._task: asyncio.Task[Any] | None = None

    def refresh(self) -> None:
        if self._task:
            self._task.cancel()
        wanted = self._session.settings.show_verdict and not self._session.round.is_won
        self._badge.hidden = not wanted
        if wanted:
            known = self._searches.verdicts.known(self._session.position)
            self._show(known.word if known else "")
            self._task = self._searches.in_background(self._check)

    async def _check(self) -> None:
        try:
            self._show((await self._searches.verdict_now()).word)
        except SolverUnavailableError:
            self._show("unknown")
        else:
            if self._session.round.is_begun:
                self._session.note_help()

    def _show(self, word: str) -> None:
        if self._badge.textContent != _BADGES[word]:
            self._badge.dataset.word, self._badge.textContent = word, _BADGES[word]


class Assessor:
    """Finds out whether a deal was ever winnable, so that a hopeless one is not counted."""

    def __init__(self, session: Session, searches: Searches) -> None:
        self._session, self._searches = session, searches
        self._asked: set[str] = set()

    def update(self, change: Change) -> None:
        shelf, code = self._session.shelf, self._session.round.code
        if change.event is Event.PLAYED and shelf.record_key(code) not in self._asked:
            self._asked.add(shelf.record_key(code))
            self._searches.in_background(partial(self.assess, shelf, code))

    async def assess(self, shelf: Shelf, code: str) -> None:
        if (record := shelf.record(code)) and not record.verdict:
            verdict = await self._searches.verdict(start_of(shelf.variant, code), ALL_NODES)
            if shelf.record(code):  # its player may have been removed meanwhile
                shelf.add_record(code, record._replace(verdict=verdict.word))
