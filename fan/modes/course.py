"""Opens the steps of the course and the rated puzzles, and knows what comes next."""

import asyncio
from functools import partial
from typing import TYPE_CHECKING, Any

from fan.course.chapters import Stage, Step, Task, chapter_of, made_ahead, step_named
from fan.course.learner import Learner
from fan.course.questions import FindRated, FindTask
from fan.course.rating import next_technique
from fan.engine.errors import NotationError
from fan.engine.moves import Turn
from fan.engine.variant import Variant
from fan.formats.codec import check_code
from fan.language import _
from fan.method import Key
from fan.modes import commands
from fan.modes.scene import Button
from fan.modes.searches import Priority
from fan.saves.progress import Try
from fan.text.course import chapter_name

if TYPE_CHECKING:
    from fan.modes.stack import ModeStack

_Wanted = tuple[Variant, Key, Stage | None]  # without a stage, a puzzle


class Course:
    def __init__(self, modes: "ModeStack") -> None:
        self._modes, self._session = modes, modes.session
        self._ready: dict[_Wanted, Task] = {}
        self._making: dict[_Wanted, asyncio.Task[Any]] = {}
        self._left_off: dict[tuple[str, Variant, Task], Turn] = {}  # by player, in a whole deal

    @property
    def learner(self) -> Learner:
        return Learner(self._session.players, self._session.shelf)

    def open(self, name: str = "") -> None:
        """The step of that name, or else the next thing."""
        variant = self._session.variant
        step = step_named(variant, name) or self.learner.next_thing(self._session.clocks.today())
        if step:
            self._open_step(step)
        else:
            commands.puzzles(self._modes)

    def onward(self, step: Step) -> Button:
        """What to press once a step is done."""
        steps = chapter_of(self._session.variant, step)
        if rest := steps[steps.index(step) + 1 :]:
            return Button(_("Next"), partial(self._open_step, rest[0]), "primary")
        following = self.learner.next_step
        if not following:
            return Button(_("Puzzles"), partial(commands.puzzles, self._modes), "primary")
        label = _("Next: {chapter}").format(chapter=chapter_name(following.technique))
        return Button(label, partial(self._open_step, following), "primary")

    def _open_step(self, step: Step) -> None:
        from fan.modes.drill import Drill
        from fan.modes.sharing import follow_moves
        from fan.modes.tutorial import Tutorial

        modes, variant, key = self._modes, self._session.variant, step.technique
        modes.offers.withdraw("tutorial")
        if not key:
            modes.push(Tutorial(modes, variant, step.stage))
            return

        def show(task: Task) -> None:
            modes.push(drill := Drill(modes, variant, task, step))
            if step.stage == Stage.SHOW:
                drill.introduce()
            elif moves := self._left_off.pop((self._session.players.current, variant, task), ()):
                drill.take_up(follow_moves(drill.node, moves))

        async def find_and_show() -> None:
            show(await self._task((variant, key, Stage(step.stage))))
            stages = list(Stage)
            for stage in stages[stages.index(Stage(step.stage)) + 1 :][:1]:
                self._prepare((variant, key, stage))

        if task := made_ahead(variant, step):
            show(task)
        else:
            modes.searches.wait_for(_("Laying out a board for these rules…"), find_and_show)

    def note_left_off(self, player: str, variant: Variant, task: Task, moves: Turn) -> None:
        self._left_off[player, variant, task] = moves

    # Puzzles

    def open_puzzle(self) -> None:
        """One that was left open comes first, so that nobody can pick the easy ones."""
        waiting = (attempt for attempt in self.learner.tries if attempt.is_solved is None)
        if not any(self.reopen(attempt.board) for attempt in waiting):
            self._modes.searches.wait_for(_("Making a puzzle…"), self._open_a_new_puzzle)

    def reopen(self, board: str) -> bool:
        """An earlier puzzle, or one of the player's mistakes. False if it is damaged."""
        from fan.modes.drill import Drill
        from fan.modes.puzzle import own_puzzle

        modes, variant = self._modes, self._session.variant
        attempt, mistakes = self.learner.try_on(board), self._session.shelf.mistakes_on(board)
        try:
            if attempt and attempt.aim:
                modes.push(Drill(modes, variant, Task(check_code(variant, board), attempt.aim)))
            elif mistakes:
                modes.push(own_puzzle(modes, mistakes[-1]))
            else:
                return False
        except NotationError:
            return False
        return True

    async def _open_a_new_puzzle(self) -> None:
        learner, variant = self.learner, self._session.variant
        key = next_technique(variant, learner.tries)
        task = await self._task((variant, key, None))
        del self._ready[variant, key, None]
        learner.note_try(Try(task.code, task.aim, key))
        self.reopen(task.code)
        for is_solved in (True, False):
            tries = [
                t._replace(is_solved=is_solved) if t.board == task.code else t
                for t in learner.tries
            ]
            self._prepare((variant, next_technique(variant, tries), None))

    # Each board is made while the one before is being solved.

    def prepare_puzzle(self) -> None:
        learner = self.learner
        if all(attempt.is_solved is not None for attempt in learner.tries):
            self._prepare((learner.variant, next_technique(learner.variant, learner.tries), None))

    def _prepare(self, wanted: _Wanted) -> None:
        if wanted not in self._making or self._making[wanted].done():
            job = partial(self._make, wanted)
            self._making[wanted] = self._modes.searches.in_background(job, Priority.SHOWN)

    async def _task(self, wanted: _Wanted) -> Task:
        if making := self._making.get(wanted):
            await asyncio.wait([making])
        return await self._make(wanted)

    async def _make(self, wanted: _Wanted) -> Task:
        variant, key, stage = wanted
        if wanted not in self._ready:
            seed = self._modes.host.random_below(2**32)
            question = FindTask(variant, key, stage) if stage else FindRated(variant, key, seed)
            self._ready[wanted] = await self._modes.searches.ask(question)
        return self._ready[wanted]
