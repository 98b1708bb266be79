"""Boards that teach: the first lesson, and puzzles."""

from fan.session.session import Change, Session
from web.browser.actions import Actions
from web.coach import Coach
from web.table.screen import Screen


class Learning:
    def __init__(self, session: Session, screen: Screen, coach: Coach, actions: Actions) -> None:
        pass

    def update(self, change: Change) -> None:
        pass
