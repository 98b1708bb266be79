"""What went wrong, shown where it happened, one link at a time."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from fan.coach.facts import Blame, Lesson, is_lost
from fan.coach.protocol import FindMistake, FindReason
from fan.engine import rules
from fan.engine.cards import Card
from fan.engine.history import Turn
from fan.engine.moves import Move
from fan.engine.position import Position
from fan.language import _
from fan.session.session import Session
from fan.text.lessons import tell_lesson, tell_proof, title
from fan.text.reasons import tell_reason
from fan.text.review import blame_words
from fan.text.telling import Telling, tell
from web.browser.actions import Actions
from web.browser.dom import Element, by_id, make
from web.coach.outlooks import dealt_at
from web.coach.panels import Panel, Panels, enable
from web.coach.searches import Searches
from web.coach.teller import Teller
from web.table.notes import announce
from web.table.screen import Screen


class Offer(NamedTuple):
    """The one thing to do about it."""

    label: str
    act: Callable[[], object]


class Story(NamedTuple):
    headline: str
    links: Sequence[Telling]
    proof: Sequence[Telling] = ()  # further links, for those who ask
    kind: str = ""
    culprit: tuple[Position, Card] | None = None  # the card that was misplayed, once it has been


def story_of(position: Position, turns: Sequence[Turn], blame: Blame) -> Story:
    """`position` is the one that `blame.at` of the turns lead to."""
    headline, lesson = blame_words(turns, blame), blame.lesson
    if lesson:
        after = rules.play(position, lesson.move)
        proof = tell_proof(position, lesson)
        culprit = (after, lesson.move.card) if isinstance(lesson.move, Move) else None
        return Story(headline, tell_lesson(position, lesson), proof, title(lesson.kind), culprit)
    links = tell_reason(position, blame.reason) if blame.reason else []
    return Story(headline, links or [tell(position, "")])


class Lessons:
    def __init__(
        self,
        session: Session,
        screen: Screen,
        searches: Searches,
        teller: Teller,
        panels: Panels,
        actions: Actions,
    ) -> None:
        self._session, self._searches, self._actions = session, searches, actions
        self._view, self._message = screen.view, screen.message
        self._teller, self._panels = teller, panels
        self._story, self._at = Story("", ()), 0
        self._offer = Offer("", panels.close)
        self._links: list[Element] = []
        actions.add({"lesson-step": lambda by: self._step(int(by)), "lesson-act": self._act})

    async def explain_game(self, on_dismiss: Callable[[], object]) -> None:
        """The mistake that lost the last deal; if that was dealt lost, one in an earlier deal."""
        game, prologue = self._session.round.game, []
        blame = await self._first_mistake(dealt_at(game))
        if blame and blame.reason and blame.at:
            earlier = await self._first_mistake(0)
            if earlier and earlier.lesson:
                sentence = _(
                    "The last redeal left no way to win. But you had a better move earlier."
                )
                prologue = [tell(game.positions[blame.at], sentence)]
                blame = earlier
        if not blame:
            self._message.say(_("No move is proved to be a mistake."))
            return
        self._session.note_help()
        story = story_of(game.positions[blame.at], game.turns, blame)
        if blame.reason or not blame.was_winnable:
            offer = Offer(_("Try another deal"), partial(self._actions.run, "new-deal"))
        else:
            offer = self.take_back(blame.at, on_dismiss)
        self.show(story._replace(links=[*prologue, *story.links]), offer, on_dismiss)

    async def _first_mistake(self, since: int) -> Blame | None:
        game = self._session.round.game
        question = FindMistake(game.positions[since], tuple(game.turns[since:]))
        blame = await self._searches.ask(question)
        return blame and blame._replace(at=since + blame.at, lost_by=since + blame.lost_by)

    async def with_reason(self, position: Position, lesson: Lesson) -> Lesson:
        if lesson.reason or not is_lost(position, lesson.left):
            return lesson
        after = rules.play(position, lesson.move)
        return lesson._replace(reason=await self._searches.ask(FindReason(after)))

    def take_back(self, turns_played: int, then: Callable[[], object] | None = None) -> Offer:
        def go_back() -> None:
            self._session.go_to(turns_played)
            if then:
                then()

        return Offer(_("Take it back"), go_back)

    def teach(
        self,
        position: Position,
        lesson: Lesson,
        headline: str,
        label: str,
        act: Callable[[], object],
    ) -> None:
        """A lesson from outside the game on the table."""
        story = story_of(position, [], Blame(0, lesson))
        self.show(story._replace(headline=headline), Offer(label, act))

    def show(
        self, story: Story, offer: Offer, on_dismiss: Callable[[], object] | None = None
    ) -> None:
        by_id("lesson-title").textContent = story.headline
        by_id("lesson-kind").textContent = story.kind
        by_id("lesson-act").textContent = offer.label
        self._offer = offer
        self._panels.open(Panel(by_id("lesson"), on_dismiss=on_dismiss, step=self._step))
        self._lay_out(story)
        announce(story.headline)
        self._turn_to(0)

    def _lay_out(self, story: Story) -> None:
        """All the links are there from the start, so that the panel and the table keep a size."""
        self._story = story
        self._links = [make("li", link.text) for link in story.links]
        by_id("lesson-links").replaceChildren(*self._links)

    def _step(self, by: int) -> None:
        story, wanted = self._story, self._at + by
        if wanted == len(story.links) and story.proof:
            self._lay_out(story._replace(links=[*story.links, *story.proof], proof=()))
        if 0 <= wanted < len(self._story.links):
            self._turn_to(wanted)

    def _turn_to(self, index: int) -> None:
        story, self._at = self._story, index
        link, is_last = story.links[index], index == len(story.links) - 1
        for number, node in enumerate(self._links):
            node.className = "told" if number < index else "now" if number == index else ""
        self._links[index].scrollIntoView(False)
        by_id("lesson-count").textContent = f"{index + 1}/{len(story.links)}"
        by_id("lesson-next").textContent = _("The proof") if is_last and story.proof else _("Next")
        by_id("lesson-next").classList.toggle("primary", not is_last)
        by_id("lesson-act").classList.toggle("primary", is_last)
        enable(by_id("lesson-back"), index > 0)
        enable(by_id("lesson-next"), not is_last or bool(story.proof))
        self._view.show_instead(link.position)
        after, card = story.culprit or (None, None)
        self._teller.draw(link, card if link.position == after else None)
        announce(link.spoken)

    def _act(self) -> None:
        self._panels.close()
        self._offer.act()
