"""The player's part of the heading: their name, and Today with its streak."""

from js import document

from fan.language import _
from fan.session.session import Session
from fan.text.dailies import streak_words
from web.browser.dom import Timer, by_id, listen, set_attributes

_MILLISECONDS_BETWEEN_LOOKS_AT_THE_DATE = 60_000


class Heading:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._later = later = Timer(self.show)
        listen(document, "visibilitychange", lambda _event: later.start(0))

    def show(self) -> None:
        session = self._session
        name = session.players.name
        by_id("player").textContent = (name or _("Guest")) if session.players.are_several else ""
        summary = session.summary(session.variant)
        by_id("today-streak").textContent = str(summary.daily_streak or "")
        about = [_("Today: won.") if summary.today_done else _("Today: not won yet.")]
        if summary.daily_streak:
            about.append(streak_words(summary.daily_streak))
        set_attributes(
            by_id("today-button"),
            {"data-done": "" if summary.today_done else None, "title": " ".join(about)},
        )
        self._later.start(_MILLISECONDS_BETWEEN_LOOKS_AT_THE_DATE)
