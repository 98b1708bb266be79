"""The offers that keep a player's record safe: lasting storage, and installing the app.

Each is made once, between games, after a win.
"""

from js import window

from fan.language import _
from fan.session.session import Change, Event, Session
from web.browser import apple, storage
from web.browser.dom import spawn
from web.table.notes import BRIEFLY
from web.table.screen import Screen

_WINS_BEFORE_INSTALLING = 2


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
        if is_due and session.wins and not self._offer_to_install():
            spawn(self._offer_lasting_storage())

    def _offer_to_install(self) -> bool:
        if self._session.was_offered("install") or self._session.wins < _WINS_BEFORE_INSTALLING:
            return False
        # The loader keeps the browser's prompt, which may come before Python has started.
        if prompt := getattr(window, "installPrompt", None):
            words = _("Install the game to play offline and keep your record safe.")
            self._screen.offer_in_turn(words, {_("Install"): lambda: prompt.prompt()})
        elif apple.is_installed() is False:
            self._screen.offer_in_turn(_apples_steps())
        else:
            return False
        self._session.note_offered("install")
        return True

    async def _offer_lasting_storage(self) -> None:
        if await storage.could_last_longer() and not self._session.was_offered("storage"):
            self._session.note_offered("storage")
            self._screen.offer_in_turn(
                _("Browsers may erase your wins to save space."),
                {_("Keep them"): lambda: spawn(self._ask_for_lasting_storage())},
            )

    async def _ask_for_lasting_storage(self) -> None:
        if await storage.ask_to_last():
            self._screen.offer_in_turn(_("The browser will keep your games."), seconds=BRIEFLY)
        else:
            words = _("The browser made no promise. To be safe, export a backup in Settings.")
            self._screen.offer_in_turn(words)


def _apples_steps() -> str:
    if apple.is_mac():
        return _(
            "To install the game, choose File, then Add to Dock. "
            "It starts empty there, so first export a backup in Settings."
        )
    return _(
        "To install the game, choose Share, then Add to Home Screen. "
        "It starts empty there, so first export a backup in Settings."
    )
