"""Boards that teach: the first lesson, and puzzles. They are loaded when a player wants one."""

from functools import cached_property
from typing import TYPE_CHECKING

from fan.games import FAN
from fan.language import _
from fan.session.session import Change, Event, Session
from web.browser.actions import Actions
from web.browser.dom import Timer
from web.coach import Coach
from web.table.screen import Screen

if TYPE_CHECKING:
    from web.learn.prompter import Prompter
    from web.learn.puzzles import Puzzles
    from web.learn.tutorial import Tutorial

_BASICS = "tutorial"
# A player who has made this many moves past the offer has answered it.
_MOVES_TO_DECLINE = 3


class Learning:
    def __init__(self, session: Session, screen: Screen, coach: Coach, actions: Actions) -> None:
        self._session, self._screen, self._coach, self._actions = session, screen, coach, actions
        self._has_loaded = self._is_offering = False
        # Not at once, since a link may be about to lay a puzzle over the game.
        self._offer_due = Timer(self._offer)
        actions.add(
            {
                "tutorial": lambda part="": self._tutorial.start(
                    basics=bool(part), novelty=not part
                ),
                "puzzles": lambda lesson="": self._puzzles.start(lesson),
                "puzzle": lambda code: self._puzzles.open_shared(code),
            }
        )

    def update(self, change: Change) -> None:
        if change.event is Event.SETTINGS:
            return
        is_new_board = change.event is Event.OPENED
        if self._is_offering and (is_new_board or self._has_declined()):
            self._screen.offer.close()
        if self._has_loaded:
            self._prompter.update()
        if is_new_board:
            self._offer_due.start(0)

    def _has_declined(self) -> bool:
        return len(self._session.round.game.turns) >= _MOVES_TO_DECLINE

    def _offer(self) -> None:
        """Once for each game, to a player who has never played it."""
        session, offer, variant = self._session, self._screen.offer, self._session.round.variant
        name = _BASICS if variant == FAN else f"{_BASICS}:{variant.key}"
        if session.was_offered(name) or session.round.is_exercise or offer.is_open:
            return
        if session.glance(variant).played:
            return
        is_newcomer = not session.was_offered(_BASICS)
        session.note_offered(_BASICS)
        session.note_offered(name)
        text = _("To win, send every card home.") if is_newcomer else _("New to this game?")
        accept = {_("Teach me"): lambda: self._tutorial.start(basics=is_newcomer, novelty=True)}
        offer.say(text, accept, on_close=self._offer_closed)
        self._is_offering = True

    def _offer_closed(self) -> None:
        self._is_offering = False

    @cached_property
    def _prompter(self) -> "Prompter":
        from web.learn.prompter import Prompter

        self._has_loaded = True
        return Prompter(self._session, self._coach.teller, self._actions)

    @cached_property
    def _tutorial(self) -> "Tutorial":
        from web.learn.tutorial import Tutorial

        return Tutorial(self._session, self._prompter, self._actions)

    @cached_property
    def _puzzles(self) -> "Puzzles":
        from web.learn.puzzles import Puzzles

        parts = self._session, self._screen.message, self._coach
        return Puzzles(*parts, self._prompter, self._actions)
