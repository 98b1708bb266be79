"""What a player keeps: their name, settings, statistics, daily calendar and backups."""

from fan.session.session import Change, Session
from web.browser.actions import Actions
from web.coach import Coach
from web.flow.dealer import Dealer
from web.records.backup import Backup
from web.records.daily import Daily
from web.records.players import PlayersDialog
from web.records.settings import SettingsDialog
from web.records.statistics import StatisticsDialog
from web.table.screen import Screen


class Records:
    def __init__(
        self, session: Session, screen: Screen, coach: Coach, dealer: Dealer, actions: Actions
    ) -> None:
        self._settings = SettingsDialog(session, actions)
        Backup(session, actions)
        Daily(session, dealer, PlayersDialog(session, actions), screen.message, actions)
        StatisticsDialog(session, dealer, coach.searches, coach.assessor, actions)

    def update(self, change: Change) -> None:
        self._settings.update()
