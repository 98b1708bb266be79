"""Show solution: plays a proved line, until the player takes over."""

from functools import partial

from js import document

from fan.coach.hints import hint_words
from fan.engine.moves import Move
from fan.session.session import Session
from web.browser.actions import Actions
from web.browser.dom import Timer, by_id, is_dialog_open, listen
from web.coach.hints import Hints, mark_move
from web.coach.searches import USUAL_NODES, Searches
from web.table.notes import dock
from web.table.table import Table

_PACE_MILLISECONDS = 1100
_LAST_CHANCE = "Take over now to win this deal. If you watch on, a win will not count."


class Solution:
    def __init__(
        self, session: Session, table: Table, searches: Searches, hints: Hints, actions: Actions
    ) -> None:
        self._session, self._table, self._searches, self._hints = session, table, searches, hints
        self._dialog = by_id("solution")
        self._next: Move | None = None
        self._paused = False
        self._pace = Timer(self._play_next)
        listen(self._dialog, "close", lambda _: self._closed())
        listen(document, "visibilitychange", lambda _: self._set_paused(True))
        actions.add(
            {
                "solution": self.start,
                "solution-pause": lambda: self._set_paused(not self._paused),
                "solution-step": self._step,
                "take-over": self._take_over,
            }
        )

    def start(self, nodes: int = USUAL_NODES) -> None:
        self._searches.wait_for("Looking for a win", partial(self._start, nodes))

    async def _start(self, nodes: int) -> None:
        verdict = await self._searches.verdict_now(nodes)
        if verdict.word == "unknown":
            self._hints.say_undecided(self.start, nodes)
        elif not verdict.line:
            self._hints.hint()
        elif not is_dialog_open():  # else the player has moved on while this was searched
            self._hints.close()
            self._session.note_help()
            dock(self._dialog, True)
            self._paused = False
            self.point_to_next()

    def point_to_next(self) -> None:
        if not self._dialog.open:
            return
        verdict = self._searches.verdicts.known_in(self._session.round.game)
        if not verdict or not verdict.line:
            self._take_over()
            return
        self._next = verdict.line[0]
        position, forfeits = self._session.position, self._session.would_forfeit(self._next)
        text = _LAST_CHANCE if forfeits else hint_words(position, verdict.line)
        by_id("solution-text").textContent = text
        mark_move(self._table, position, self._next)
        self._set_paused(self._paused or forfeits)

    def _set_paused(self, paused: bool) -> None:
        self._paused = paused
        by_id("solution-pause").textContent = "Play" if paused else "Pause"
        if paused:
            self._pace.stop()
        else:
            self._pace.start(_PACE_MILLISECONDS + self._table.seconds_to_land * 500)

    def _step(self) -> None:
        self._set_paused(True)
        self._play_next()

    def _play_next(self) -> None:
        if self._next and self._dialog.open:
            self._session.play(self._next, from_solution=True)

    def _take_over(self) -> None:
        self._next = None
        self._pace.stop()
        self._table.mark("hint", {})
        dock(self._dialog, False)

    def _closed(self) -> None:
        if self._next and not self._dialog.open:
            self._take_over()
