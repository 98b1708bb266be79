"""What is found out about games for the player's record, as idle work."""

import asyncio
from functools import partial
from typing import TYPE_CHECKING, Any

from fan.coach.facts import LOST
from fan.coach.protocol import Grade, Solve
from fan.engine import rules
from fan.formats.codec import board_code, is_deal, start_of
from fan.modes.analysis import USUAL_NODES, mistakes_in
from fan.modes.practice import offer_practice
from fan.saves.mistakes import Mistake
from fan.saves.progress import Try
from fan.saves.shelf import Shelf
from fan.session.round import Round
from fan.tree import Node

if TYPE_CHECKING:
    from fan.modes.stack import ModeStack


class Results:
    def __init__(self, modes: "ModeStack") -> None:
        self._modes, self._session, self._searches = modes, modes.session, modes.searches
        self._playing: tuple[Shelf, Round] | None = None  # a game with moves not yet reviewed
        self._assessing: asyncio.Task[Any] | None = None

    def note_move(self) -> None:
        self._playing = shelf, round_ = self._session.shelf, self._session.round
        if not self._assessing:
            self._assessing = self._searches.in_background(partial(self.assess, shelf, round_.code))

    def note_left(self) -> None:
        self.note_over()
        # It may take minutes. The statistics ask again for any that they lack.
        if self._assessing:
            self._assessing.cancel()
            self._assessing = None

    def note_over(self) -> None:
        playing, self._playing = self._playing, None
        if playing:
            shelf, round_ = playing
            # Help that is asked for once the game is over takes nothing from the try.
            job = partial(self._look_back, shelf, round_, round_.node, is_unaided=not round_.help)
            self._searches.in_background(job)

    async def _look_back(self, shelf: Shelf, round_: Round, end: Node, *, is_unaided: bool) -> None:
        await self._modes.analyst.review(end, USUAL_NODES)
        self.keep_mistakes(shelf, round_)
        steps = (node.step for node in end.path)
        if any(step and step.is_mistake and step.left == LOST for step in steps):
            offer_practice(self._modes)
        if is_unaided and round_.counts and is_deal(round_.code):
            await self._rate(shelf, round_, end)

    async def _rate(self, shelf: Shelf, round_: Round, end: Node) -> None:
        """A first try is won, or has a proved mistake. One that was only left shows nothing."""
        from fan.course.learner import Learner
        from fan.course.questions import FirstToWin

        record, is_won = shelf.record(round_.code), rules.is_won(end.position)
        if not record or (record.won and not is_won):
            return
        is_solved = is_won and record.first_try
        if is_solved or mistakes_in(end.root):
            technique = await self._searches.ask(FirstToWin(end.root.position))
            attempt = Try(round_.code, None, technique or "", is_solved=is_solved)
            Learner(self._session.players, shelf).note_try(attempt)

    def keep_mistakes(self, shelf: Shelf, round_: Round) -> None:
        """They come back as puzzles."""
        if self._session.players.exists(shelf.player_id):
            shelf.add_mistakes(
                [
                    Mistake(board_code(node.before.position), lesson.move, str(lesson.kind))
                    for node in mistakes_in(round_.root)
                    if (lesson := node.step and node.step.lesson)
                ]
            )

    async def assess(self, shelf: Shelf, code: str) -> None:
        """Grades a deal, if it was ever winnable. One that was not is left out of the count."""
        record, ask = shelf.record(code), self._searches.ask
        if not record or record.is_uncounted:
            return
        if record.verdict and (record.grade or record.verdict != "won"):
            return
        start = start_of(shelf.variant, code)
        verdict = record.verdict or await ask(Solve(start))
        grade = await ask(Grade(start)) if verdict == "won" else ""
        if record := shelf.record(code):  # its player may have been removed meanwhile
            shelf.add_record(code, record._replace(verdict=verdict, grade=grade))
