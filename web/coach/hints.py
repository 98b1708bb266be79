"""Hint, the nudge and "Can I still win?": three sizes of answer to one search."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from fan.coach.facts import Line, Outlook, is_lost
from fan.coach.hints import guess, plan
from fan.coach.protocol import FindTrap
from fan.engine.moves import AnyMove, Move
from fan.engine.piles import pile_of, target_pile
from fan.language import _
from fan.session.session import Session
from fan.text.hints import reach_words, tell_nudge, tell_plan
from fan.text.telling import Telling, tell
from fan.text.words import pile_name, whereabouts
from web.coach.outlooks import Outlooks, dealt_at
from web.coach.searches import USUAL_NODES, Job, Searches
from web.coach.teller import Teller
from web.input.hand import Hand
from web.table.notes import BRIEFLY, Choices, Note


class Hints:
    def __init__(
        self,
        session: Session,
        message: Note,
        hand: Hand,
        searches: Searches,
        outlooks: Outlooks,
        teller: Teller,
        explain_loss: Job,
    ) -> None:
        self._session, self._message, self._hand = session, message, hand
        self._searches, self._outlooks = searches, outlooks
        self._teller, self._explain_loss = teller, explain_loss

    def hint(self) -> None:
        self.look(self._hint, if_undecided=self._guess)

    def nudge(self) -> None:
        self.look(self._nudge)

    def can_win(self) -> None:
        self.look(self._say_reach, if_lost=self._say_lost)

    def look(
        self,
        answer: Callable[[Outlook], Awaitable[object]],
        *,
        if_lost: Job | None = None,
        if_undecided: Callable[[Choices], object] | None = None,
    ) -> None:
        """Finds best play from the position on the table, with a search if need be, and answers."""

        def search(nodes: int) -> None:
            self._searches.wait_for(_("Looking for a win…"), partial(respond, nodes))

        async def respond(nodes: int) -> None:
            found = await self._outlooks.now(nodes)
            if found.reach is None:
                (if_undecided or self._say_undecided)(self._outlooks.longer(search))
                return
            self._session.note_help()
            if is_lost(self._session.position, found.reach):
                await (if_lost or self._explain_loss)()
            else:
                await answer(found)

        if self._session.round.is_won:
            self._message.say(_("This game is won."), seconds=BRIEFLY)
        else:
            search(USUAL_NODES)

    async def _hint(self, found: Outlook) -> None:
        position = self._session.position
        planned = plan(position, found.line)
        self._session.note_shown()
        first, *rest = tell_plan(position, planned)
        # The trap takes a search of its own, which the move itself does not wait for.
        has_more = rest or (not planned.free and isinstance(planned.move, Move))
        why = partial(self._searches.wait_for, _("Looking at the other moves…"))
        more = {_("Why?"): partial(why, partial(self._why, found.line))} if has_more else {}
        self._suggest(planned.move, [self._with_route(first, planned.move)], more)

    async def _why(self, line: Line) -> None:
        position = self._session.position
        planned = await self._searches.ask(FindTrap(position, line))
        sentence = _("It starts a win that I found. I see no trap here: other moves may win too.")
        no_trap = tell(position, sentence, arrows=[planned.move])
        self._suggest(planned.move, tell_plan(position, planned)[1:] or [no_trap])

    def _guess(self, longer: Choices) -> None:
        if move := guess(self._session.round.game):
            self._session.note_help()
            sentence = _("Undecided so far. An unproved suggestion: {move}.")
            telling = tell(self._session.position, sentence, move=move, arrows=[move])
            self._suggest(move, [self._with_route(telling, move)], longer)
        else:
            self._say_undecided(longer)

    def _suggest(
        self, move: AnyMove, tellings: Sequence[Telling], choices: Choices | None = None
    ) -> None:
        first, *rest = tellings
        more = {_("More"): partial(self._suggest, move, rest)} if rest else choices
        self._teller.say([first], more, on_close=self._withdraw)
        if first.arrows:  # else it warns of another move
            self._teller.recommend(move)
        self._hand.suggestion = move

    def _withdraw(self) -> None:
        self._hand.suggestion = None

    def _with_route(self, telling: Telling, move: AnyMove) -> Telling:
        """A screen reader is told the piles, since it cannot see the arrow."""
        if not isinstance(move, Move):
            return telling
        source, target = pile_of(telling.position, move.card), target_pile(telling.position, move)
        route = _("From {source} to {target}.")
        route = route.format(source=pile_name(source), target=pile_name(target))
        return telling._replace(spoken=f"{telling.spoken} {route}")

    async def _nudge(self, found: Outlook) -> None:
        position = self._session.position
        telling = tell_nudge(position, plan(position, found.line))
        spoken = f"{telling.spoken} {whereabouts(position, list(telling.marks))}"
        self._teller.say([telling._replace(spoken=spoken)], {_("Show the move"): self.hint})

    async def _say_reach(self, found: Outlook) -> None:
        if not self._session.position.redeals:
            self._message.say(_("Yes, this game can still be won."))
            return
        left = found.reach or 0
        most = (await self._outlooks.at(dealt_at(self._session.round.game))).reach or 0
        self._message.say(reach_words(most, left), self._why_not() if left < most else {})

    async def _say_lost(self) -> None:
        self._message.say(_("No, this position cannot be won."), self._why_not())

    def _why_not(self) -> Choices:
        doing = _("Going over the game…")
        return {_("Why?"): partial(self._searches.wait_for, doing, self._explain_loss)}

    def _say_undecided(self, longer: Choices) -> None:
        text = _("Undecided: the search has proved neither a win nor a loss.")
        self._message.say(text, longer, large=True)
