"""What went wrong, shown where it happened, one link at a time."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from fan.coach import facts
from fan.coach.facts import Blame, is_lost
from fan.coach.protocol import FindMistake, FindReason
from fan.engine.moves import Move
from fan.formats.links import Link
from fan.language import _
from fan.modes.analysis import known_outlook
from fan.modes.host import SolverUnavailableError
from fan.modes.mode import Mode
from fan.modes.practice import offer_practice
from fan.modes.scene import Button, Look, Panel, Scene, marks_of
from fan.modes.searches import Priority, unavailable
from fan.text.lessons import tell_lesson, tell_proof, title
from fan.text.reasons import tell_reason
from fan.text.review import blame_words, supposed_words
from fan.text.telling import Telling, tell
from fan.tree import Node


class Story(NamedTuple):
    headline: str
    links: Sequence[Telling]
    proof: Sequence[Telling] = ()  # further links, for those who ask
    kind: str = ""
    culprit: Node | None = None  # the mistake
    offer: Button | None = None


class Lesson(Mode):
    """On a node of the mode under it: its turn, if that is a mistake, or else what went before."""

    def __init__(self, under: Mode, subject: Node, at: int = 0) -> None:
        super().__init__(under.modes, under.cursor, under.round)
        self._under, self._subject, self._at = under, subject, at
        # The verdict comes first, since its reason may take a search.
        known = known_outlook(subject)
        is_over = known and is_lost(subject.position, known.reach)
        headline = _("This position cannot be won.") if is_over else ""
        self._story = Story(headline, [tell(subject.position, _("Going over the game…"))])
        self._is_told = False

    def enter(self) -> None:
        self.run("story", self._load, Priority.AWAITED)

    def link(self) -> Link:
        return self._under.link()._replace(why=self._subject.moves, step=self._at or None)

    def scene(self) -> Scene:
        story, at = self._story, self._at if self._is_told else 0
        links = [*story.links, *story.proof] if at >= len(story.links) else story.links
        telling, is_last = links[at], at == len(links) - 1
        marks, culprit = marks_of(telling), story.culprit
        if (
            culprit
            and isinstance(move := culprit.move, Move)
            and telling.position != culprit.before.position
        ):
            marks = marks._replace(cards={**marks.cards, move.card: Look.WRONG})
        has_more = at < len(story.links) + len(story.proof) - 1
        onward = Button(
            _("The proof") if is_last and has_more else _("Next"),
            partial(self._turn_to, at + 1),
            "step" if is_last else "step primary",
            is_usable=has_more,
        )
        back = Button(
            _("Back"), partial(self._turn_to, at - 1), icon="chevron-left", is_usable=at > 0
        )
        offer = story.offer or Button(_("Close"), self.modes.close)
        panel = Panel(
            story.headline,
            tuple(link.text for link in links),
            (Button(offer.label, offer.act, "primary" if is_last else ""),),
            said=at,
            spoken=telling.spoken,
            details=(story.kind,) if story.kind else (),
            steps=(back, onward),
        )
        under = self._under.scene()
        return under._replace(
            mode="lesson",
            position=telling.position,
            marks=marks,
            panel=panel,
            **_AS_A_PICTURE,
        )

    def _turn_to(self, index: int) -> None:
        self._at = index
        self.modes.show(None)

    def undo(self) -> None:
        self.modes.close()
        self._under.undo()

    def redo(self) -> None:
        self.modes.close()
        self._under.redo()

    def restart(self) -> None:
        self.modes.close()
        self._under.restart()

    def leave(self) -> None:
        super().leave()
        if self.round:
            offer_practice(self.modes)

    async def _load(self) -> None:
        self.note_help()
        try:
            self._story = await self._find_story()
        except SolverUnavailableError:
            self._story = self._story._replace(links=[tell(self._subject.position, unavailable())])
        self._at = min(self._at, len(self._story.links) + len(self._story.proof) - 1)
        self._is_told = True
        self.modes.redraw()

    async def _find_story(self) -> Story:
        node, analyst = self._subject, self.modes.analyst
        if node.parent and (lesson := await analyst.lesson(node)):
            return self._of_mistake(node, lesson)
        if not self._under.blames and is_lost(node.position, (await analyst.outlook(node)).reach):
            reason = await self.modes.searches.ask(FindReason(node.position))
            links, offer = tell_reason(node.position, reason), self._under.after_lesson(None)
            return Story(_("This position cannot be won."), links, offer=offer)
        at, blame = await self._first_mistake(node.dealt)
        if blame and blame.reason and at.parent:
            # The last deal was lost as it fell, so an earlier one may hold the lesson.
            before, earlier = await self._first_mistake(node.root)
            if earlier and earlier.lesson:
                sentence = _(
                    "The last redeal left no way to win. But you had a better move earlier."
                )
                story = self._of_mistake(node.path[before.depth + 1], earlier.lesson)
                return story._replace(links=[*story.links, tell(at.position, sentence)])
        if not blame:
            return Story("", [tell(node.position, _("No move is proved to be a mistake."))])
        if blame.lesson:
            return self._of_mistake(node.path[at.depth + 1], blame.lesson)
        links = tell_reason(at.position, blame.reason) if blame.reason else [tell(at.position, "")]
        last_good = node.path[at.depth + 1] if not blame.reason and blame.was_winnable else None
        return Story(
            blame_words(node.turns, blame), links, offer=self._under.after_lesson(last_good)
        )

    async def _first_mistake(self, since: Node) -> tuple[Node, Blame | None]:
        """With the node before it. Verdicts that are on the tree already spare the search."""
        path = self._subject.path
        start = since
        for node in path[since.depth + 1 :]:
            if not node.step or not node.step.is_decided or is_lost(start.position, node.step.most):
                break
            if lesson := await self.modes.analyst.lesson(node):
                return start, Blame(start.depth, lesson)
            start = node
        start = start if start.position.redeals == since.position.redeals else since
        question = FindMistake(start.position, tuple(self._subject.turns[start.depth :]))
        if not (blame := await self.modes.searches.ask(question)):
            return start, None
        blame = blame._replace(at=start.depth + blame.at, lost_by=start.depth + blame.lost_by)
        return path[blame.at], blame

    def _of_mistake(self, node: Node, lesson: facts.Lesson) -> Story:
        position = node.before.position
        node.step = facts.Step(lesson.most, lesson.left, True, lesson)
        self.note_help(node.before, *lesson.answer)
        if self.round:
            self.modes.results.keep_mistakes(
                self.modes.session.shelf_for(position.variant), self.round
            )
        if self._under.has_played(node):
            headline = blame_words(node.turns, Blame(node.depth - 1, lesson))
        else:
            headline = supposed_words(position, node.move)
        links, proof = tell_lesson(position, lesson), tell_proof(position, lesson)
        return Story(
            headline, links, proof, title(lesson.kind), node, self._under.after_lesson(node)
        )


_AS_A_PICTURE: dict[str, Any] = {
    **dict.fromkeys(("can_move", "can_finish", "celebrates"), False),
    **dict.fromkeys(("prompt", "ending", "on_beat"), None),
    "pointed": "",
}
