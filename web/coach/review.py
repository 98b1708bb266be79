"""Going over a game move by move. It opens at once, and fills in as the moves are judged."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import Any

from fan.coach.facts import Blame, DealResult, is_lost
from fan.coach.protocol import FindReason, Priority
from fan.coach.report import REVIEW_NODES, Judged
from fan.engine.moves import REDEAL, Move
from fan.language import _
from fan.session.session import Session
from fan.text.review import deal_words, remark_words, summary_words
from web.browser.actions import Actions
from web.browser.dom import by_id, make, set_attributes
from web.coach.client import SolverUnavailableError
from web.coach.lessons import Lessons, Offer, story_of
from web.coach.movelist import Entry, MoveList, look_of
from web.coach.options import Options
from web.coach.panels import Panel, Panels, enable
from web.coach.practice import Practice
from web.coach.reports import Reports
from web.coach.searches import Job, Searches, unavailable
from web.coach.teller import Teller
from web.table.notes import BRIEFLY, announce
from web.table.screen import Screen


class Review:
    def __init__(
        self,
        session: Session,
        screen: Screen,
        searches: Searches,
        reports: Reports,
        teller: Teller,
        panels: Panels,
        lessons: Lessons,
        practice: Practice,
        actions: Actions,
    ) -> None:
        self._session, self._view, self._message = session, screen.view, screen.message
        self._searches, self._reports, self._teller = searches, reports, teller
        self._panels, self._lessons, self._practice = panels, lessons, practice
        self._panel = Panel(by_id("review"), on_close=self._stop, step=self._step)
        self._list: MoveList  # made afresh by each start
        self._options: Options | None = None
        self._is_steered = False  # until then it turns to the first mistake by itself
        self._tasks: dict[str, asyncio.Task[Any]] = {}
        actions.add(
            {
                "review-go": lambda name: self._go_to(self._list.named[name]),
                "review-step": lambda by: self._step(int(by)),
                "review-all": self._toggle_options,
                "review-option": self._choose_option,
                "review-why": lambda: self._start("why", self._explain),
                "review-resume": self._resume,
            }
        )

    def start(self) -> None:
        round_ = self._session.round
        if not round_.is_begun:
            self._message.say(_("There are no moves to review yet."), seconds=BRIEFLY)
            return
        self._session.note_help()
        self._list, self._options, self._is_steered = MoveList(round_.game), None, False
        self._sum_up(_("Going over the game…"))
        self._open()

    def _open(self) -> None:
        self._panels.open(self._panel)
        self._show(self._list.current)
        self._start("report", self._fill)

    def _start(self, name: str, job: Job) -> None:
        """Starts a job, in place of any other of that name."""

        async def run() -> None:
            try:
                await job()
            except SolverUnavailableError:
                self._sum_up(unavailable())

        self._cancel(name)
        self._tasks[name] = self._searches.in_background(run, Priority.AWAITED)

    def _cancel(self, name: str) -> None:
        if task := self._tasks.pop(name, None):
            task.cancel()

    def _stop(self) -> None:
        for name in list(self._tasks):
            self._cancel(name)

    async def _fill(self) -> None:
        for nodes in REVIEW_NODES:
            report = await self._reports.report(nodes, self._add)
            for judged in report.moves:
                self._add(judged)
            if _is_lost(self._list.entries[0]):
                summary = _("This deal was never winnable.")
            else:
                summary = summary_words(report.steps, report.given_away(self._session.round.shown))
            if report.is_decided or nodes == REVIEW_NODES[-1]:
                break
            self._sum_up(f"{summary} {_('Still checking some hard moves…')}", report.deals)
        self._sum_up(summary, report.deals)
        decisions = [entry for entry in self._list.entries if entry.step and entry.step.mattered]
        if decisions and not self._is_steered:
            self._go_to(decisions[0])

    def _sum_up(self, summary: str, deals: Sequence[DealResult] = ()) -> None:
        by_id("review-summary").textContent = summary
        start = self._session.round.game.start
        numbered = enumerate(deals, start.deal_count)
        lines = (make("li", deal_words(number, deal)) for number, deal in numbered)
        by_id("review-deals").replaceChildren(*lines)
        self._mark_deal()

    def _mark_deal(self) -> None:
        """A phone shows the result of this deal alone."""
        redeals = sum(REDEAL in turn for turn in self._list.current.before)
        for index, line in enumerate(by_id("review-deals").children):
            set_attributes(line, {"aria-current": "true" if index == redeals else None})

    def _add(self, judged: Judged) -> None:
        current, step = self._list.current, self._list.current.step
        self._list.add(judged)
        if judged.step.is_mistake and not self._is_steered:
            self._go_to(next(e for e in self._list.entries if e.step and e.step.is_mistake))
        elif current.step != step:
            self._show(current)

    def _step(self, by: int) -> None:
        if entry := self._list.beside(by):
            self._go_to(entry)

    def _go_to(self, entry: Entry) -> None:
        self._is_steered = True
        self._show(entry)
        announce(f"{entry.headline(spoken=True)} {self._remark(entry)}")

    def _show(self, entry: Entry) -> None:
        """The position before a move, with the move drawn. A mistake's answer stays hidden."""
        self._cancel("why")
        self._cancel("options")
        self._view.show_instead(entry.position)
        is_mistake = bool(entry.step and entry.step.is_mistake)
        by_id("review-move").textContent = entry.headline()
        by_id("review-text").textContent = self._remark(entry)
        by_id("review-resume").textContent = _("Try again") if is_mistake else _("Play from here")
        by_id("review-why").classList.toggle("primary", is_mistake)
        enable(by_id("review-why"), is_mistake or _is_lost(entry))
        enable(by_id("review-back"), entry is not self._list.entries[0])
        enable(by_id("review-next"), entry is not self._list.entries[-1])
        by_id("review-all").setAttribute("aria-pressed", "true" if self._options else "false")
        by_id("review-options").hidden = not self._options
        self._list.select(entry)  # now that the list has its size
        self._mark_deal()
        if self._options:
            self._teller.clear()
            self._options = Options(entry.position, self._teller)
            self._start("options", partial(self._options.fill, self._searches))
        else:
            look, move = look_of(entry.step), entry.move
            cards = {move.card: look} if isinstance(move, Move) else {}
            self._teller.point({move: look} if move else {}, cards)

    def _remark(self, entry: Entry) -> str:
        if not entry.step:
            return ""
        was_shown = len(entry.before) in self._session.round.shown
        return remark_words(entry.position, entry.step, was_shown=was_shown)

    def _toggle_options(self) -> None:
        current = self._list.current
        self._options = None if self._options else Options(current.position, self._teller)
        self._is_steered = True
        self._show(current)

    def _choose_option(self, move: str) -> None:
        if self._options:
            self._options.choose(move)

    async def _explain(self) -> None:
        entry = self._list.current
        if entry.step and entry.step.lesson:
            lesson = await self._lessons.with_reason(entry.position, entry.step.lesson)
            story = story_of(entry.position, entry.before, Blame(len(entry.before), lesson))
            offer = Offer(_("Try again"), self._resume)
        else:
            reason = await self._searches.ask(FindReason(entry.position))
            story = story_of(entry.position, entry.before, Blame(0, reason=reason))
            if entry.before:
                story = story._replace(headline=_("No, this position cannot be won."))
            offer = Offer(_("Back to the review"), self._open)
        self._lessons.show(story, offer, on_dismiss=self._open)

    def _resume(self) -> None:
        entry = self._list.current
        self._panels.close()
        self._session.go_along(entry.before)
        if entry.step and entry.step.is_mistake:
            self._practice.retry()


def _is_lost(entry: Entry) -> bool:
    return entry.step is not None and is_lost(entry.position, entry.step.most)
