"""A board with an aim: a step of a chapter, or a rated puzzle. The solver judges each move."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from fan import method
from fan.coach.facts import WON, is_lost
from fan.course.chapters import Stage, Step, Task, chapter_of, level_of, taught_in
from fan.engine import rules
from fan.engine.errors import NotationError
from fan.engine.moves import HOME, AnyMove, Move, unnumbered
from fan.engine.variant import Variant
from fan.formats.codec import start_of
from fan.formats.links import Link
from fan.language import _
from fan.modes import commands
from fan.modes.exercise import Exercise
from fan.modes.explanation import Explanation, Story
from fan.modes.host import SolverUnavailableError
from fan.modes.scene import Button, Look, Marks, Message, Scene, marks_of
from fan.modes.searches import Priority, unavailable
from fan.text import course as words
from fan.text.hints import tell_step, with_route
from fan.text.telling import Telling, tell
from fan.tree import Cursor, Node

if TYPE_CHECKING:
    from fan.modes.stack import ModeStack

_Said = tuple[Message, Marks]


class Drill(Exercise):
    def __init__(
        self, modes: "ModeStack", variant: Variant, task: Task, step: Step | None = None
    ) -> None:
        """Without a step it is a puzzle. Raises NotationError."""
        start = start_of(variant, task.code)
        if task.aim and start.is_home(task.aim):
            raise NotationError(_("The card to be sent home is there already."))
        super().__init__(modes, Cursor(Node(start)))
        self.task, self.step, self._key = task, step, step.technique if step else None
        self.known = level_of(variant, self._key) if self._key else None
        self._learner, self._player = modes.course.learner, modes.session.players.current
        self._try = None if step else self._learner.try_on(task.code)
        self._judged: set[Node] = set()  # no move up to these is left to be judged
        self._rated = ""  # what this try did to the rating
        self._leads: dict[Node, Telling | None] = {}
        self._misses: dict[Node, tuple[Telling, str]] = {}

    def link(self) -> Link:
        learn, played = self.step.name if self.step else None, self.node.moves or None
        code, aim = self.task
        return Link(self.variant, puzzle=code, aim=aim, learn=learn, played=played)

    def introduce(self, at: int = 0) -> None:
        if self._key:
            self.modes.push(Introduction(self, self._key, at), over=self)

    def leave(self) -> None:
        super().leave()
        if not self.task.aim and not self._is_met(self.node):
            self.modes.course.note_left_off(self._player, self.variant, self.task, self.node.moves)

    def skip(self) -> None:
        self._rate(is_solved=False)
        commands.puzzles(self.modes)

    def after_lesson(self, mistake: Node | None) -> Button:
        return super().after_lesson(mistake if mistake and self.has_played(mistake) else None)

    def hear_of_help(self) -> None:
        self._rate(is_solved=False)

    # Judging

    @property
    def _end(self) -> Node:
        """Where the aim was met, or else the last move."""
        return next(filter(self._is_met, self.node.path), self.node)

    def _is_met(self, node: Node) -> bool:
        aim = self.task.aim
        return node.position.is_home(aim) if aim else rules.is_won(node.position)

    @property
    def _mistake(self) -> Node | None:
        if rules.is_won(self._end.position):
            return None
        return next((node for node in self._end.path if node.step and node.step.is_mistake), None)

    @property
    def _is_lost(self) -> bool:
        found = self._end.outlook
        return bool(found and is_lost(self._end.position, found.reach))

    @property
    def _is_solved(self) -> bool:
        end = self._end
        return self._is_met(end) and end in self._judged and not (self._mistake or self._is_lost)

    def arrive(self) -> None:
        if rules.is_won(self._end.position):
            self._judged.add(self._end)
        if self._end in self._judged:
            self._note_result()
        else:
            self.run("judge", partial(self._judge, self._end), Priority.AWAITED)

    async def _judge(self, end: Node) -> None:
        analyst = self.modes.analyst
        try:
            if (await analyst.outlook(end)).reach != WON:
                for node in end.path[1:]:
                    if (await analyst.step(node)).is_mistake:
                        break
        except SolverUnavailableError:
            self._try = None  # the course goes on, but nothing unproved is rated
            self.modes.say(unavailable())
        self._judged.add(end)
        self._note_result()
        self.modes.redraw()

    def _note_result(self) -> None:
        if self._mistake:
            self._rate(is_solved=False)
        elif self._is_solved:
            self._rate(is_solved=True)
            if self.step:
                self._learner.note_done(self.step)

    def _rate(self, *, is_solved: bool) -> None:
        attempt = self._try and self._learner.try_on(self.task.code)  # another tab may have it too
        if attempt and attempt.is_solved is None:
            self._learner.note_try(attempt._replace(is_solved=is_solved))
            self._rated = words.rating_change(self._learner.ratings)

    # The scene

    def scene(self) -> Scene:
        label = words.chapter_name(self._key) if self.step else _("Puzzle")
        if self._is_solved and self.step and self.step.stage == Stage.DEAL:
            return self.board_scene("drill", label, ending=self._chapter_end, celebrates=True)
        if mistake := self._mistake:
            prompt, marks = self._missed(mistake)
        elif self._is_solved:
            prompt, marks = self._solved(), Marks()
        elif self._is_lost:
            prompt, marks = self._message(self._tell(_("This position cannot be won."))), Marks()
        else:
            prompt, marks = self._lead() or self._aim()
        pointed = "draw" if marks.hint and rules.is_draw(self.node.position, marks.hint) else ""
        name = "drill" if self.step else "puzzle"
        return self.board_scene(name, label, prompt=prompt, marks=marks, pointed=pointed)

    def _tell(self, sentence: str) -> Telling:
        return tell(self.node.position, sentence)

    def _message(self, told: Telling, *buttons: Button, details: tuple[str, ...] = ()) -> Message:
        """With no buttons of its own, it has the ways out."""
        more, count = self.more_button(), ""
        if self.step:
            steps = chapter_of(self.variant, self.step)
            count = f"{steps.index(self.step) + 1}/{len(steps)}"
            more = Button(_("The idea"), self.introduce, icon="circle-question-mark")
        buttons, details = buttons or (more, self.leave_button()), tuple(filter(None, details))
        return Message(told.text, buttons, count, details, told.spoken)

    def _aim(self) -> _Said:
        told = words.tell_aim(self.node.root.position, self.task.aim)
        if self.step and self._key:
            detail = words.reminder(self._key, self.step.stage)
        else:
            detail = self._rated
        return self._message(told, details=(detail,)), marks_of(told)

    @property
    def is_example(self) -> bool:
        return bool(self.step and self.step.stage == Stage.SHOW)

    def _lead(self) -> _Said | None:
        """In the example, the next move. A player who strays is left to find their own way."""
        lead = None
        for node in self.node.path if self.is_example else ():
            if node.parent and not (lead and _follows(node, lead.arrows[0])):
                return None
            if node not in self._leads:
                self._leads[node] = self._lead_at(node)
            lead = self._leads[node]
        if not lead or self._is_met(self._end):
            return None
        told = with_route(lead, lead.arrows[0])
        return self._message(told), marks_of(told, lead.arrows[0])

    def _lead_at(self, node: Node) -> Telling | None:
        """The chain that was explained is played to its end, before any free move."""
        position, first = node.position, method.advise(node.root.position, self.known)
        chain = first.chain.moves if first and first.chain and first.chain.moves[1:] else ()
        played = set(map(unnumbered, node.moves))
        rest = tuple(m for m in chain if m not in played and not position.is_home(m.card))
        if rest and not rules.refusal(position, rest[0]):
            return tell_step(position, rest)
        advice = method.advise(position, self.known)
        return words.tell_lead(position, advice) if advice else None

    def _missed(self, mistake: Node) -> _Said:
        if mistake not in self._misses:
            self._misses[mistake] = words.tell_miss(
                mistake.before.position, mistake.move, self._key
            )
        told, warning = self._misses[mistake]
        why = Button(_("Why?"), partial(commands.explain, self.modes, mistake))
        retry = Button(_("Try again"), partial(self.try_again, mistake.before), "primary")
        message = self._message(told, why, retry, details=(warning, self._rated))
        looks = dict.fromkeys(told.marks, Look.PLAIN) | dict.fromkeys(told.marks[:1], Look.WRONG)
        return message._replace(is_large=True), Marks(looks)

    def _solved(self) -> Message:
        told = words.tell_success(self._end.position, self.task.aim, is_example=self.is_example)
        if self.step:
            return self._message(told, self.modes.course.onward(self.step))
        needed = (
            key for key in taught_in(self.variant) if self._try and key == self._try.technique
        )
        details = (*map(words.called_for, needed), self._rated)
        onward = Button(_("Next"), partial(commands.puzzles, self.modes), "primary")
        return self._message(told, onward, self.more_button(), details=details)

    @cached_property
    def _chapter_end(self) -> Message:
        assert self.step
        buttons = self.leave_button(icon=""), self.modes.course.onward(self.step)
        name = words.chapter_name(self._key)
        count = words.chapters_done(self.variant, self._learner.done)
        return Message(
            words.chapter_sentence(self._key), buttons, f"✓ {name}", (count,), is_large=True
        )


def _follows(node: Node, lead: AnyMove) -> bool:
    """A card that is safe at home may go there out of turn."""
    move, before = unnumbered(node.move), node.before.position
    is_safe = isinstance(move, Move) and move.to == HOME and rules.is_safe_home(before, move.card)
    return is_safe or move == unnumbered(lead)


class Introduction(Explanation):
    """The idea of a chapter, page by page. Over its example, it goes through that too."""

    def __init__(self, drill: Drill, key: method.Key, at: int) -> None:
        self._drill, self._key = drill, key
        first = words.tell_idea(drill.node.position, key)[:1]
        super().__init__(drill, Story(words.chapter_name(key), first), at)

    def link(self) -> Link:
        return self.under.link()._replace(step=self.at)

    async def find_story(self) -> Story:
        drill, key = self._drill, self._key
        if drill.is_example and drill.task.aim:
            root = drill.node.root
            pages = words.tell_example(root.position, key, drill.task.aim)
            offer = Button(_("Play it"), partial(self.modes.close_to, drill, root))
            return Story(words.chapter_name(key), pages, offer=offer)
        if not drill.task.aim:
            return Story(_("All that you have learnt"), words.tell_routine(self.node.position, key))
        return Story(words.chapter_name(key), words.tell_idea(self.node.position, key))
