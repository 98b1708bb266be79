"""The end of a game: won, stuck, or with only back-and-forth moves left."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from js import document

from fan.coach.circling import may_be_circling
from fan.engine import rules
from fan.language import _, ngettext
from fan.saves.records import Help
from fan.session.dailies import Dailies
from fan.session.round import Round
from fan.session.session import Change, Event, Session
from fan.text.dailies import reward_words, streak_words
from fan.text.words import duration
from web.browser import locale
from web.browser.dom import Timer, by_id, is_dialog_open, make
from web.coach import Coach
from web.table.notes import announce, hide, show_buttons
from web.table.screen import Screen


class Ending:
    def __init__(self, session: Session, screen: Screen, coach: Coach) -> None:
        self._session, self._table = session, screen.table
        self._coach = coach
        self._panel = by_id("ending")
        self._is_showing = False
        self._landed = Timer(self._celebrate)
        self._celebrated = Timer(self._show_win)
        self._task: asyncio.Task[Any] | None = None

    def update(self, change: Change) -> None:
        if change.event is Event.SETTINGS:
            return
        position = self._session.position
        self._landed.stop()
        self._celebrated.stop()
        if self._task:
            self._task.cancel()
        if self._is_showing:
            self._is_showing = False
            hide(self._panel)
        self._table.celebrate(False)
        if self._session.round.is_exercise:  # it has an ending of its own
            return
        if rules.is_won(position):
            self._landed.start(self._table.seconds_to_land * 1000)
        elif rules.is_stuck(position):
            self._show_loss(_("No moves left"))
        elif may_be_circling(position):
            self._start(self._check_circling)

    def _start(self, check: Callable[[], Awaitable[None]]) -> None:
        from fan.coach.protocol import Priority

        self._task = self._coach.searches.in_background(check, Priority.SHOWN)

    async def _check_circling(self) -> None:
        from fan.coach.protocol import IsCircling

        if await self._coach.searches.ask(IsCircling(self._session.position)):
            self._show_loss(_("Only back-and-forth moves are left"))

    def _show_loss(self, title: str) -> None:
        self._show("lost", title)
        self._coach.game_lost()

    def _celebrate(self) -> None:
        if not document.querySelector("dialog.docked[open]"):
            self._table.celebrate(self._session.round.help is not Help.WATCHED)
            self._celebrated.start(self._table.seconds_to_land * 1000)

    def _show_win(self) -> None:
        round_ = self._session.round
        if round_.help is Help.WATCHED:
            record = self._session.shelf.record(round_.code)
            earlier = [_("Your earlier win stands.")] if record and record.won else []
            self._show(
                "won", _("Solved"), _("A watched solution does not count as a win."), earlier
            )
            return
        self._show("won", _("You won!"), _score(round_), self._earned())
        by_id("ending-share").hidden = round_.day is None
        if not is_dialog_open():
            self._panel.focus()
        if round_.counts and not round_.help:
            self._start(self._check_flawless)

    async def _check_flawless(self) -> None:
        if await self._coach.was_flawless():
            by_id("ending-extra").append(make("li", _("No mistakes")))
            announce(_("No mistakes"))

    def _earned(self) -> list[str]:
        """What this win means for the player's record."""
        round_ = self._session.round
        if not round_.counts:
            return [_("A game begun half-way is not counted in your statistics.")]
        record, totals = (
            self._session.shelf.record(round_.code),
            self._session.glance(round_.variant),
        )
        seconds, earned = round_.milliseconds // 1000, []
        if round_.day and (days := totals.daily_streak):
            earned.append(streak_words(days))
        dailies = Dailies(self._session.shelf.totals())
        if round_.day and (reward := reward_words(dailies, round_.day, locale.first_weekday())):
            earned.append(reward)
        if record and (record.seconds, record.moves) != (seconds, len(round_.game.moves)):
            return earned or [_("Your first win on this deal is the one in your statistics.")]
        if totals.won == 1:
            earned.append(_("First win in this game"))
        elif not round_.help and seconds == totals.best_seconds:
            earned.append(_("Best time"))
        if (wins := totals.streak) > 1:
            run = ngettext("{count} win in a row", "{count} wins in a row", wins)
            earned.append(run.format(count=wins))
        return earned

    def _show(self, outcome: str, title: str, text: str = "", earned: Sequence[str] = ()) -> None:
        by_id("ending-title").textContent, by_id("ending-text").textContent = title, text
        by_id("ending-extra").replaceChildren(*(make("li", words) for words in earned))
        if_played = [f"played-{outcome}"] if self._session.round.game.turns else []
        show_buttons(self._panel, outcome, *if_played)
        by_id("ending-share").hidden = True
        by_id("ending-next").className = "primary" if outcome == "won" else ""
        self._is_showing, self._panel.hidden = True, False
        for words in filter(None, (title, text, *earned)):
            announce(words)


def _score(round_: Round) -> str:
    count = len(round_.game.moves)
    if round_.help:
        score = ngettext(
            "{count} move in {time}, with help.", "{count} moves in {time}, with help.", count
        )
    else:
        score = ngettext("{count} move in {time}.", "{count} moves in {time}.", count)
    return score.format(count=count, time=duration(round_.milliseconds / 1000))
