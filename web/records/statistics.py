"""The Statistics dialog."""

import asyncio
from datetime import date
from functools import partial
from typing import Any

from js import Date

from fan.formats.links import is_deal
from fan.games import VARIANTS
from fan.saves.shelf import Shelf
from fan.session.session import Session
from fan.session.statistics import Entry, Outcome, Statistics, statistics
from fan.text.words import board_label, counted, duration
from web.browser.actions import Actions
from web.browser.dom import Element, by_id, make, options
from web.coach.searches import Searches
from web.coach.watch import Assessor
from web.flow.dealer import Dealer

_CHARTED = 30


class StatisticsDialog:
    def __init__(
        self,
        session: Session,
        dealer: Dealer,
        searches: Searches,
        assessor: Assessor,
        actions: Actions,
    ) -> None:
        self._session, self._dealer, self._searches, self._assessor = (
            session,
            dealer,
            searches,
            assessor,
        )
        self._dialog = by_id("statistics")
        self._variant = session.round.variant
        self._task: asyncio.Task[Any] | None = None
        actions.add({"statistics": self._open, "replay": self._replay})

    def _open(self, game: str | None = None) -> None:
        self._variant = VARIANTS[game] if game else self._session.round.variant
        shelf = self._session.shelf_for(self._variant)
        history = self._fill(shelf)
        self._dialog.showModal()
        if self._task:
            self._task.cancel()
        # The page may have been closed before the solver had looked at a deal.
        unassessed = [entry.code for entry in history if not entry.record.verdict]
        if unassessed:
            self._task = self._searches.in_background(partial(self._assess, shelf, unassessed))

    async def _assess(self, shelf: Shelf, codes: list[str]) -> None:
        for code in codes[-_CHARTED:]:
            await self._assessor.assess(shelf, code)
        if self._dialog.open:
            self._fill(shelf)

    def _fill(self, shelf: Shelf) -> list[Entry]:
        saved = shelf.order()
        round_ = self._session.round
        on_table = round_.code if round_.variant == shelf.variant else next(iter(saved), None)
        figures = statistics(shelf.records(), on_table)
        by_id("statistics-of").textContent = self._session.players.name or "Guest"
        for button in self._dialog.querySelectorAll(".games button"):
            button.ariaPressed = str(button.dataset.value == shelf.variant.key).lower()
        by_id("figures").replaceChildren(
            *(make("div", make("dt", name), make("dd", value)) for name, value in _figures(figures))
        )
        by_id("statistics-note").textContent = _small_print(figures)
        recent = figures.history[-_CHARTED:]
        _draw_chart(
            [e for e in recent if e.outcome not in (Outcome.UNWINNABLE, Outcome.IN_PROGRESS)]
        )
        # An unfinished game is listed however old it is, as this is the way back to it.
        listed = [e for e in figures.history[:-_CHARTED] if e.code in saved] + recent
        rows = [_row(entry, shelf, entry.code in saved) for entry in reversed(listed)]
        uncounted = set(saved) - {on_table, *(entry.code for entry in listed)}
        customs = [code for code in saved if code in uncounted and not is_deal(code)]
        rows += [_line(code, board_label(code), "Not counted", "Resume") for code in customs]
        by_id("recent").replaceChildren(*rows)
        by_id("history").hidden = not rows
        return figures.history

    def _replay(self, code: str) -> None:
        self._dialog.close()
        self._dealer.open(
            self._variant, code, day=_day_of(self._session.shelf_for(self._variant), code)
        )


def _day_of(shelf: Shelf, code: str) -> date | None:
    """The date of a daily board, which its result holds only once it is won."""
    if (record := shelf.record(code)) and record.day:
        return record.day
    round_ = shelf.round(code)
    return round_.day if round_ else None


def _figures(figures: Statistics) -> list[tuple[str, str]]:
    rate, seconds, moves = figures.win_rate, figures.best_seconds, figures.fewest_moves
    return [
        ("Played", f"{figures.played:,}"),
        ("Won", f"{figures.won:,}"),
        ("Won with help", f"{figures.helped:,}"),
        ("Win rate", "–" if rate is None else f"{rate:.0%}"),
        ("Streak", f"{figures.streak:,}"),
        ("Best streak", f"{figures.best_streak:,}"),
        ("Best time", "–" if seconds is None else duration(seconds)),
        ("Fewest moves", "–" if moves is None else str(moves)),
    ]


def _small_print(figures: Statistics) -> str:
    notes = ["Best time and fewest moves are of wins without help."]
    if figures.history and figures.history[-1].outcome is Outcome.IN_PROGRESS:
        notes.append("The game in progress is not in the win rate yet.")
    if figures.unwinnable:
        notes.append(f"{counted(figures.unwinnable, 'deal')} could never be won and did not count.")
    return " ".join(notes)


def _draw_chart(entries: list[Entry]) -> None:
    longest = max((entry.record.seconds for entry in entries), default=0) or 1
    bars = [make("span", data_outcome=entry.outcome.name.lower()) for entry in entries]
    for bar, entry in zip(bars, entries, strict=True):
        bar.style.setProperty("--share", entry.record.seconds / longest)
    wins = sum(entry.record.won for entry in entries)
    chart = by_id("chart")
    chart.replaceChildren(*bars)
    chart.ariaLabel = f"{wins} won of the last {counted(len(entries), 'game')}"
    by_id("chart-scale").textContent = f"Tallest: {duration(longest)}" if wins else ""
    chart.parentElement.hidden = not entries


def _row(entry: Entry, shelf: Shelf, is_saved: bool) -> Element:
    record = entry.record
    when = Date.new(record.started).toLocaleDateString(
        "en-GB", options(day="numeric", month="short")
    )
    score = f" in {duration(record.seconds)}, {counted(record.moves, 'move')}" if record.won else ""
    verb = "Resume" if is_saved and not record.won else "Replay"
    yet = " yet" if is_saved and entry.outcome is Outcome.NOT_WON else ""
    about = f"{entry.outcome.value}{yet}{score} · " + when.replace(" ", "\N{NO-BREAK SPACE}")
    return _line(entry.code, board_label(entry.code, day=_day_of(shelf, entry.code)), about, verb)


def _line(code: str, label: str, about: str, verb: str) -> Element:
    button = make(
        "button", verb, data_action="replay", data_value=code, aria_label=f"{verb} {label}"
    )
    return make("li", make("span", label, make("small", about)), button)
