"""Puzzles: first the player's own mistakes, then as many as the solver can make."""

from fan.coach.facts import Kind, Lesson
from fan.coach.free import why_free
from fan.coach.kinds import kinds_in
from fan.coach.protocol import JudgeMove, PuzzleAt
from fan.engine import rules
from fan.engine.moves import AnyMove, unnumbered
from fan.engine.position import Position
from fan.formats.codec import board_code, start_of
from fan.formats.links import Link
from fan.language import _, ngettext
from fan.saves.mistakes import Mistake
from fan.session.session import Session
from fan.text.lessons import title
from fan.text.telling import move_label, tell
from web.browser.actions import Actions
from web.browser.dom import by_id, make
from web.coach import Coach
from web.flow.address import copy, whole_address
from web.learn.prompter import Prompter
from web.learn.supply import Supply
from web.table.notes import Note


class Puzzles:
    def __init__(
        self, session: Session, message: Note, coach: Coach, prompter: Prompter, actions: Actions
    ) -> None:
        self._session, self._message, self._prompter = session, message, prompter
        self._coach, self._searches = coach, coach.searches
        self._supply = Supply(coach.searches)
        self._kind: Kind | None = None
        self._seen: set[str] = set()  # so that Next moves on from an unsolved one
        # Of the puzzle on the table:
        self._tempting: AnyMove | None = None  # a link does not carry it
        self._is_own = self._is_solved = False
        self._safe_turns = 0  # played, and judged to be neither the answer nor a mistake
        self._is_missed = False  # the turn after those was wrong
        actions.add(
            {
                "next-puzzle": self._next,
                "puzzle-menu": self._open_menu,
                "puzzle-retry": self._retry,
                "puzzle-trap": lambda: self._searches.wait_for(_("Checking…"), self._show_trap),
                "copy-puzzle": self._copy,
            }
        )

    def start(self, lesson: str) -> None:
        """With a lesson's name, only puzzles of that lesson."""
        kinds = kinds_in(self._session.variant)
        self._kind = next((kind for kind in kinds if kind == lesson), None)
        self._next()

    def open_shared(self, code: str) -> None:
        self._kind = None
        self._open(start_of(self._session.variant, code), None)

    def _next(self) -> None:
        variant = self._session.variant
        self._seen.add(board_code(self._session.position))  # it would look as if nothing had opened
        for mistake in reversed(self._unsolved()):
            if mistake.board not in self._seen and self._kind in (None, mistake.lesson):
                self._seen.add(mistake.board)
                self._open(start_of(variant, mistake.board), mistake.move, is_own=True)
                return

        async def take_one() -> None:
            position, trap = await self._supply.take(variant, self._kind)
            self._open(position, trap.move)
            if self._kind not in (None, trap.kind):
                sentence = _("That mistake is rare in this game, so this puzzle is about another.")
                self._message.say(sentence)

        self._searches.wait_for(_("Making a puzzle…"), take_one)

    def _unsolved(self) -> list[Mistake]:
        return [mistake for mistake in self._session.shelf.mistakes() if not mistake.is_solved]

    def _open(self, position: Position, tempting: AnyMove | None, *, is_own: bool = False) -> None:
        self._tempting, self._is_own, self._is_solved = tempting, is_own, False
        self._prompter.open(position, self._follow)

    def _follow(self) -> None:
        played = len(self._session.round.game.turns)
        if played <= self._safe_turns:
            self._safe_turns, self._is_missed = played, False
        if self._is_solved:
            self._say("solved", _("Right!"))
        elif self._is_missed:
            self._say("missed", self._cost())
        elif played > self._safe_turns:
            self._searches.wait_for(_("Checking…"), self._judge)
        elif self._is_own:
            self._say("asked", _("You slipped here once. Find a better move."))
        elif self._start.redeals:
            self._say("asked", _("Find the move that lets the most cards go home."))
        else:
            self._say("asked", _("Find the move that keeps the win."))

    async def _judge(self) -> None:
        game, ask = self._session.round.game, self._searches.ask
        if not self._tempting:
            if not (puzzle := await ask(PuzzleAt(self._start))):
                self._say("asked", _("No move is proved to be a mistake."))
                return
            self._tempting = puzzle.trap.move
        for index in range(self._safe_turns, len(game.turns)):
            position, move = game.positions[index], game.turns[index][0]
            is_right, lesson = await ask(JudgeMove(position, move))
            if is_right is None:
                self._say("missed", _("That move is undecided."))
                return
            if lesson:
                self._is_missed = True
                self._say("missed", self._cost())
                self._coach.lessons.teach(
                    position, lesson, self._cost(), _("Try again"), self._retry
                )
                return
            if await self._meets_the_trap(position, move, game.positions[index + 1]):
                self._solved()
                return
            self._safe_turns += 1
        self._say("asked", _("Safe. The real choice is still to come."))

    async def _meets_the_trap(self, position: Position, move: AnyMove, after: Position) -> bool:
        """A safe move elsewhere only puts the choice off."""
        if not await self._trap_in(after):
            return True
        trap = None if why_free(position, move) else await self._trap_in(position)
        return trap is not None and unnumbered(move) in trap.answer

    async def _trap_in(self, position: Position) -> Lesson | None:
        if not self._tempting or rules.refusal(position, self._tempting):
            return None
        return (await self._searches.ask(JudgeMove(position, self._tempting))).lesson

    def _solved(self) -> None:
        self._is_solved = True
        self._session.shelf.note_solved(board_code(self._start))
        self._follow()

    def _cost(self) -> str:
        return _("That move costs you cards.") if self._start.redeals else _("That move loses.")

    def _retry(self) -> None:
        self._session.go_to(self._safe_turns)

    async def _show_trap(self) -> None:
        if lesson := await self._trap_in(self._start):
            headline = _("The trap was {move}.").format(move=move_label(lesson.move))
            self._coach.lessons.teach(self._start, lesson, headline, _("Next puzzle"), self._next)

    def _open_menu(self) -> None:
        own = [mistake.lesson for mistake in self._unsolved()]

        def button(kind: Kind | None) -> object:
            label = make("span", title(kind) if kind else _("Any lesson"))
            if count := own.count(kind) if kind else len(own):
                mine = ngettext("{count} from your games", "{count} from your games", count)
                label.append(make("small", mine.format(count=count)))
            current = "true" if kind is self._kind else None
            return make(
                "button",
                label,
                data_action="puzzles",
                data_value=str(kind or ""),
                aria_current=current,
            )

        by_id("puzzle-kinds").replaceChildren(*map(button, [None, *kinds_in(self._start.variant)]))
        by_id("puzzle-menu").showModal()

    def _copy(self) -> None:
        link = Link(self._start.variant, puzzle=board_code(self._start))
        copy(whole_address(link), self._message, _("Copied a link to this puzzle."))

    @property
    def _start(self) -> Position:
        return self._session.round.game.start

    def _say(self, stage: str, sentence: str) -> None:
        self._prompter.say(stage, tell(self._session.position, sentence))
