"""The parts of the coach that speak. They are loaded when a player first wants one."""

from collections.abc import Callable
from functools import partial

from fan.language import _
from fan.session.session import Change, Event, Session
from web.browser.actions import Actions
from web.coach.hints import Hints
from web.coach.lessons import Lessons
from web.coach.outlooks import Outlooks
from web.coach.panels import Panels
from web.coach.practice import Practice
from web.coach.reports import Reports
from web.coach.review import Review
from web.coach.searches import Searches
from web.coach.solution import Solution
from web.coach.teller import Teller
from web.input.hand import Hand
from web.table.screen import Screen


class Advisers:
    def __init__(
        self,
        session: Session,
        screen: Screen,
        hand: Hand,
        actions: Actions,
        searches: Searches,
        reports: Reports,
        after_a_lesson: Callable[[], object],
    ) -> None:
        outlooks, message = Outlooks(session, searches), screen.message
        self.teller = teller = Teller(screen)
        self.panels = panels = Panels(screen, teller, actions)
        self.lessons = lessons = Lessons(session, screen, searches, teller, panels, actions)
        explain = partial(lessons.explain_game, after_a_lesson)
        self._practice = practice = Practice(session, message, searches, outlooks, lessons)
        hints = Hints(session, message, hand, searches, outlooks, teller, explain)
        solution = Solution(
            session, screen.table, searches, outlooks, hints, teller, panels, actions
        )
        review = Review(
            session, screen, searches, reports, teller, panels, lessons, practice, actions
        )
        self._requests: dict[str, Callable[[], object]] = {
            "hint": hints.hint,
            "nudge": hints.nudge,
            "can-win": hints.can_win,
            "solution": solution.start,
            "review": review.start,
            "what-went-wrong": lambda: searches.wait_for(_("Going over the game…"), explain),
        }

    def answer(self, request: str) -> None:
        self.panels.close()
        self._requests[request]()

    def update(self, change: Change) -> None:
        if change.event is Event.SETTINGS:
            self.teller.follow_layout()
        self._practice.update(change)
