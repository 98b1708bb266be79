"""Hint, the nudge and "Can I still win?": three sizes of answer to one search."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from fan.coach.facts import WON, Line, Outlook, is_lost
from fan.coach.hints import guess, plan
from fan.coach.protocol import FindTrap
from fan.engine import rules
from fan.engine.errors import NotationError
from fan.engine.moves import AnyMove, Move
from fan.engine.piles import pile_of, target_pile
from fan.language import _
from fan.modes import commands
from fan.modes.analysis import BUDGETS, recall_line
from fan.modes.mode import Mode
from fan.modes.scene import BRIEFLY, Act, Button, Message, marks_of
from fan.saves.rounds import read_turn, write_turn
from fan.text.hints import reach_words, shortfall_words, tell_nudge, tell_plan
from fan.text.telling import Telling, joined, tell
from fan.text.words import pile_name, whereabouts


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
        self._look(lambda _found: then())

    def _look(
        self,
        answer: Callable[[Outlook], object],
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
                answer(found)

        if rules.is_won(self._position):
            self._modes.say(_("This game is won."), seconds=BRIEFLY)
        else:
            search(BUDGETS[0])

    async def _outlook(self, nodes: int) -> Outlook:
        """A win is saved with the game, so that a reload does not set off on another line."""
        node, round_, analyst = self._node, self._mode.round, self._modes.analyst
        if round_ and round_.line:
            with suppress(NotationError):  # the game is worth more than a damaged line
                recall_line(node, read_turn(round_.line))
        found = await analyst.outlook(node, nodes)
        if round_ and node is round_.node:
            round_.is_lost = is_lost(self._position, found.reach)
            if found.reach == WON:
                round_.line = write_turn((*node.moves, *found.line))
        if self._position.redeals and found.reach is not None:
            most = (await analyst.outlook(node.dealt)).reach or 0
            if found.reach < most:
                self._shortfall = [tell(self._position, shortfall_words(most, found.reach))]
        return found

    def _hint(self, found: Outlook) -> None:
        planned = plan(self._position, found.line)
        move, (first, *rest) = planned.move, tell_plan(self._position, planned)
        # The trap takes a search of its own, which the move itself does not wait for.
        why = partial(self._modes.searches.wait_for, _("Looking at the other moves…"))
        has_more = rest or (not planned.free and isinstance(move, Move))
        buttons = [Button(_("Why?"), partial(why, partial(self._why, found.line)))] * bool(has_more)
        if self._shortfall and not isinstance(move, Move):
            first, buttons = joined([*self._shortfall, first]), [self._why_not()]
        self._suggest(move, [self._with_route(first, move)], *buttons)

    async def _why(self, line: Line) -> None:
        planned = await self._modes.searches.ask(FindTrap(self._position, line))
        self._mode.note_help(self._node, *planned.route)
        sentence = _("This move is proved safe. Some of the others are too hard to judge quickly.")
        unsettled = tell(self._position, sentence, arrows=[planned.move])
        self._suggest(planned.move, tell_plan(self._position, planned)[1:] or [unsettled])

    def _guess(self, longer: list[Button]) -> None:
        if move := guess(self._position, {node.position for node in self._node.path}):
            sentence = _("Undecided so far. An unproved suggestion: {move}.")
            telling = tell(self._position, sentence, move=move, arrows=[move])
            self._suggest(move, [self._with_route(telling, move)], *longer)
        else:
            self._say_undecided(longer)

    def _suggest(self, move: AnyMove, tellings: Sequence[Telling], *buttons: Button) -> None:
        first, *rest = tellings
        self._mode.note_help(self._node, move)
        more = (Button(_("More"), partial(self._suggest, move, rest)),) if rest else buttons
        self._tell(first, *more, hint=move if first.arrows else None)  # else it warns of another

    def _tell(self, telling: Telling, *buttons: Button, hint: AnyMove | None = None) -> None:
        marks = marks_of(telling, hint)
        self._modes.show(Message(telling.text, buttons, spoken=telling.spoken, marks=marks))

    def _with_route(self, telling: Telling, move: AnyMove) -> Telling:
        """A screen reader is told the piles, since it cannot see the arrow."""
        if not isinstance(move, Move):
            return telling
        source, target = pile_of(self._position, move.card), target_pile(self._position, move)
        route = _("From {source} to {target}.")
        route = route.format(source=pile_name(source), target=pile_name(target))
        return telling._replace(spoken=f"{telling.spoken} {route}")

    def _nudge(self, found: Outlook) -> None:
        telling = tell_nudge(self._position, plan(self._position, found.line))
        spoken = f"{telling.spoken} {whereabouts(self._position, list(telling.marks))}"
        self._tell(telling._replace(spoken=spoken), Button(_("Show the move"), self.hint))

    def _say_reach(self, found: Outlook) -> None:
        if not self._position.redeals:
            self._modes.say(_("Yes, this game can still be won."))
            return
        reach = tell(self._position, reach_words(self._position, found.reach or 0))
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
