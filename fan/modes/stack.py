"""The modes that are open, with the game itself at the bottom, and what is said over them."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from fan.engine.position import Position
from fan.formats.links import Link
from fan.modes.daily import Daily
from fan.modes.dealer import Dealer
from fan.modes.host import Host
from fan.modes.mode import Mode
from fan.modes.offers import Offers
from fan.modes.play import Play
from fan.modes.scene import Act, Button, Change, Event, Message, Scene, change_between
from fan.modes.searches import Searches
from fan.session.session import Session
from fan.tree import Node

if TYPE_CHECKING:
    from fan.modes.analysis import Analyst
    from fan.modes.course import Course
    from fan.modes.results import Results


class Dialog(NamedTuple):
    """A dialog over the top mode. The page knows it by its name."""

    name: str
    link: Link | None = None  # what is waiting for it, if anything is
    then: Act | None = None  # and what is to happen once it has been answered


class ModeStack:
    def __init__(self, session: Session, host: Host) -> None:
        self.session, self.host = session, host
        self.on_change: Callable[[Change], object] = lambda change: None
        self.searches = Searches(host, self.show, self.redraw)
        self.offers = Offers(self.redraw)
        self.dealer = Dealer(self)
        self.daily = Daily(self)
        self.game = Play(self)
        self.stack: list[Mode] = [self.game]
        self.dialog: Dialog | None = None
        self.message: Message | None = None
        self.draft: Position | None = None  # what the editor held when it was closed unfinished
        self._seen: tuple[Mode | None, Node | None] = None, None
        session.on_change = self._follow_session

    # The table does not wait for these, which bring in all that the solver can be asked.

    @cached_property
    def analyst(self) -> "Analyst":
        from fan.modes.analysis import Analyst

        return Analyst(self.searches)

    @cached_property
    def results(self) -> "Results":
        from fan.modes.results import Results

        return Results(self)

    @cached_property
    def course(self) -> "Course":
        from fan.modes.course import Course

        return Course(self)

    @property
    def top(self) -> Mode:
        return self.stack[-1]

    @property
    def position(self) -> Position:
        """The one in which a move would be made."""
        return self.top.node.position

    @property
    def depth(self) -> int:
        """How many presses of Back lead to the bare game."""
        return len(self.stack) - 1 + bool(self.dialog)

    def scene(self) -> Scene:
        scene, message = self.top.scene(), self.searches.progress or self.message
        if message and message.marks:
            scene = scene._replace(marks=message.marks)
        if self.dialog or not self.session.is_visible:
            scene = scene._replace(on_beat=None)
        offer = self.offers.showing if self.top is self.game else None
        dialog = self.dialog.name if self.dialog else ""
        return scene._replace(message=message, offer=offer, dialog=dialog)

    # Opening and closing

    def push(self, mode: Mode, over: Mode | None = None) -> None:
        """Opens a mode in place of any that lie over `over`, which is the game unless given."""
        self._cut_to(over or self.game)
        self.stack.append(mode)
        mode.enter()
        self.update()

    def close(self) -> None:
        """Closes whatever is open, as Back does."""
        self.close_to_depth(max(self.depth - 1, 0))

    def close_to_depth(self, depth: int) -> None:
        if depth < self.depth:
            self.dialog = None
            self._cut_to(self.stack[depth])
            self.update()

    def close_to(self, mode: Mode, retry: Node | None = None) -> None:
        """Closes all over `mode`, and perhaps has it try again from before a mistake."""
        self._cut_to(mode)
        if retry:
            mode.try_again(retry)
        self.update()

    def _cut_to(self, mode: Mode) -> None:
        while self.top is not mode:
            self.stack.pop().leave()

    def open_dialog(self, name: str, link: Link | None = None, then: Act | None = None) -> None:
        self.dialog = Dialog(name, link, then)
        self.update()

    def close_dialog(self) -> None:
        self.dialog = None
        self.update()

    def _follow_session(self) -> None:
        if self.game.round is not self.session.round:
            self._cut_to(self.game)
        self.game.follow_session()
        self.update()

    # Telling the page

    def update(self) -> None:
        """Drops what was about the position before, and lets the top mode speak of the new one."""
        (mode, node), top = self._seen, self.top
        change = change_between(node, top.node)
        self.session.set_covered(self.depth > 0)
        if top is not mode or top.node is not node:
            self._seen = top, top.node
            self.searches.cancel()
            message, self.message = self.message, None
            redraw, self.on_change = self.on_change, lambda change: None
            try:  # so that the page gets one scene, with its change
                top.arrive()
                if message and message.on_move and change.event is Event.PLAYED:
                    message.on_move(change.turn)
            finally:
                self.on_change = redraw
        self.on_change(change)

    def redraw(self) -> None:
        self.on_change(Change())

    def say(self, text: str, *buttons: Button, seconds: float | None = None) -> None:
        self.show(Message(text, buttons, seconds=seconds))

    def show(self, message: Message | None) -> None:
        """A new message takes the place of the one before, and of any search for one."""
        self.searches.cancel()
        self.message = message
        self.redraw()
