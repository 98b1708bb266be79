"""What a player keeps: their name, settings, statistics, daily calendar and backups."""

from functools import cached_property
from typing import TYPE_CHECKING

from fan.session.session import Change, Event, Session
from web.browser import language
from web.browser.actions import Actions
from web.browser.dom import by_id, listen, spawn
from web.browser.storage import remember_place
from web.coach import Coach
from web.flow.dealer import Dealer
from web.records.heading import Heading
from web.records.installing import InstallOffer
from web.records.notices import Notices
from web.records.settings import SettingsDialog
from web.table.screen import Screen

if TYPE_CHECKING:
    from web.records.backup import Backup
    from web.records.daily import Daily
    from web.records.players import PlayersDialog
    from web.records.statistics import StatisticsDialog


class Records:
    def __init__(
        self, session: Session, screen: Screen, coach: Coach, dealer: Dealer, actions: Actions
    ) -> None:
        self._session, self._screen, self._coach = session, screen, coach
        self._dealer, self._actions = dealer, actions
        self._place = ""
        self._heading = Heading(session)
        self._settings = SettingsDialog(session, actions)
        self._install = InstallOffer(session, screen)
        Notices(session.store, screen.notice)
        actions.add(
            {
                "players": lambda: self._players.open(),
                "statistics": lambda: self._statistics.open(),
                "daily": lambda: self._daily.open_today(),
                "day": lambda day: self._daily.play_day(day),
                "calendar": lambda: self._daily.open_calendar(),
                "share": lambda: self._daily.share(session.round.day),
                "export": lambda: self._backup.export(),
                "import": lambda: by_id("backup-file").click(),
            }
        )
        listen(by_id("backup-file"), "change", lambda _: spawn(self._backup.import_chosen()))

    def update(self, change: Change) -> None:
        session = self._session
        self._install.update(change)
        if change.event in (Event.PLAYED, Event.UNDONE) and not session.round.is_won:
            return
        if session.place != self._place:
            self._place = session.place
            remember_place(self._place)
        self._heading.show()
        self._settings.update()
        language.follow(session.settings.language)

    # The dialogs are a good part of the page's code, and are loaded when first wanted.

    @cached_property
    def _players(self) -> "PlayersDialog":
        from web.records.players import PlayersDialog

        return PlayersDialog(self._session, self._actions)

    @cached_property
    def _statistics(self) -> "StatisticsDialog":
        from web.records.statistics import StatisticsDialog

        return StatisticsDialog(self._session, self._dealer, self._coach, self._actions)

    @cached_property
    def _daily(self) -> "Daily":
        from web.records.daily import Daily

        message = self._screen.message
        return Daily(self._session, self._dealer, self._players, message, self._actions)

    @cached_property
    def _backup(self) -> "Backup":
        from web.records.backup import Backup

        return Backup(self._session, self._actions)
