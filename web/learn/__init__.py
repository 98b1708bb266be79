"""Boards that teach: the first lesson, and puzzles. They are loaded when a player wants one."""

from functools import cached_property
from typing import TYPE_CHECKING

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


class Learning:
    def __init__(self, session: Session, screen: Screen, coach: Coach, actions: Actions) -> None:
        self._session, self._screen, self._coach, self._actions = session, screen, coach, actions
        self._has_loaded = False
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
        if self._has_loaded:
            self._prompter.update()
        if change.event is Event.OPENED:
            self._offer_due.start(0)

    def _offer(self) -> None:
        """Once for each game, to a player who has never played it."""
        session, variant = self._session, self._session.variant
        name = f"{_BASICS}:{variant.key}"
        if session.was_offered(name) or session.round.is_exercise or self._screen.offer.is_open:
            return
        if session.glance(variant).played:
            return
        is_newcomer = not session.was_offered(_BASICS)
        session.note_offered(_BASICS)
        session.note_offered(name)
        if not is_newcomer:
            from fan.text.tutorial import novelty

            if not novelty(variant):
                return
        text = _("To win, send every card home.") if is_newcomer else _("New to this game?")
        accept = {_("Teach me"): lambda: self._tutorial.start(basics=is_newcomer, novelty=True)}
        self._screen.offer_for_this_board(text, accept)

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
