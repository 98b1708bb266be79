"""Offers once to install the app, between games, to someone who has shown that they like it."""

from js import navigator, window

from fan.language import _
from fan.session.session import Change, Event, Session
from web.table.screen import Screen

_WINS_FIRST = 2


class InstallOffer:
    def __init__(self, session: Session, screen: Screen) -> None:
        self._session, self._screen = session, screen
        self._has_just_won = False

    def update(self, change: Change) -> None:
        session = self._session
        if session.round.is_exercise or change.event is Event.SETTINGS:
            return
        is_due = self._has_just_won and change.event is Event.OPENED
        self._has_just_won = session.round.is_won
        if is_due and not session.was_offered("install") and session.wins >= _WINS_FIRST:
            self._make_offer()

    def _make_offer(self) -> None:
        # The loader keeps the browser's prompt, which may come before Python has started.
        if prompt := getattr(window, "installPrompt", None):
            words = _("Install the game to play offline and keep your record safe.")
            self._screen.offer_in_turn(words, {_("Install"): lambda: prompt.prompt()})
        elif getattr(navigator, "standalone", None) is False:  # only Apple's browsers say so
            words = _(
                "To install the game, choose Share, then Add to Home Screen. "
                "It starts empty there, so first export a backup in Settings."
            )
            self._screen.offer_in_turn(words)
        else:
            return
        self._session.note_offered("install")
