"""The first lesson: leads the player through a few tiny boards of their own game."""

from functools import partial
from typing import TYPE_CHECKING

from fan.course.chapters import Step
from fan.engine import rules
from fan.engine.variant import Variant
from fan.formats.links import Link
from fan.language import _
from fan.modes.mode import Mode
from fan.modes.scene import Button, Message, Scene, marks_of
from fan.text.tutorial import prompt, rule_boards
from fan.tree import Cursor, Node

if TYPE_CHECKING:
    from fan.modes.stack import ModeStack


class Tutorial(Mode):
    def __init__(self, modes: "ModeStack", variant: Variant, name: str) -> None:
        self._boards = rule_boards(variant)
        self._names = list(self._boards)
        self._name = name
        super().__init__(modes, Cursor(Node(self._boards[self._name].start)))

    def link(self) -> Link:
        return Link(self.node.position.variant, learn=self._name, played=self.node.moves or None)

    def arrive(self) -> None:
        if rules.is_won(self.node.position):
            self.modes.course.learner.note_done(Step(None, self._name))

    def scene(self) -> Scene:
        modes, at, total = self.modes, self._names.index(self._name), len(self._names)
        telling, button = prompt(self._boards[self._name], self.node, modes.session.settings)
        leave = partial(modes.close_to_depth, 0)
        buttons = [Button(_("Skip"), leave)]
        if is_won := rules.is_won(self.node.position):
            if at + 1 == total:
                buttons = [Button(_("Start playing"), leave)]
            buttons.append(modes.course.onward(Step(None, self._name)))
        told = Message(
            telling.text,
            tuple(buttons),
            f"{at + 1}/{total}",
            spoken=telling.spoken,
            is_large=is_won,
        )
        return self.board_scene(
            "tutorial", _("First lesson"), marks=marks_of(telling), pointed=button, prompt=told
        )
