"""Tracing back, link by link: the reasons for a hint, or what any one card needs."""

from functools import partial

from fan import method
from fan.coach.facts import Line
from fan.coach.protocol import FindTrap
from fan.engine import rules
from fan.engine.cards import Card
from fan.engine.moves import Move, Turn, unnumbered
from fan.formats.links import Link
from fan.language import _
from fan.modes import commands
from fan.modes.explanation import Explanation, Story
from fan.modes.mode import Mode
from fan.modes.scene import Button, Message, Scene, marks_of
from fan.text import method as words
from fan.text.hints import needs_title, tell_chain_cost, tell_plan, tell_step, with_route
from fan.text.telling import tell


class Tracing(Explanation):
    def __init__(self, under: Mode, card: Card | None, at: int = 0) -> None:
        """Without a card, it is about the hint."""
        meanwhile = Story("", [tell(under.node.position, _("Looking at the moves…"))])
        super().__init__(under, meanwhile, at)
        self._card = card

    def link(self) -> Link:
        return self.under.link()._replace(trace=str(self._card or "hint"), step=self.at or None)

    def scene(self) -> Scene:
        return super().scene()._replace(on_card=partial(commands.trace, self.modes))

    async def find_story(self) -> Story:
        if self._card:
            return await self._of_card(self._card)
        position, analyst = self.node.position, self.modes.analyst
        if advice := await analyst.advice(self.node, self.under.known):
            return self._of_advice(advice)
        if not (line := (await analyst.outlook(self.node)).line):
            return Story("", [tell(position, _("I have no move to explain here."))])
        planned = await self.modes.searches.ask(FindTrap(position, line))
        offer = self._offer(planned.route or line[:1])
        return Story(_("Found by search"), tell_plan(position, planned), offer=offer)

    def _of_advice(self, advice: method.Advice) -> Story:
        position, key = self.node.position, advice.technique
        opening, *reasons = words.tell_advice(position, advice)
        rule = tell(position, words.sentence(key), words.certainty(key))
        offer = self._offer(advice.chain.moves if advice.chain else (advice.move,))
        pages = [*reasons, rule if reasons else rule._replace(arrows=opening.arrows)]
        return Story(words.name(key), pages, offer=offer)

    async def _of_card(self, card: Card) -> Story:
        """A chain reads the cards as they lie, so the solver has the last word on playing it."""
        position, hint = self.node.position, _("Choose any card to see what it needs.")
        needs = method.needs(position, card)
        story = Story(needs_title(card), words.tell_needs(position, needs), detail=hint)
        if not needs.chain:
            return story
        moves = needs.chain.moves
        if is_safe := await self.modes.analyst.keeps(self.node, moves):
            return story._replace(offer=self._offer(moves))
        self.note_help(self.node, *moves)
        links = story.links[:-1] if len(moves) > 1 else story.links  # the last says to play it
        return story._replace(links=[*links, tell_chain_cost(position, moves, is_safe is False)])

    def _offer(self, moves: Line) -> Button:
        def play() -> None:
            self.modes.close_to(self.under)
            guide(self.under, moves)

        self.note_help(self.node, *moves)
        return Button(_("Play it"), play)


def guide(mode: Mode, moves: Line) -> None:
    """Points at one move after another, for as long as the player follows."""
    position = mode.node.position
    # Cards that are safe may have gone home by themselves.
    moves = tuple(m for m in moves if not (isinstance(m, Move) and position.is_home(m.card)))
    if not moves or rules.refusal(position, moves[0]):
        return

    def follow(turn: Turn) -> None:
        if unnumbered(turn[0]) == unnumbered(moves[0]):
            guide(mode, moves[1:])

    told = with_route(tell_step(position, moves), moves[0])
    marks = marks_of(told, moves[0])
    mode.modes.show(Message(told.text, spoken=told.spoken, marks=marks, on_move=follow))
