"""The end of a game: won, stuck, or with only back-and-forth moves left."""

import asyncio
from typing import Any

from js import document

from fan.coach.circling import may_be_circling
from fan.engine import rules
from fan.saves.records import Help
from fan.session.session import Change, Event, Session
from fan.session.statistics import daily_streak, statistics
from fan.text.words import counted, duration
from web.browser.dom import Timer, by_id, is_dialog_open
from web.coach.searches import Searches, about
from web.table.notes import announce
from web.table.table import Table


class Ending:
    def __init__(self, session: Session, table: Table, searches: Searches) -> None:
        self._session, self._table, self._searches = session, table, searches
        self._panel = by_id("ending")
        self._landed = Timer(self._show_win)
        self._task: asyncio.Task[Any] | None = None
        session.listeners.append(self._changed)

    def _changed(self, change: Change) -> None:
        if change.event is not Event.SETTINGS:
            self.refresh()

    def refresh(self) -> None:
        position = self._session.position
        self._landed.stop()
        if self._task:
            self._task.cancel()
        if not self._panel.hidden:
            if self._panel.contains(document.activeElement):
                document.querySelector('.slot[tabindex="0"]').focus()
            self._panel.hidden = True
        self._table.celebrate(False)
        if rules.is_won(position):
            self._landed.start(self._table.seconds_to_land * 1000)
        elif rules.is_stuck(position):
            self._show("No moves left", "Hint or Review shows what went wrong.")
        elif may_be_circling(position):
            self._task = self._searches.in_background(self._check_circling)

    async def _check_circling(self) -> None:
        answer = await self._searches.ask({"ask": "circling", **about(self._session.position)})
        if answer["circling"]:
            self._show("Only back-and-forth moves are left", "None of them leads anywhere new.")

    def _show_win(self) -> None:
        if document.querySelector("#review[open]"):
            return
        round_ = self._session.round
        score = (
            f"{counted(len(round_.game.moves), 'move')} in {duration(round_.milliseconds / 1000)}"
        )
        if round_.help is Help.WATCHED:
            record = self._session.shelf.record(round_.code)
            earlier = "Your earlier win stands." if record and record.won else ""
            self._show("Solved", "A watched solution does not count as a win.", earlier)
            return
        self._table.celebrate(True)
        self._show("You won!", score + (", with help." if round_.help else "."), self._standing())
        by_id("ending-share").hidden = round_.day is None
        if not is_dialog_open():
            self._panel.focus()

    def _standing(self) -> str:
        """What this win means for the player's record."""
        round_, records = self._session.round, self._session.shelf.records()
        if not round_.counts:
            return "A game begun half-way is not counted in your statistics."
        if round_.day:
            streak = daily_streak(records.values(), self._session.clocks.today())
            return f"Daily streak: {counted(streak, 'day')}."
        seconds, first = round_.milliseconds // 1000, records.get(round_.code)
        if first and (first.seconds, first.moves) != (seconds, len(round_.game.moves)):
            return "Your first win on this deal is the one in your statistics."
        figures = statistics(records)
        best = not round_.help and figures.won > 1 and seconds == figures.best_seconds
        run = f"{figures.streak} wins in a row." if figures.streak > 1 else ""
        return f"{'Your best time. ' if best else ''}{run}"

    def _show(self, title: str, text: str, extra: str = "") -> None:
        for name, words in (("title", title), ("text", text), ("extra", extra)):
            by_id(f"ending-{name}").textContent = words
        by_id("ending-share").hidden = True
        for button in self._panel.querySelectorAll("[data-needs-a-move]"):
            button.hidden = not self._session.round.game.turns
        self._panel.hidden = False
        announce(f"{title.rstrip('!')}. {text} {extra}")
