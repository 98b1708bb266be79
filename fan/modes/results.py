"""What is found out about games for the player's record, as idle work."""

import asyncio
from functools import partial
from typing import TYPE_CHECKING, Any

from fan.coach.facts import LOST
from fan.coach.protocol import Grade, Solve
from fan.formats.codec import board_code, start_of
from fan.modes.analysis import USUAL_NODES, given_away, judged_in, mistakes_in
from fan.modes.practice import offer_practice
from fan.saves.mistakes import Mistake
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
            self._searches.in_background(partial(self._look_back, *playing, playing[1].node))

    async def _look_back(self, shelf: Shelf, round_: Round, end: Node) -> None:
        await self._modes.analyst.review(end, USUAL_NODES)
        self.keep_review(shelf, round_, end)
        steps = (node.step for node in end.path)
        if any(step and step.is_mistake and step.left == LOST for step in steps):
            offer_practice(self._modes)

    def keep_review(self, shelf: Shelf, round_: Round, end: Node) -> None:
        """Of a round that may since have left the table, with its player."""
        steps = [step for _node, step in judged_in(end)]
        decisions = sum(step.mattered for step in steps) - given_away(end)
        found = decisions - sum(step.is_mistake for step in steps)
        with shelf.store.together():
            if record := shelf.record(round_.code):
                shelf.add_record(round_.code, record._replace(decisions=decisions, found=found))
            self.keep_mistakes(shelf, round_)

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
