"""The coach as the player meets it. Its reasoning is in `fan.coach`."""

from fan.session.session import Change, Event, Session
from web.browser.actions import Actions
from web.coach.client import SolverClient
from web.coach.hints import Hints
from web.coach.review import Review
from web.coach.searches import Searches
from web.coach.solution import Solution
from web.coach.watch import Assessor, VerdictBadge
from web.input.hand import Hand
from web.table.screen import Screen


class Coach:
    def __init__(self, session: Session, screen: Screen, hand: Hand, actions: Actions) -> None:
        table, message = screen.table, screen.message
        self._client = SolverClient()
        self.searches = searches = Searches(session, self._client, message)
        hints = Hints(session, table, hand, message, searches, actions)
        self._solution = Solution(session, table, searches, hints, actions)
        self._review = Review(session, screen, searches, actions)
        self._badge = VerdictBadge(session, searches)
        self.assessor = Assessor(session, searches)

    def warm_up(self) -> None:
        self._client.warm_up()

    def cancel(self) -> None:
        """Stops the search that the player is waiting for."""
        self.searches.cancel()

    def interrupt(self, change: Change) -> None:
        """Drops what was about the position before, ahead of the drawing of the new one."""
        if change.event is not Event.SETTINGS:
            self.searches.cancel()
            self._review.close()

    def update(self, change: Change) -> None:
        self._solution.point_to_next()
        self._badge.refresh()
        self.assessor.update(change)
