"""The lists of games in Statistics: each can be resumed, reviewed, shared and removed."""

import asyncio
from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Any

from fan.dealing.daily import daily_grade
from fan.language import _
from fan.modes.sharing import share_past_game
from fan.modes.stack import ModeStack
from fan.saves.records import Standing
from fan.saves.shelf import Shelf
from fan.saves.totals import LISTED
from fan.session.statistics import Entry, Outcome, Statistics, outcome_of, whole_history
from fan.text.dailies import today_label
from fan.text.records import outcome_words
from fan.text.words import board_name, duration, move_count
from web.browser import locale
from web.browser.actions import Actions
from web.browser.dom import Element, by_id, make, spawn

_AT_FIRST = {"unfinished": 10, "recent": LISTED}
_MORE = 100


class History:
    _shelf: Shelf

    def __init__(self, modes: ModeStack, actions: Actions, refill: Callable[[], object]) -> None:
        self._modes, self._session, self._refill = modes, modes.session, refill
        self._lengths = dict(_AT_FIRST)
        self._entries: dict[str, list[Entry]] = {}  # for each list, the latest first
        self._is_whole = False
        self._drawing: asyncio.Task[Any] | None = None
        actions.add(
            {
                "replay": self._replay,
                "review-past": self._review,
                "share-past": self._share,
                "game-options": partial(self._redraw_row, step="options"),
                "ask-to-remove-game": partial(self._redraw_row, step="question"),
                "keep-game": self._redraw_row,
                "remove-game": self._remove,
                "more-games": self._show_more,
            }
        )

    def fold(self) -> None:
        self._lengths = dict(_AT_FIRST)
        for place in _AT_FIRST:
            by_id(place).replaceChildren()

    def show(self, shelf: Shelf, figures: Statistics) -> None:
        self._shelf, self._is_whole = shelf, not figures.has_more
        latest = {entry.code: entry for entry in figures.history}
        older = [
            Entry(code, record, outcome_of(record, on_table=False))
            for code in figures.unfinished
            if code not in latest and (record := shelf.record(code))
        ]
        self._sort([*older, *figures.history])
        if self._lengths != _AT_FIRST:
            self._read_all()
        self._draw()

    def _sort(self, entries: list[Entry]) -> None:
        self._entries = {
            "unfinished": [e for e in reversed(entries) if e.record.is_unfinished],
            "recent": [e for e in reversed(entries) if e.record.won or not e.record.is_unfinished],
        }

    def _read_all(self) -> None:
        if not self._is_whole:
            self._sort(whole_history(self._shelf, self._session.on_table(self._shelf.variant)))
            self._is_whole = True

    def _show_more(self, place: str) -> None:
        first_new = by_id(place).childElementCount
        self._lengths[place] += _MORE
        self._read_all()
        self._draw(focus=f"#{place} li:nth-child({first_new + 1}) button")

    def _draw(self, focus: str = "") -> None:
        async def draw() -> None:
            shown = {place: self._entries[place][:n] for place, n in self._lengths.items()}
            await self._shelf.fetch({e.code for some in shown.values() for e in some})
            for place, entries in shown.items():
                by_id(place).replaceChildren(*(self._row(place, entry) for entry in entries))
                # The totals know every unfinished game, unless there are many.
                known = len(self._entries[place])
                may_go_on = not self._is_whole and (place == "recent" or known >= LISTED)
                by_id(f"more-{place}").hidden = known == len(entries) and not may_go_on
                by_id(place).parentElement.hidden = not entries and not may_go_on
            if focus and (node := by_id("statistics").querySelector(focus)):
                node.focus()

        if self._drawing:
            self._drawing.cancel()
        self._drawing = spawn(draw())

    # A row

    def _day(self, code: str) -> date | None:
        """A result holds the date of a daily board only once it is won."""
        record, saved = self._shelf.record(code), self._shelf.round(code)
        return (saved.day if saved else None) or (record.day if record else None)

    def _row(self, place: str, entry: Entry, step: str = "") -> Element:
        code, saved, day = entry.code, self._shelf.round(entry.code), self._day(entry.code)
        label = board_name(code)
        if day:
            grade = today_label(daily_grade(self._shelf.variant, day, code))
            label = _("{grade}, {date}").format(grade=grade, date=locale.short_day(day))
        row = f"{place} {code}"

        def button(text: str, spoken: str, action: str, value: str = code, **more: str) -> Element:
            spoken = spoken.format(board=label)
            return make(
                "button", text, data_action=action, data_value=value, aria_label=spoken, **more
            )

        remove = partial(button, _("Remove"), _("Remove {board}"))
        if step == "question":
            words = _("Remove {board} with its moves and its result?").format(board=label)
            keep = make("button", _("Keep"), data_action="keep-game", data_value=row)
            answers = remove("remove-game", class_="danger"), keep
            return make("li", make("span", words), *answers, class_="question", data_row=row)

        about = f"{outcome_words(entry)} · {locale.short_day(locale.day_at(entry.record.when))}"
        if place == "unfinished" and saved:
            about = f"{move_count(saved.moves)} · {duration(saved.ms / 1000)}"
            if entry.outcome is Outcome.WATCHED:
                about = f"{outcome_words(entry)} · {about}"
        if saved and saved.is_in_progress:
            buttons = [button(_("Resume"), _("Resume {board}"), "replay")]
        else:
            buttons = [button(_("Replay"), _("Replay {board}"), "replay")]
        if has_moves := saved and entry.record.standing is not Standing.NO_MOVES:
            review = button(_("Review"), _("Review {board}"), "review-past")
            buttons.insert(place == "unfinished", review)
        if has_moves or entry.record.won:
            buttons.append(button(_("Share"), _("Share {board}"), "share-past"))
        first, *others = *buttons, remove("ask-to-remove-game", row)
        more = button("⋯", _("More for {board}"), "keep-game" if step else "game-options", row)
        more.ariaExpanded, more.className = str(bool(step)).lower(), "more"
        options = [make("div", *others)] if step else []
        words = make("span", label, make("small", about))
        return make("li", words, first, more, *options, data_row=row)

    def _redraw_row(self, row: str, step: str = "") -> None:
        place, code = row.split(" ")
        entry = next(entry for entry in self._entries[place] if entry.code == code)
        node = self._row(place, entry, step)
        by_id(place).querySelector(f'[data-row="{row}"]').replaceWith(node)
        node.querySelector('[data-action="keep-game"], .more').focus()

    # What its buttons do

    def _replay(self, code: str) -> None:
        record = self._shelf.record(code)
        kind = (record and record.grade) or "chosen"
        self._modes.dealer.open(self._shelf.variant, code, kind, self._day(code))

    def _review(self, code: str) -> None:
        from fan.modes.review import Review

        if round_ := self._session.saved_round(self._shelf.variant, code):
            self._modes.close_dialog()
            self._modes.push(Review.of_past(self._modes, round_))

    def _share(self, code: str) -> None:
        self._modes.close_dialog()  # or the word that a link was copied would lie under it
        share_past_game(self._modes, self._shelf.variant, code, self._day(code))

    def _remove(self, code: str) -> None:
        self._session.remove_game(self._shelf.variant, code)
        by_id("statistics").querySelector(".content").focus()
        self._refill()
