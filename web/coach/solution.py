"""Show solution: plays best play, deal by deal, until the player takes over."""

import asyncio
from typing import Any

from js import document

from fan.coach.facts import Outlook, is_lost
from fan.coach.hints import plan
from fan.coach.protocol import Priority
from fan.engine.moves import AnyMove
from fan.language import _
from fan.session.session import Session
from fan.text.hints import tell_plan
from web.browser.actions import Actions
from web.browser.dom import Timer, by_id, is_dialog_open, listen
from web.coach.hints import Hints
from web.coach.outlooks import Outlooks
from web.coach.panels import Panel, Panels, enable
from web.coach.searches import Searches
from web.coach.teller import Teller
from web.table.table import Table

_PACE_MILLISECONDS = 1100


class Solution:
    def __init__(
        self,
        session: Session,
        table: Table,
        searches: Searches,
        outlooks: Outlooks,
        hints: Hints,
        teller: Teller,
        panels: Panels,
        actions: Actions,
    ) -> None:
        self._session, self._table, self._searches = session, table, searches
        self._outlooks, self._hints, self._teller, self._panels = outlooks, hints, teller, panels
        self._panel = Panel(by_id("solution"), on_close=self._stop)
        self._next: AnyMove | None = None
        self._paused = self._warning = False
        self._pace = Timer(self._play_on)
        self._next_deal: asyncio.Task[Any] | None = None
        listen(document, "visibilitychange", lambda _event: self._set_paused(True))
        actions.add(
            {
                "solution-pause": lambda: self._set_paused(not self._paused),
                "solution-step": self._step,
                "solution-watch-on": self._watch_on,
            }
        )

    def start(self) -> None:
        self._hints.look(self._open)

    async def _open(self, found: Outlook) -> None:
        if not is_dialog_open():  # else the player has moved on while this was searched
            self._paused = False
            self._panels.open(self._panel)
            self._point_to(found)

    def _point_to(self, found: Outlook) -> None:
        position = self._session.position
        planned = plan(position, found.line)
        telling, self._next = tell_plan(position, planned)[0], planned.move
        self._teller.draw(telling)
        self._teller.recommend(planned.move)
        # Only a button that was not there before leads past this, so no stray tap does.
        self._warning = warning = self._session.would_forfeit(planned.move)
        last_chance = _("Take over now to win this deal. If you watch on, a win will not count.")
        by_id("solution-text").textContent = last_chance if warning else telling.text
        by_id("solution-watch-on").hidden = not warning
        enable(by_id("solution-pause"), not warning)
        enable(by_id("solution-step"), not warning)
        self._set_paused(self._paused)

    def _set_paused(self, paused: bool) -> None:
        self._paused = paused
        by_id("solution-pause").textContent = _("Play") if paused else _("Pause")
        if paused or self._warning or not self._next:
            self._pace.stop()
        else:
            self._pace.start(_PACE_MILLISECONDS + self._table.seconds_to_land * 500)

    def _step(self) -> None:
        self._set_paused(True)
        self._play()

    def _play_on(self) -> None:
        if is_dialog_open():
            self._set_paused(True)
        else:
            self._play()

    def _watch_on(self) -> None:
        by_id("solution-pause").focus()
        self._play()

    def _play(self) -> None:
        move, self._next = self._next, None
        if move is None:
            return
        self._teller.clear()
        with self._panels.kept_open():
            self._session.play(move, from_solution=True)
        if self._session.round.is_won:
            self._panels.close()
        elif known := self._outlooks.known_at(len(self._session.round.game.turns)):
            self._go_on(known)
        else:
            self._next_deal = self._searches.in_background(self._search_on, Priority.AWAITED)

    async def _search_on(self) -> None:
        self._go_on(await self._outlooks.now())

    def _go_on(self, found: Outlook) -> None:
        if found.reach is None or is_lost(self._session.position, found.reach):
            self._panels.close()
            self._hints.hint()  # which says why
        else:
            self._point_to(found)

    def _stop(self) -> None:
        self._next = None
        self._pace.stop()
        if self._next_deal:
            self._next_deal.cancel()
