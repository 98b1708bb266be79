"""What went wrong, shown where it happened, one link at a time."""

from functools import partial

from fan.coach import facts
from fan.coach.facts import Blame, is_lost
from fan.coach.protocol import FindMistake, FindReason
from fan.engine import rules
from fan.formats.links import Link
from fan.language import _
from fan.modes import commands
from fan.modes.analysis import known_outlook
from fan.modes.explanation import Explanation, Story
from fan.modes.mode import Mode
from fan.modes.practice import offer_practice
from fan.modes.scene import Button
from fan.text.lessons import tell_lesson, tell_proof, title
from fan.text.reasons import tell_reason
from fan.text.review import blame_words, supposed_words
from fan.text.telling import tell
from fan.tree import Node


class Lesson(Explanation):
    """On a node of the mode under it: its turn, if that is a mistake, or else what went before."""

    def __init__(self, under: Mode, subject: Node, at: int = 0) -> None:
        # The verdict comes first, since its reason may take a search.
        known = known_outlook(subject)
        is_over = known and is_lost(subject.position, known.reach)
        headline = _("This position cannot be won.") if is_over else ""
        meanwhile = Story(headline, [tell(subject.position, _("Going over the game…"))])
        super().__init__(under, meanwhile, at)
        self._subject = subject

    def link(self) -> Link:
        return self.under.link()._replace(why=self._subject.moves, step=self.at or None)

    def leave(self) -> None:
        super().leave()
        # A change of player closes it too, while the table still has the last player's game.
        if self.round and self.modes.game.round is self.modes.session.round:
            offer_practice(self.modes)

    async def find_story(self) -> Story:
        node, analyst = self._subject, self.modes.analyst
        if node.parent and (lesson := await analyst.lesson(node)):
            return self._of_mistake(node, lesson)
        if not self.under.blames and is_lost(node.position, (await analyst.outlook(node)).reach):
            move = node.move if node.parent else None
            reason = await self.modes.searches.ask(FindReason(node.position, move))
            links, offer = tell_reason(node.position, reason), self.under.after_lesson(None)
            headline, trial = _("This position cannot be won."), self._trial(node, reason)
            return Story(headline, links, offer=offer, sequel=trial)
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
        offer, trial = self.under.after_lesson(last_good), self._trial(at, blame.reason)
        return Story(blame_words(node.turns, blame), links, offer=offer, sequel=trial)

    def _trial(self, lost: Node, reason: facts.Reason | None) -> Button | None:
        """Where the coach has no whole proof, the player may put it to the test."""
        if not reason or reason.is_whole or rules.is_stuck(lost.position):
            return None
        return Button(_("Try a move"), partial(commands.try_moves, self.modes, lost), "step")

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
        if self.under.has_played(node):
            headline = blame_words(node.turns, Blame(node.depth - 1, lesson))
        else:
            headline = supposed_words(position, node.move)
        links, proof = tell_lesson(position, lesson), tell_proof(position, lesson)
        offer, trial = self.under.after_lesson(node), self._trial(node, lesson.reason)
        return Story(headline, links, proof, title(lesson.kind), node, offer, trial)
