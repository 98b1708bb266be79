"""Puzzles that turn on one tempting move: the player's own mistakes, and the solver's traps."""

import asyncio
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING

from fan.coach import facts
from fan.coach.facts import Lesson, is_lost
from fan.coach.free import can_be_taken_back, is_free
from fan.coach.kinds import kinds_in
from fan.coach.protocol import FindPuzzle, PuzzleAt
from fan.engine import rules
from fan.engine.moves import REDEAL, AnyMove, unnumbered
from fan.engine.position import Position
from fan.formats.codec import board_code, start_of
from fan.formats.links import Link
from fan.language import _
from fan.modes import commands
from fan.modes.exercise import Exercise
from fan.modes.host import SolverUnavailableError
from fan.modes.scene import Button, Message, Scene
from fan.modes.searches import Priority, unavailable
from fan.saves.mistakes import Mistake
from fan.text.course import comeback
from fan.text.hints import task_words
from fan.tree import Cursor, Node

if TYPE_CHECKING:
    from fan.modes.stack import ModeStack


class PuzzleSeries:
    """The player's mistakes that are due, and then rated puzzles, or else traps of one lesson."""

    def __init__(self, modes: "ModeStack", lesson: str = "") -> None:
        self._modes, self._variant = modes, modes.session.variant
        self.kind = next((kind for kind in kinds_in(self._variant) if kind == lesson), None)
        self._making: asyncio.Task[facts.Puzzle] | None = None
        self._ready: list[facts.Puzzle] = []

    def open_next(self) -> None:
        modes = self._modes
        if due := modes.course.learner.due(modes.session.clocks.today(), self.kind):
            modes.push(own_puzzle(modes, due[0], self))
        elif self.kind:
            modes.searches.wait_for(_("Making a puzzle…"), self._open_a_new_one)
        else:
            modes.course.open_puzzle()

    async def _open_a_new_one(self) -> None:
        if self._making:
            await asyncio.wait([self._making])
        if not self._ready:
            await self._make()
        position, trap = self._ready.pop()
        self._making = self._modes.searches.in_background(self._make)
        self._modes.push(Puzzle(self._modes, position, trap.move, self))
        if self.kind not in (None, trap.kind):
            self._modes.say(
                _("That mistake is rare in this game, so this puzzle is about another.")
            )

    async def _make(self) -> None:
        question = FindPuzzle(self._variant, self._modes.host.random_below(2**32), self.kind)
        self._ready.append(await self._modes.searches.ask(question))


def own_puzzle(
    modes: "ModeStack", mistake: Mistake, series: PuzzleSeries | None = None
) -> "Puzzle":
    return Puzzle(modes, start_of(modes.session.variant, mistake.board), mistake.move, series)


class Outcome(Enum):
    OPEN = auto()  # the choice is still to be made
    SOLVED = auto()
    MISSED = auto()
    UNDECIDED = auto()


class Puzzle(Exercise):
    """It is solved by a move of the trap's answer, or by any safe move that disarms the trap."""

    def __init__(
        self,
        modes: "ModeStack",
        start: Position,
        trap: AnyMove | None,
        series: PuzzleSeries | None = None,
    ) -> None:
        super().__init__(modes, Cursor(Node(start)))
        self.series, self._start, self._code = (
            series or PuzzleSeries(modes),
            start,
            board_code(start),
        )
        self._trap = None if not trap or rules.refusal(start, trap) else unnumbered(trap)
        self._is_own = bool(modes.session.shelf.mistakes_on(self._code))
        self._asked_at = self.node
        self._outcomes: dict[Node, Outcome] = {}
        self._flaw = ""  # why the position is no puzzle
        self._flagged: set[Node] = set()  # mistakes whose lesson has opened by itself

    def link(self) -> Link:
        played = self.node.moves or None
        return Link(self._start.variant, puzzle=self._code, trap=self._trap, played=played)

    def skip(self) -> None:
        self._note_recall(is_right=False)
        self.series.open_next()

    def hear_of_help(self) -> None:
        self._note_recall(is_right=False)

    def _note_recall(self, *, is_right: bool) -> None:
        today = self.modes.session.clocks.today()
        self.modes.course.learner.note_recall(self._code, today, is_right=is_right)

    def take_up(self, node: Node) -> None:
        """Goes to where a link left off. A mistake made there has had its lesson."""
        self._flagged.update(node.path)
        self.go_to(node)

    def go_to(self, node: Node) -> None:
        """The free moves that were made for the player are not theirs to take back."""
        is_at_start = not node.parent or node.moves == self._asked_at.moves
        super().go_to(self._asked_at if is_at_start else node)

    def try_again(self, node: Node) -> None:
        self._flagged.clear()
        self.go_to(node)

    def after_lesson(self, mistake: Node | None) -> Button:
        if mistake and self.has_played(mistake):
            return super().after_lesson(mistake)
        return Button(_("Next puzzle"), self.skip)

    # Judging

    def arrive(self) -> None:
        if self.node not in self._outcomes or self._outcomes[self.node] is Outcome.MISSED:
            self.run("judge", self._judge, Priority.AWAITED)

    async def _judge(self) -> None:
        try:
            if self._asked_at not in self._outcomes:
                await self._check_the_position()
                await self._skip_free_moves()
            for node in self.node.path[1:]:
                if node not in self._outcomes and not self._flaw:
                    self._outcomes[node] = await self._outcome_of(node)
        except SolverUnavailableError:
            self.modes.say(unavailable())
        if (mistake := self._mistake) and mistake not in self._flagged and self.modes.top is self:
            self._flagged.add(mistake)
            commands.explain(self.modes, mistake)
        self.modes.redraw()

    async def _check_the_position(self) -> None:
        """A link can name any position, and any trap."""
        root = self.node.root
        if is_lost(self._start, (await self.modes.analyst.outlook(root)).reach):
            self._flaw = _("This position cannot be won, so it is no puzzle.")
        elif not await self._trap_at(root):
            found = await self.modes.searches.ask(PuzzleAt(self._start))
            self._trap = found and found.trap.move
            self._flaw = "" if found else _("No move is proved to be a mistake.")
        if self._flaw:
            self.modes.course.learner.retire(self._code, self.modes.session.clocks.today())

    async def _skip_free_moves(self) -> None:
        """A mistake from a real game may lie among moves that take no thought, and only delay."""
        node, free = self.node.root, []
        while self._trap != REDEAL and not self._flaw:
            moves = (m for m in rules.legal_moves(node.position) if is_free(node.position, m))
            for move in moves:
                if await self._trap_at(node.after((move,))):
                    node = node.after((move,))
                    free.append(move)
                    break
            else:
                break
        self._asked_at = self.node.root.after(tuple(free)) if free else self.node.root
        self._outcomes |= dict.fromkeys(self._asked_at.path, Outcome.OPEN)
        if free and not self.node.parent:
            self.go_to(self._asked_at)
        elif free and self.node.moves[: len(free)] == tuple(free):  # where a link left off
            self.take_up(self._asked_at.along((move,) for move in self.node.moves[len(free) :]))

    async def _outcome_of(self, node: Node) -> Outcome:
        before, step = self._outcomes[node.before], await self.modes.analyst.step(node)
        if before is Outcome.MISSED or step.is_mistake:
            self._note_recall(is_right=False)
            return Outcome.MISSED
        if not step.is_decided:
            return Outcome.UNDECIDED
        if before is not Outcome.SOLVED and not await self._meets_the_trap(node):
            return Outcome.OPEN
        self._note_recall(is_right=True)
        return Outcome.SOLVED

    async def _meets_the_trap(self, node: Node) -> bool:
        """A safe move elsewhere only puts the choice off."""
        move, trap = unnumbered(node.move), await self._trap_at(node.before)
        if self._trap == REDEAL:  # what it rules out may well be a free move
            best = await self.modes.analyst.outlook(node.before)
            if move in best.line or (trap and move in trap.answer):
                return True
        elif trap and move in trap.answer and not is_free(node.before.position, move):
            return True
        if can_be_taken_back(node.before.position, move):
            return False
        return not await self._trap_at(node)

    def _trap_from(self, node: Node) -> Node | None:
        is_there = self._trap and not rules.refusal(node.position, self._trap)
        return node.after((self._trap,)) if self._trap and is_there else None

    async def _trap_at(self, node: Node) -> Lesson | None:
        sprung = self._trap_from(node)
        return await self.modes.analyst.lesson(sprung) if sprung else None

    @property
    def _mistake(self) -> Node | None:
        missed = (node for node in self.node.path if self._outcomes.get(node) is Outcome.MISSED)
        return next(missed, None)

    # The scene

    def scene(self) -> Scene:
        history = dict.fromkeys(("can_undo", "can_restart"), self.node is not self._asked_at)
        return self.board_scene("puzzle", _("Puzzle"), prompt=self._prompt(), **history)

    def _prompt(self) -> Message:
        modes, outcome = self.modes, self._outcomes.get(self.node)
        more, leave = self.more_button(), self.leave_button()
        onward = Button(_("Next"), self.series.open_next, "primary")
        if self._flaw:
            return Message(self._flaw, (onward, leave))
        if mistake := self._mistake:
            cost = _("That move costs you cards.") if self._start.redeals else _("That move loses.")
            retry = Button(_("Try again"), partial(self.try_again, mistake.before), "primary")
            return Message(cost, (retry, more))
        if outcome is Outcome.SOLVED:
            trap = partial(commands.explain, modes, self._trap_from(self._asked_at))
            own, today = modes.session.shelf.mistakes_on(self._code), modes.session.clocks.today()
            details = tuple(comeback(mistake, today) for mistake in own[:1])
            return Message(_("Right!"), (Button(_("The trap"), trap), onward, more), "", details)
        if outcome is Outcome.UNDECIDED:
            return Message(_("That move is undecided."), (Button(_("Try again"), self.undo), more))
        if outcome is None:
            text = _("Checking…")
        elif not self.node.leads_to(self._asked_at):
            text = _("Safe. The real choice is still to come.")
        elif self._is_own:
            text = _("You slipped here once. Find a better move.")
        else:
            text = task_words(self._start)
        return Message(text, (more, leave))
