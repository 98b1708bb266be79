"""Hint, the nudge and "Can I still win?": three sizes of answer to one search."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from fan.coach.facts import WON, Outlook, Plan, is_lost
from fan.coach.hints import plan
from fan.engine import rules
from fan.engine.errors import NotationError
from fan.engine.moves import AnyMove, Move
from fan.language import _
from fan.method import Advice, advise
from fan.modes import commands
from fan.modes.analysis import BUDGETS, recall_line
from fan.modes.mode import Mode
from fan.modes.scene import BRIEFLY, Act, Button, Message, marks_of
from fan.modes.searches import Job
from fan.saves.rounds import read_turn, write_turn
from fan.text import method as method_words
from fan.text.hints import reach_words, shortfall_words, tell_nudge, tell_plan, with_route
from fan.text.telling import Telling, joined, tell
from fan.text.words import whereabouts


class Hints:
    """About the node that a mode is at."""

    def __init__(self, mode: Mode) -> None:
        self._mode, self._modes = mode, mode.modes
        self._node, self._position = mode.node, mode.node.position
        self._shortfall: list[Telling] = []  # what this deal's earlier moves have cost

    def hint(self) -> None:
        self._look(self._hint, if_undecided=self._guess)

    def nudge(self) -> None:
        self._look(self._nudge)

    def can_win(self) -> None:
        self._look(self._say_reach, if_lost=self._say_lost)

    def if_there_is_a_line(self, then: Act) -> None:
        async def answer() -> None:
            then()

        self._look(answer)

    def _look(
        self,
        answer: Job,
        *,
        if_lost: Act | None = None,
        if_undecided: Callable[[list[Button]], object] | None = None,
    ) -> None:
        """Finds best play, with a search if need be, and answers."""

        def search(nodes: int) -> None:
            self._modes.searches.wait_for(_("Looking for a win…"), partial(respond, nodes))

        async def respond(nodes: int) -> None:
            found = await self._outlook(nodes)
            if found.reach is None:
                budgets = [budget for budget in BUDGETS if budget > self._node.searched]
                longer = [Button(_("Search longer"), partial(search, n)) for n in budgets[:1]]
                (if_undecided or self._say_undecided)(longer)
                return
            self._mode.note_help()
            if is_lost(self._position, found.reach):
                (if_lost or self._explain)()
            else:
                await answer()

        if rules.is_won(self._position):
            self._modes.say(_("This game is won."), seconds=BRIEFLY)
        else:
            search(BUDGETS[0])

    async def _outlook(self, nodes: int) -> Outlook:
        node, round_, analyst = self._node, self._mode.round, self._modes.analyst
        if round_ and round_.line:
            with suppress(NotationError):  # the game is worth more than a damaged line
                recall_line(node, read_turn(round_.line))
        found = await analyst.outlook(node, nodes)
        if round_ and node is round_.node:
            round_.is_lost = is_lost(self._position, found.reach)
        if self._position.redeals and found.reach is not None:
            most = (await analyst.outlook(node.dealt)).reach or 0
            if found.reach < most:
                self._shortfall = [tell(self._position, shortfall_words(most, found.reach))]
        return found

    async def _advice(self) -> Advice | None:
        """A win is saved with the game, so that a reload does not set off on another line."""
        node, round_ = self._node, self._mode.round
        advice = await self._modes.analyst.advice(node, self._mode.known)
        if round_ and node is round_.node and node.outlook and node.outlook.reach == WON:
            round_.line = write_turn((*node.moves, *node.outlook.line))
        return advice

    def _plan(self) -> Plan:
        assert self._node.outlook
        return plan(self._position, self._node.outlook.line)

    async def _hint(self) -> None:
        why = Button(_("Why?"), partial(commands.trace, self._modes))
        if advice := await self._advice():
            move, title = advice.move, method_words.name(advice.technique)
            told = method_words.tell_advice(self._position, advice)[0]
        else:
            planned, title = self._plan(), _("Found by search")
            move, told = planned.move, tell_plan(self._position, planned)[0]
        if isinstance(move, Move):
            self._suggest(move, told, why, title=title)
        elif self._shortfall:
            self._suggest(move, joined([*self._shortfall, told]), self._why_not())
        else:
            self._suggest(move, told)

    def _guess(self, longer: list[Button]) -> None:
        if advice := advise(self._position):
            sentence = _("Undecided so far. An unproved suggestion: {move}.")
            telling = tell(self._position, sentence, move=advice.move, arrows=[advice.move])
            self._suggest(advice.move, telling, *longer)
        else:
            self._say_undecided(longer)

    def _suggest(self, move: AnyMove, telling: Telling, *buttons: Button, title: str = "") -> None:
        self._mode.note_help(self._node, move)
        self._tell(with_route(telling, move), *buttons, hint=move, title=title)

    def _tell(
        self, telling: Telling, *buttons: Button, hint: AnyMove | None = None, title: str = ""
    ) -> None:
        spoken, marks = f"{title}: {telling.spoken}".removeprefix(": "), marks_of(telling, hint)
        self._modes.show(Message(telling.text, buttons, title, spoken=spoken, marks=marks))

    async def _nudge(self) -> None:
        advice = await self._advice()
        planned = self._plan()
        if advice:
            goal = advice.chain and advice.chain.goal
            planned = Plan(advice.move, aim=goal if goal and self._position.covers(goal) else None)
        telling = tell_nudge(self._position, planned)
        spoken = f"{telling.spoken} {whereabouts(self._position, list(telling.marks))}"
        self._tell(telling._replace(spoken=spoken), Button(_("Show the move"), self.hint))

    async def _say_reach(self) -> None:
        if not self._position.redeals:
            self._modes.say(_("Yes, this game can still be won."))
            return
        assert self._node.outlook
        reach = tell(self._position, reach_words(self._position, self._node.outlook.reach or 0))
        self._tell(joined([reach, *self._shortfall]), *[self._why_not()] * len(self._shortfall))

    def _say_lost(self) -> None:
        self._modes.say(_("No, this position cannot be won."), self._why_not())

    def _why_not(self) -> Button:
        return Button(_("Why?"), self._explain)

    def _explain(self) -> None:
        commands.explain(self._modes)

    def _say_undecided(self, longer: list[Button]) -> None:
        text = _("Undecided: the search has proved neither a win nor a loss.")
        self._modes.show(Message(text, tuple(longer), is_large=True))
