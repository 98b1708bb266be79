"""What is found out about games for the player's record, as idle work."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from fan.coach.facts import LOST
from fan.coach.protocol import Grade, JudgeGame, Solve
from fan.coach.report import REVIEW_NODES, Judged, Report
from fan.formats.codec import start_of
from fan.saves.shelf import Shelf
from fan.session.round import Round
from fan.session.session import Change, Event, Session
from web.coach.searches import USUAL_NODES, Searches


class Reports:
    def __init__(self, session: Session, searches: Searches, on_loss: Callable[[], object]) -> None:
        """`on_loss` is called when a game that was given up turns out to have been lost."""
        self._session, self._searches, self._on_loss = session, searches, on_loss
        self._playing: tuple[Shelf, Round] | None = None  # a game with moves not yet reviewed
        self._assessing: asyncio.Task[Any] | None = None
        self._latest: tuple[JudgeGame, Report] | None = None

    def update(self, change: Change) -> None:
        round_ = self._session.round
        if change.event is Event.OPENED:
            self.game_over()
            # It may take minutes. The statistics ask again for any that they lack.
            if self._assessing:
                self._assessing.cancel()
                self._assessing = None
        elif change.event is Event.PLAYED and not round_.is_exercise:
            if not self._playing or self._playing[1] is not round_:
                self._playing = (self._session.shelf, round_)
            if not self._assessing:
                job = partial(self.assess, self._playing[0], round_.code)
                self._assessing = self._searches.in_background(job)
            if round_.is_won:
                self.game_over()

    def game_over(self) -> None:
        playing, self._playing = self._playing, None
        if playing:
            self._searches.in_background(partial(self._look_back, *playing))

    async def _look_back(self, shelf: Shelf, round_: Round) -> None:
        report = await self._report(shelf, round_, USUAL_NODES)
        played = (move.step for move in report.moves if not move.detour)
        if any(step.is_mistake and step.left == LOST for step in played):
            self._on_loss()

    async def report(
        self, nodes: int = REVIEW_NODES[0], on_part: Callable[[Judged], object] | None = None
    ) -> Report:
        """On the game on the table."""
        return await self._report(self._session.shelf, self._session.round, nodes, on_part)

    async def _report(
        self,
        shelf: Shelf,
        round_: Round,
        nodes: int,
        on_part: Callable[[Judged], object] | None = None,
    ) -> Report:
        game = round_.game
        tries = (*round_.abandoned, game.turns + game.undone)
        question = JudgeGame(game.start, tuple(game.turns), tuple(map(tuple, tries)), nodes)
        if not self._latest or not _covers(self._latest[0], question):
            self._latest = (question, await self._searches.ask(question, on_part))
        report, mistakes = self._latest[1], []
        for move in report.moves:
            if lesson := move.step.lesson:
                position = move.position_in(game.start, question.turns)
                mistakes.append((position, lesson.move, str(lesson.kind)))
        decisions = sum(step.mattered for step in report.steps) - report.given_away(round_.shown)
        self._session.note_review(shelf, round_, decisions, decisions - len(mistakes), mistakes)
        return report

    async def assess(self, shelf: Shelf, code: str) -> None:
        """Grades a deal, if it was ever winnable. One that was not is left out of the count."""
        record = shelf.record(code)
        if not record or (record.verdict and (record.grade or record.verdict != "won")):
            return
        start = start_of(shelf.variant, code)
        verdict = record.verdict or await self._searches.ask(Solve(start))
        grade = await self._searches.ask(Grade(start)) if verdict == "won" else ""
        if record := shelf.record(code):  # its player may have been removed meanwhile
            shelf.add_record(code, record._replace(verdict=verdict, grade=grade))


def _covers(asked: JudgeGame, wanted: JudgeGame) -> bool:
    return asked.nodes >= wanted.nodes and asked._replace(nodes=wanted.nodes) == wanted
