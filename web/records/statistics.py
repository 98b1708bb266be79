"""The Statistics dialog: the record, the skill behind it, and the way back to each game."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import Any

from fan.coach.facts import Kind
from fan.course.learner import Learner
from fan.course.rating import HIGHEST
from fan.engine.variant import Variant
from fan.formats.house_rules import is_house_game
from fan.formats.notation import variant_named
from fan.games import VARIANTS
from fan.language import _, ngettext
from fan.modes import commands
from fan.modes.stack import ModeStack
from fan.saves.shelf import Shelf
from fan.session.statistics import Entry, Outcome, Statistics, Wins, commonest_lesson, statistics
from fan.text import lessons
from fan.text.course import rating_words
from fan.text.rules import house_line
from fan.text.words import board_label, duration
from web.browser import locale
from web.browser.actions import Actions
from web.browser.dom import Element, by_id, listen, make
from web.records.figures import show_figures
from web.records.history import History

_RECENT = 30
_RATINGS_SHOWN = 30
_NO_FIGURE = "–"


class StatisticsDialog:
    def __init__(self, modes: ModeStack, actions: Actions) -> None:
        self._modes, self._session = modes, modes.session
        self._dialog, self._game = by_id("statistics"), by_id("statistics-game")
        self._history = History(modes, actions, self._fill)
        self._task: asyncio.Task[Any] | None = None
        listen(self._game, "change", lambda _event: self._show())
        actions.add({"practise-lesson": self._practise})

    @property
    def _shelf(self) -> Shelf:
        return self._session.shelf_for(variant_named(self._game.value))

    def open(self) -> None:
        played = (shelf.variant for shelf in self._session.shelves if shelf.ledger().recent)
        games = dict.fromkeys([*VARIANTS.values(), *played, self._session.variant])
        self._game.replaceChildren(*(make("option", _name(game), value=game.key) for game in games))
        self._game.value = self._session.variant.key
        by_id("statistics-of").textContent = self._session.players.name or _("Guest")
        self._show()
        self._dialog.querySelector(".content").scrollTop = 0

    def _show(self) -> None:
        self._history.fold()
        history = self._fill()
        if self._task:
            self._task.cancel()
        # The page may have been closed before the solver had looked at a deal.
        if codes := [entry.code for entry in history[-_RECENT:] if not entry.record.verdict]:
            self._task = self._modes.searches.in_background(
                partial(self._assess, self._shelf, codes)
            )

    async def _assess(self, shelf: Shelf, codes: list[str]) -> None:
        for code in codes:
            await self._modes.results.assess(shelf, code)
        records = filter(None, map(shelf.record, codes))
        if self._modes.dialog and any(record.was_never_winnable for record in records):
            self._fill()

    def _fill(self) -> list[Entry]:
        shelf = self._shelf
        figures = statistics(shelf, self._session.on_table(shelf.variant))
        _show_record(figures)
        _show_grades(figures.by_grade)
        _show_rating(Learner(self._session.players, shelf).ratings[-_RATINGS_SHOWN:])
        _show_commonest_mistake(shelf)
        _show_times([entry for entry in figures.history[-_RECENT:] if entry.is_decided])
        self._history.show(shelf, figures)
        return figures.history

    def _practise(self, lesson: str) -> None:
        self._modes.dealer.switch_game(self._shelf.variant)
        commands.puzzles(self._modes, lesson)


def _name(game: Variant) -> str:
    """Games with house rules share one title, so their rules tell them apart."""
    title = _(game.title)
    return f"{title}: {' '.join(house_line(game))}" if is_house_game(game) else title


def _show_record(figures: Statistics) -> None:
    rate, seconds, moves = figures.win_rate, figures.best_seconds, figures.fewest_moves
    show_figures(
        "figures",
        {
            _("Played"): locale.number(figures.played),
            _("Won"): locale.number(figures.won),
            _("Win rate"): _NO_FIGURE if rate is None else locale.percent(rate),
            _("Won at first try"): locale.number(figures.first_try),
            _("Won with help"): locale.number(figures.helped),
            _("Fewest moves"): _NO_FIGURE if moves is None else locale.number(moves),
            _("Wins in a row"): locale.number(figures.in_a_row),
            _("Most in a row"): locale.number(figures.most_in_a_row),
            _("Best time"): _NO_FIGURE if seconds is None else duration(seconds),
        },
    )
    notes = []
    if any(entry.outcome is Outcome.IN_PROGRESS for entry in figures.history):
        notes.append(_("The game on the table counts towards your rates once it is over."))
    if figures.first_try < figures.won:
        notes.append(_("First try means no Undo, Restart or help."))
    if figures.helped:
        notes.append(_("Best time and fewest moves are of wins without help."))
    if count := figures.unwinnable:
        words = ngettext(
            "{count} deal could never be won and did not count.",
            "{count} deals could never be won and did not count.",
            count,
        )
        notes.append(words.format(count=locale.number(count)))
    by_id("statistics-note").textContent = " ".join(notes)


def _show_grades(by_grade: dict[str, Wins]) -> None:
    def row(grade: str, wins: Wins) -> Element:
        words = _("{won} of {played}").format(
            won=locale.number(wins.won), played=locale.number(wins.played)
        )
        meter = make("span", _bar(wins.share, "won"), class_="meter")
        return make("li", make("span", board_label("", grade)), meter, make("span", words))

    _show_rows("by-grade", [row(grade, wins) for grade, wins in by_grade.items()])


def _show_rating(ratings: list[int]) -> None:
    by_id("rating").parentElement.hidden = not ratings
    if ratings:
        by_id("rating").textContent = rating_words(ratings[-1])
        chart = by_id("rating-chart")
        chart.replaceChildren(*(_bar(rating / HIGHEST, "won") for rating in ratings))
        chart.ariaLabel = ", ".join(map(str, ratings))
        chart.parentElement.hidden = len(ratings) < 2
        by_id("rating-first").textContent = str(ratings[0])
        by_id("rating-last").textContent = str(ratings[-1])


def _show_commonest_mistake(shelf: Shelf) -> None:
    lesson = commonest_lesson(shelf, list(Kind))
    rows = []
    if lesson:
        title, rule = lessons.title(Kind(lesson)), lessons.rule(Kind(lesson))
        puzzles = make("button", _("Puzzles"), data_action="practise-lesson", data_value=lesson)
        rows.append(make("li", make("span", title, make("small", rule)), puzzles))
    _show_rows("commonest", rows)


def _show_times(entries: list[Entry]) -> None:
    longest = max((entry.record.seconds for entry in entries), default=0)
    chart = by_id("chart")
    chart.parentElement.hidden = not longest or len(entries) < 2
    if longest:
        bars = (_bar(e.record.seconds / longest, _look(e)) for e in entries)
        chart.replaceChildren(*bars)
        chart.ariaLabel = ", ".join(
            duration(e.record.seconds) if e.record.won else _("Not won") for e in entries
        )
        by_id("chart-scale").textContent = _("Tallest: {time}").format(time=duration(longest))


def _look(entry: Entry) -> str:
    return entry.outcome.name.lower() if entry.record.won else "not_won"


def _bar(share: float, outcome: str) -> Element:
    bar = make("span", data_outcome=outcome)
    bar.style.setProperty("--share", share)
    return bar


def _show_rows(place: str, rows: Sequence[Element]) -> None:
    by_id(place).replaceChildren(*rows)
    by_id(place).parentElement.hidden = not rows
