"""The coach as the player meets it. Its reasoning is in `fan.coach`, its words in `fan.text`."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from fan.language import _
from fan.saves.rounds import MOST_ABANDONED
from fan.session.session import Change, Event, Session
from web.browser.actions import Actions
from web.browser.dom import by_id
from web.input.hand import Hand
from web.table.notes import BRIEFLY
from web.table.screen import Screen

if TYPE_CHECKING:
    from web.coach.advisers import Advisers
    from web.coach.lessons import Lessons
    from web.coach.reports import Reports
    from web.coach.searches import Searches
    from web.coach.teller import Teller

_REQUESTS = ("hint", "nudge", "can-win", "solution", "review", "what-went-wrong")


class Coach:
    def __init__(self, session: Session, screen: Screen, hand: Hand, actions: Actions) -> None:
        self._session, self._screen, self._hand, self._actions = session, screen, hand, actions
        self._advisers: Advisers | None = None
        self._is_practising = self._has_played = False
        actions.add({name: partial(self._answer, name) for name in _REQUESTS})
        actions.add({"practice": lambda: self._set_practice(not session.settings.practice)})

    # The table does not wait for these two, which bring in all that the worker can say.

    @cached_property
    def searches(self) -> "Searches":
        from web.coach.searches import Searches

        return Searches(self._screen.message)

    @cached_property
    def reports(self) -> "Reports":
        from web.coach.reports import Reports

        return Reports(self._session, self.searches, self._offer_practice)

    @property
    def teller(self) -> "Teller":
        return self._loaded_advisers().teller

    @property
    def lessons(self) -> "Lessons":
        return self._loaded_advisers().lessons

    def cancel(self) -> None:
        """Stops the search that the player is waiting for."""
        self.searches.cancel()

    def interrupt(self, change: Change) -> None:
        """Drops what was about the position before, ahead of the drawing of the new one."""
        if change.event is not Event.SETTINGS:
            self.searches.cancel()
            if self._advisers:
                self._advisers.panels.interrupt()

    def update(self, change: Change) -> None:
        if (is_on := self._session.settings.practice) != self._is_practising:
            self._is_practising = is_on
            by_id("practice").setAttribute("aria-pressed", "true" if is_on else "false")
        if is_on or self._advisers:
            self._loaded_advisers().update(change)
        self._has_played |= change.event is Event.PLAYED
        if self._has_played:
            self.reports.update(change)

    def game_lost(self) -> None:
        self._session.note_lost()
        self.reports.game_over()
        self._offer_practice()

    async def was_flawless(self) -> bool:
        """Whether the game on the table had no mistake, not even one that was taken back."""
        if len(self._session.round.abandoned) >= MOST_ABANDONED:  # older tries are forgotten
            return False
        return (await self.reports.report()).is_flawless

    def _answer(self, request: str) -> None:
        self._loaded_advisers().answer(request)

    def _loaded_advisers(self) -> "Advisers":
        if not self._advisers:
            from web.coach.advisers import Advisers

            parts = self._session, self._screen, self._hand, self._actions
            self._advisers = Advisers(*parts, self.searches, self.reports, self._offer_practice)
        return self._advisers

    def _set_practice(self, on: bool) -> None:
        self._session.note_offered("practice")
        self._session.change_settings(practice=on)
        if _practice_question() in by_id("offer").textContent:  # answered from the menu
            self._screen.offer.close()
        if on:
            text = _("Practice mode is on: mistakes are flagged at once. It counts as help.")
        else:
            text = _("Practice mode is off.")
        self._screen.message.say(text, seconds=BRIEFLY)

    def _offer_practice(self) -> None:
        session = self._session
        is_due = not session.settings.practice and not session.was_offered("practice")
        if is_due and not session.round.is_exercise:
            session.note_offered("practice")
            choices = {_("Practice mode"): partial(self._set_practice, True)}
            self._screen.offer_in_turn(_practice_question(), choices)


def _practice_question() -> str:
    return _("Shall I tell you at once when a move is a mistake?")
