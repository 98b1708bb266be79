"""The first lesson: leads the player through its boards."""

from fan.session.session import Session
from fan.text import tutorial
from web.browser.actions import Actions
from web.learn.prompter import Prompter


class Tutorial:
    def __init__(self, session: Session, prompter: Prompter, actions: Actions) -> None:
        self._session, self._prompter = session, prompter
        self._boards: list[tutorial.Board] = []
        self._at = 0
        actions.add({"next-board": lambda: self._open(self._at + 1)})

    def start(self, *, basics: bool, novelty: bool) -> None:
        """In a game with nothing new to show, it is always the basics."""
        self._session.leave_exercise()
        own = tutorial.novelty(self._session.variant) if novelty else None
        self._boards = tutorial.basics() if basics or not own else []
        self._boards += [own] if own else []
        self._open(0)

    def _open(self, index: int) -> None:
        self._at = index
        self._prompter.open(self._boards[index].start, self._follow)

    def _follow(self) -> None:
        round_, total = self._session.round, len(self._boards)
        telling, button = tutorial.prompt(self._boards[self._at], round_.game)
        if not round_.is_won:
            stage = "step"
        elif self._at + 1 < total:
            stage = "board-done"
        else:
            stage = "basics-done" if total > 1 else "game-done"
        count = f"{self._at + 1}/{total}" if total > 1 else ""
        self._prompter.say(stage, telling, count=count, button=button)
