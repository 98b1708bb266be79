"""What every mode can do, unless it says otherwise."""

import asyncio
from abc import ABC, abstractmethod
from functools import reduce
from typing import TYPE_CHECKING, Any

from fan.engine import autoplay, rules
from fan.engine.moves import AnyMove, Turn
from fan.engine.variant import Variant
from fan.formats.links import Link
from fan.language import _
from fan.modes.scene import Button, Scene
from fan.modes.searches import Job, Priority
from fan.session.round import Round
from fan.tree import Cursor, Node

if TYPE_CHECKING:
    from fan.modes.stack import ModeStack


class Mode(ABC):
    blames = True  # a lost position is explained by the move that lost it, and not by itself
    known: int | None = None  # how many techniques a hint should keep to, where those will do

    def __init__(self, modes: "ModeStack", cursor: Cursor, round_: Round | None = None) -> None:
        """`round_` is the player's own game, if help in this mode is help with that."""
        self.modes, self.cursor, self.round = modes, cursor, round_
        self._tasks: dict[str, asyncio.Task[Any]] = {}

    @property
    def node(self) -> Node:
        return self.cursor.node

    @property
    def variant(self) -> Variant:
        return self.node.position.variant

    @abstractmethod
    def scene(self) -> Scene: ...

    @abstractmethod
    def link(self) -> Link:
        """What a reload or a friend needs to get here."""

    def board_scene(self, mode: str, label: str, **more: Any) -> Scene:
        """The scene of a mode in which cards are played."""
        is_under_way = self.node.parent is not None
        history: dict[str, Any] = {"can_undo": is_under_way, "can_restart": is_under_way}
        history["can_redo"] = self.node is not self.cursor.end
        return Scene(mode, self.node.position, label, **(history | more))

    # Moving

    def play(self, *moves: AnyMove) -> None:
        """Plays the moves as one turn, with whatever follows by itself. Raises RefusedError."""
        self.go_to(self.node.after(self.turn_of(*moves)))

    def turn_of(self, *moves: AnyMove) -> Turn:
        after, settings = reduce(rules.play, moves, self.node.position), self.modes.session.settings
        followers = autoplay.followers(
            after, safe_home=settings.safe_home, auto_complete=settings.auto_complete
        )
        return (*moves, *followers)

    def go_to(self, node: Node) -> None:
        node.note_played()
        self.cursor.go_to(node)
        self.modes.update()

    def undo(self) -> None:
        if self.node.parent:
            self.go_to(self.node.parent)

    def redo(self) -> None:
        if following := self.cursor.next:
            self.go_to(following)

    def restart(self) -> None:
        self.go_to(self.node.root)

    def try_again(self, node: Node) -> None:
        """Goes back to just before a mistake, from a mode that lay over this one."""
        self.go_to(node)

    def take_up(self, node: Node) -> None:
        """Goes to where a link left off."""
        self.go_to(node)

    def introduce(self, at: int = 0) -> None:  # noqa: B027
        """Opens, at that page, what there is to read before playing."""

    def has_played(self, node: Node) -> bool:
        """Whether the player made that move, and did not only look at it."""
        return node.is_played

    def enter(self) -> None:  # noqa: B027
        """Called once, when the mode is opened."""

    def arrive(self) -> None:  # noqa: B027
        """Called when the mode comes to the top, and after each change of its node."""

    # The coach

    def note_help(self, node: Node | None = None, *shown: AnyMove) -> None:
        """The coach has said something, and perhaps shown moves from `node` on."""
        for mode in self.modes.stack:
            mode.hear_of_help()
        if node:
            node.note_shown(shown)
        if self.round:
            self.round.note_help()
            self.modes.session.save_aside(self.round)

    def hear_of_help(self) -> None:  # noqa: B027
        """Called when the coach speaks in this mode, or in one that lies over it."""

    def after_lesson(self, mistake: Node | None) -> Button:
        """The one thing to do about a mistake, or about a loss that was nobody's."""
        if not mistake:
            return Button(_("Close"), self.modes.close)
        return Button(_("Try again"), lambda: self.modes.close_to(self, mistake.before))

    def run(self, name: str, job: Job, priority: Priority = Priority.SHOWN) -> None:
        """Starts a job in place of any other of that name. It ends with the mode."""
        self.stop(name)
        self._tasks[name] = self.modes.searches.in_background(job, priority)

    def stop(self, name: str) -> None:
        if task := self._tasks.pop(name, None):
            task.cancel()

    def leave(self) -> None:
        for name in list(self._tasks):
            self.stop(name)
