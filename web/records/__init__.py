"""What a player keeps: their name, settings, statistics, daily calendar and backups."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from fan.modes.stack import ModeStack
from web.browser import language
from web.browser.actions import Actions
from web.browser.dom import by_id, listen
from web.dialogs import Dialogs
from web.records.heading import Heading
from web.records.installing import InstallOffer
from web.records.notices import Notices
from web.records.settings import SettingsDialog

if TYPE_CHECKING:
    from web.records.backup import BackupSection
    from web.records.calendar import Calendar
    from web.records.name import NameQuestion
    from web.records.players import PlayersDialog
    from web.records.statistics import StatisticsDialog


class Records:
    def __init__(self, modes: ModeStack, dialogs: Dialogs, actions: Actions) -> None:
        self._modes, self._session, self._actions = modes, modes.session, actions
        self._shown: object = None
        self._heading = Heading(modes.session)
        self._settings = SettingsDialog(modes.session)
        self._install = InstallOffer(modes, partial(actions.run, "export"))
        Notices(modes.session.store, partial(actions.run, "export"))
        dialogs.add("settings", self._open_settings)
        dialogs.add("players", lambda: self._players.fill())
        dialogs.add("name", lambda: self._name.fill())
        dialogs.add("statistics", lambda: self._statistics.open())
        dialogs.add("calendar", lambda: self._calendar.fill())
        actions.add(
            {
                "calendar": modes.daily.open_calendar,
                "export": lambda: self._backup.export(),
                "send-backup": lambda: self._backup.send(),
                "import": lambda: by_id("backup-file").click(),
            }
        )
        listen(by_id("backup-file"), "change", lambda _: self._backup.import_chosen())

    def _open_settings(self) -> None:
        self._settings.fill()
        self._backup.open()

    def update(self) -> None:
        session, dialog = self._session, self._modes.dialog
        shown = (session.round, session.round.is_won, session.settings, session.changes, dialog)
        if shown != self._shown:
            self._shown = shown
            self._install.update()
            self._heading.show()
            if dialog and dialog.name == "settings":
                self._settings.fill()
            language.follow(session.settings.language)

    # The dialogs are a good part of the page's code, and are loaded when first wanted.

    @cached_property
    def _players(self) -> "PlayersDialog":
        from web.records.players import PlayersDialog

        return PlayersDialog(self._modes, self._actions)

    @cached_property
    def _name(self) -> "NameQuestion":
        from web.records.name import NameQuestion

        return NameQuestion(self._modes, self._actions)

    @cached_property
    def _statistics(self) -> "StatisticsDialog":
        from web.records.statistics import StatisticsDialog

        return StatisticsDialog(self._modes, self._actions)

    @cached_property
    def _calendar(self) -> "Calendar":
        from web.records.calendar import Calendar

        return Calendar(self._modes, self._actions)

    @cached_property
    def _backup(self) -> "BackupSection":
        from web.records.backup import BackupSection

        return BackupSection(self._modes)
