"""The analysis board: a game judged move by move, its other tries, and any "what if?".

Moving a card starts a variation, and the solution is one more. The game itself is untouched until
the player chooses to play on from a node.
"""

from functools import partial
from typing import TYPE_CHECKING, Self

from fan.coach.facts import DealResult, Option, is_lost
from fan.coach.hints import plan
from fan.coach.protocol import FindReason, JudgeDeals, JudgeOptions
from fan.engine import rules
from fan.engine.moves import AnyMove, Turn, unnumbered
from fan.formats.codec import board_code
from fan.formats.links import Link
from fan.language import _
from fan.modes import commands, movelist
from fan.modes.addresses import linked_code
from fan.modes.analysis import REVIEW_NODES, given_away, is_decided, judged_in, known_outlook
from fan.modes.daily import link_to
from fan.modes.host import SolverUnavailableError
from fan.modes.mode import Mode
from fan.modes.scene import Button, Marks, Panel, Scene, marks_of
from fan.modes.searches import Job, Priority, unavailable
from fan.modes.sharing import figures_of, follow_moves, last_of
from fan.saves.records import Help
from fan.session.round import Round
from fan.text.hints import tell_plan
from fan.text.reasons import tell_opening
from fan.text.review import deal_words, remark_words, summary_words
from fan.text.telling import Telling, tell
from fan.tree import Cursor, Node

if TYPE_CHECKING:
    from fan.modes.stack import ModeStack


class Review(Mode):
    blames = False

    def __init__(
        self,
        modes: "ModeStack",
        game: Node,
        source: Link,
        *,
        round_: Round | None = None,
        under: Mode | None = None,
    ) -> None:
        """`game` is where the game ended. `under` is the mode that plays it, if one does."""
        super().__init__(modes, Cursor(game), round_)
        self._reviewed, self._source, self._under = game, source, under
        self._is_own = bool(under or round_)
        # The player's own go at this deal, which help with a friend's game of it helps too.
        self.own_go = round_
        if not self._is_own:
            self.own_go = modes.session.round_for(source.variant, linked_code(source))
        self._is_unopened = False  # a friend's moves are not shown before they are asked for
        self._is_steered = False  # until it is, it turns to the first mistake by itself
        self._summary = _("Going over the game…")
        self._deals: list[DealResult] = []
        self._options: dict[AnyMove, Option] | None = None  # while All moves is open
        self._is_solving = self._is_running = False
        self._advice: tuple[Node, Telling] | None = None  # the solution's next turn
        self._obstacle: Telling | None = None  # what stops a move just tried in a lost position
        self._watched: set[Node] = set()

    @classmethod
    def of(cls, under: Mode) -> Self:
        source = under.link()._replace(own=True)
        return cls(under.modes, under.node, source, round_=under.round, under=under)

    @classmethod
    def of_past(cls, modes: "ModeStack", round_: Round, moves: Turn | None = None) -> Self:
        """One of the player's games, which is not put on the table for it."""
        if (round_.variant, round_.code) == (modes.session.variant, modes.session.round.code):
            round_ = modes.session.round
        end = last_of(round_) if moves is None else follow_moves(round_.root, moves)
        link = link_to(round_)._replace(own=True)
        return cls(modes, end, link, round_=round_)

    @property
    def _game(self) -> Node:
        """Another tab may have played on."""
        now = self._under.node if self._under else self._reviewed
        return now if self._reviewed.leads_to(now) else self._reviewed

    def hear_of_help(self) -> None:
        if self.own_go and not self._is_own:
            self.own_go.note_help()
            self.modes.session.save_help(self.own_go)

    def enter(self) -> None:
        if self._is_own and self._game.root.children:
            self.note_help()
        self._start("report", self._report)

    def link(self) -> Link:
        """The game, and then the variation if the table is on one."""
        end, at = self.cursor.end, self.node.move_count
        line = None if end.leads_to(self._game) else end.moves
        is_at_end = at == (end if line else self._game).move_count
        moves = self._game.moves
        return self._source._replace(moves=moves, line=line, at=None if is_at_end else at)

    @property
    def _subject(self) -> Node | None:
        """The move that is spoken of: the one about to be made or, at a line's end, the last."""
        return self.cursor.next or (self.node if self.node.parent else None)

    # Moving

    def play(self, *moves: AnyMove) -> None:
        node = self.node.after(self.turn_of(*moves))
        self._is_solving = False
        self.note_help(self.node, moves[0])  # by its verdict
        self.go_to(node)
        self._start("obstacle", partial(self._find_obstacle, node))

    def invite_moves(self, lost: Node) -> None:
        self._options, self._is_solving = None, False
        self.go_to(lost)
        self._obstacle = tell(lost.position, _("Try any move, and I will show what stops it."))
        self.modes.redraw()

    def go_to(self, node: Node) -> None:
        self.show(node, self.cursor.end if node.leads_to(self.cursor.end) else node)

    def show(self, node: Node, end: Node) -> None:
        """Goes to `node`, on the line that runs through `end`."""
        is_first_sight = not (self._is_own or self._is_steered)
        self._is_unopened = is_first_sight and node is end.root is not end
        self._is_steered = True
        self._is_solving &= node is end
        self.cursor.node, self.cursor.end = node, self._game if end.leads_to(self._game) else end
        self.modes.message = self._obstacle = None
        self.stop("obstacle")
        self._judge()
        self.modes.update()

    def _select(self, node: Node) -> None:
        """Shows the position in which a node's move is made."""
        end = self.cursor.end if node.leads_to(self.cursor.end) else node
        while end.children and not end.leads_to(self._game):
            end = end.children[-1]
        self.show(node.before, end)

    def redo(self) -> None:
        self._is_running = False
        if self._is_solving and self._advice and not self._would_forfeit():
            self._watch_on()
        elif not self._is_solving:
            super().redo()

    def arrive(self) -> None:
        self._judge()
        self._advise()
        if self._options is not None:
            self._list_options()

    def _resume(self, node: Node, *, retry: bool = False) -> None:
        """Leaves the review, to play on from a node."""
        modes, round_ = self.modes, self.round
        if under := self._under:
            modes.close_to(under, node if retry else None)
            if not retry:
                under.go_to(node)
        elif round_:
            modes.dealer.open(round_.variant, round_.code)
            reached = modes.game.round.root.along(node.turns)
            (modes.game.try_again if retry else modes.game.go_to)(reached)
        else:  # a friend's moves are no part of the player's record
            modes.dealer.open(node.position.variant, board_code(node.position))

    def _play_the_deal(self) -> None:
        """A friend's deal from its start, to compare with their game at the end."""
        modes, link = self.modes, self._source._replace(moves=self._game.moves, cards=None)

        def challenge() -> None:
            modes.session.round.rival = str(link)
            modes.session.save()

        if link.day:
            modes.daily.open(link.variant, link.day, link.grade, challenge)
        elif link.code:
            modes.dealer.open(link.variant, link.code, then=challenge)

    def after_lesson(self, mistake: Node | None) -> Button:
        if mistake and mistake.is_played and self._is_own:
            return Button(_("Try again"), partial(self._resume, mistake.before, retry=True))
        return Button(_("Back to the review"), self.modes.close)

    # Judging

    def _start(self, name: str, job: Job) -> None:
        async def run() -> None:
            try:
                await job()
            except SolverUnavailableError:
                self._summary, self._is_solving = unavailable(), False
            self.modes.redraw()

        self.run(name, run, Priority.SHOWN if name == "report" else Priority.AWAITED)

    def _judge(self) -> None:
        """Judges the moves of the table's line that the report leaves out."""

        def is_left_out(node: Node) -> bool:
            return not node.is_played or self._reviewed.leads_to(node.before)

        async def judge() -> None:
            for node in unjudged:
                await self.modes.analyst.step(node)

        line = self._subject.path[1:] if self._subject else []
        if unjudged := [node for node in line if not node.step and is_left_out(node)]:
            self._start("verdict", judge)

    async def _find_obstacle(self, node: Node) -> None:
        """A move that loses a game keeps its secret until it is asked for."""
        if is_lost(node.before.position, (await self.modes.analyst.outlook(node.before)).reach):
            reason = await self.modes.searches.ask(FindReason(node.position, node.move))
            self._obstacle = tell_opening(node.position, reason)

    async def _report(self) -> None:
        modes, game, start = self.modes, self._game, self._game.root.position
        shelf = modes.session.shelf_for(start.variant)
        if start.variant.redeals:
            self._deals = await modes.searches.ask(JudgeDeals(start, tuple(game.turns)))
        for nodes in REVIEW_NODES:
            await modes.analyst.review(game, nodes, self._follow_report)
            self._summary = self._sum_up()
            if self.round:
                modes.results.keep_mistakes(shelf, self.round)
            if is_decided(game) or nodes == REVIEW_NODES[-1]:
                break
            self._summary += " " + _("Still checking some hard moves…")
            modes.redraw()
        self._steer_to([node for node, step in judged_in(game) if step.is_mistake])
        if rules.is_won(game.position):
            self._steer_to([node for node, step in judged_in(game) if step.mattered])

    def _follow_report(self) -> None:
        self._steer_to([node for node, step in judged_in(self._game) if step.is_mistake])
        self.modes.redraw()

    def _steer_to(self, nodes: list[Node]) -> None:
        if nodes and not self._is_steered:
            self._select(nodes[0])

    def _sum_up(self) -> str:
        game, first = self._game, self._game.path[1:2]
        if first and first[0].step and is_lost(game.root.position, first[0].step.most):
            return _("This deal was never winnable.")
        steps = [step for _node, step in judged_in(game)]
        if not steps:
            return _("Move any card to see what it does.")
        if self._is_own:
            return summary_words(steps, given_away(game))
        return _("A shared game: {figures}").format(figures=figures_of(game, self._source))

    # All moves

    def _toggle_options(self) -> None:
        self._is_steered, self._is_solving = True, False
        if self._options is None:
            self._list_options()
        else:
            self._options = None
            self.stop("options")
        self.modes.show(None)

    def _list_options(self) -> None:
        options: dict[AnyMove, Option] = {}
        node, self._options = self.node, options

        def add(found: list[Option]) -> None:
            options.update({option.move: option for option in found})
            self.note_help(node, *movelist.revealed(found))
            self.modes.redraw()

        async def ask() -> None:
            add(await self.modes.searches.ask(JudgeOptions(node.position), add))

        self._start("options", ask)

    def _choose(self, option: Option) -> None:
        made = (child for child in self.node.children if unnumbered(child.move) == option.move)
        node = next(made, None) or self.node.after(self.turn_of(option.move))
        node.step = node.step or option.step
        self._select(node)

    # The solution

    def _show_solution(self) -> None:
        self._is_steered = self._is_solving = self._is_running = True
        self._options, self.cursor.end = None, self.node
        self._advise()
        self.modes.show(None)

    def _toggle_running(self) -> None:
        self._is_running = not self._is_running
        self.modes.show(None)

    def _advise(self) -> None:
        node, self._advice = self.node, None

        def point() -> None:
            found = known_outlook(node)
            if not found or rules.is_won(node.position) or is_lost(node.position, found.reach):
                self._is_solving = False
            elif self._is_solving and node is self.node:
                planned = plan(node.position, found.line)
                following = node.after(self.turn_of(planned.move))
                self._advice = following, tell_plan(node.position, planned)[0]
                self.note_help(node, planned.move)

        async def search() -> None:
            await self.modes.analyst.outlook(node)
            point()

        if self._is_solving:
            point() if known_outlook(node) else self._start("solution", search)

    def _would_forfeit(self) -> bool:
        """Whether watching one more move would cost a win that can still be had."""
        round_, session = self.own_go, self.modes.session
        if not self._advice or not round_ or not round_.counts:
            return False
        record = session.shelf_for(round_.variant).record(round_.code)
        if round_.help is Help.WATCHED or (record and record.won):
            return False
        following = self._advice[0]
        return following not in self._watched and round_.is_given_away_at(following)

    def _watch_on(self) -> None:
        assert self._advice
        node = self._advice[0]
        if self.own_go and node not in self._watched:
            self._watched.add(node)
            self.own_go.note_watched(node)
            self.note_help()
        self.cursor.node = self.cursor.end = node
        self.modes.update()

    # The scene

    def scene(self) -> Scene:
        node, is_warning = self.node, self._is_solving and self._would_forfeit()
        can_step = (
            bool(self._advice) and not is_warning
            if self._is_solving
            else node is not self.cursor.end
        )
        if self._is_solving:
            telling, marks, buttons = self._solution_parts(is_warning)
        else:
            telling, marks, buttons = self._move_parts()
        moves = movelist.moves(self.cursor, self._game, self._select, self.go_to)
        if self._is_unopened and not self._is_solving and self._options is None:
            invitation = _("Play this deal first and compare, or step through your friend’s game.")
            telling, marks, moves = tell(node.position, invitation), Marks(), ()
        deal = node.position.deal_count - node.root.position.deal_count
        panel = Panel(
            _("Solution") if self._is_solving else self._summary,
            (telling.text,),
            buttons,
            spoken=telling.spoken,
            details=tuple(deal_words(node.position.deal_count, d) for d in self._deals[deal:][:1]),
            steps=(
                Button(
                    _("Previous move"), self.undo, icon="chevron-left", is_usable=node.depth > 0
                ),
                Button(_("Next move"), self.redo, icon="chevron-right", is_usable=can_step),
            ),
            moves=moves,
            choices=movelist.options(self.cursor, self._options or {}, self._choose),
        )
        is_playing = self._is_solving and self._is_running and can_step
        return self.board_scene(
            "review",
            _("Review"),
            marks=marks,
            panel=panel,
            can_redo=can_step,
            on_beat=self._watch_on if is_playing else None,
        )

    def _solution_parts(self, is_warning: bool) -> tuple[Telling, Marks, tuple[Button, ...]]:
        position = self.node.position
        following, telling = self._advice or (None, tell(position, _("Looking for a win…")))
        marks = marks_of(telling, following.move if following else None)
        pause = Button(_("Pause") if self._is_running else _("Play"), self._toggle_running)
        take_over = Button(_("Take over"), partial(self._resume, self.node), "primary")
        if not is_warning:
            return telling, marks, (pause, take_over)
        # Only a button that was not there before leads past this, so no stray tap does.
        warning = _("Take over now to win this deal. If you watch on, a win will not count.")
        buttons = (
            Button(pause.label, None, is_usable=False),
            Button(_("Watch on"), self._watch_on),
        )
        return tell(position, warning), marks, (*buttons, take_over)

    def _move_parts(self) -> tuple[Telling, Marks, tuple[Button, ...]]:
        """A mistake's answer stays hidden until it is asked for."""
        node, subject, is_own = self.node, self._subject, self._is_own
        step = subject.step if subject else None
        is_mistake = bool(step and step.is_mistake)
        is_over = bool(subject and step and is_lost(subject.position, step.left))
        marks = movelist.marks(self.cursor, self._options)
        telling = self._remark(subject) if subject else tell(node.position, "")
        if self._obstacle and self._options is None:
            telling, marks, subject = self._obstacle, marks_of(self._obstacle), node
            is_mistake, is_over = False, True
        explain = partial(commands.explain, self.modes, subject)
        if is_mistake or is_over:
            first = Button(_("Why?"), explain, "primary" if is_mistake else "")
        else:
            solve = partial(commands.solution, self.modes, self._show_solution)
            first = Button(_("Solution"), solve, is_usable=not rules.is_won(node.position))
        options = Button(_("All moves"), self._toggle_options, is_chosen=self._options is not None)
        if not is_own and (node is self._game or not node.parent):
            last = Button(_("Play this deal"), self._play_the_deal, "" if is_mistake else "primary")
        elif is_own and subject and is_mistake and subject.is_played:
            last = Button(_("Try again"), partial(self._resume, subject.before, retry=True))
        else:
            is_open = is_own or not rules.is_won(node.position)
            last = Button(_("Play from here"), partial(self._resume, node), is_usable=is_open)
        return telling, marks, (first, options, last)

    def _remark(self, node: Node) -> Telling:
        step, position = node.step, node.before.position
        if not step:
            remark = _("Checking…")
        elif step.is_mistake or not step.mattered or not node.is_played:
            remark = remark_words(position, step)
        elif not self._is_own:
            remark = _("A real decision, and the move is right.")
        elif node.was_shown:
            remark = _("A real decision, and the coach showed you the move.")
        else:
            remark = _("A real decision, and you got it right.")
        text, spoken = movelist.headlines(node, self._game)
        return Telling(f"{text} {remark}", f"{spoken} {remark}", position)
