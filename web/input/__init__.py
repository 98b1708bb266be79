"""Mouse, touch, pen and keyboard, turned into moves."""

from js import window

from fan.modes.scene import Change, Event
from fan.modes.stack import ModeStack
from web.browser.actions import Actions
from web.browser.dom import listen
from web.browser.presses import Presses
from web.input.early import play_early_input
from web.input.hand import Hand
from web.input.keyboard import Keyboard
from web.input.peek import Peek
from web.input.pointer import Pointer
from web.table.view import View


class Controls:
    def __init__(self, modes: ModeStack, view: View, actions: Actions) -> None:
        self._actions = actions
        self.hand = Hand(modes, view, actions)
        self._peek = Peek(modes, view)
        self._pointer = Pointer(view, self.hand, self._peek)
        self._keyboard = Keyboard(modes, view, self.hand, self._peek, self.cancel)
        Presses()

    def cancel(self) -> None:
        """Ends any gesture, and leaves each card where it lies."""
        self._pointer.cancel()
        self.hand.put_everything_back()

    def update(self, change: Change) -> None:
        if change.event is not Event.NONE:
            self._keyboard.stay_on_the_table()
            self._peek.update(change)

    def play_early_input(self, *, cards_were_right: bool) -> None:
        """Plays what was pressed while Python started, and a press that has yet to end."""

        def play(_event: object = None) -> None:
            play_early_input(self.hand, self._actions, cards_were_right=cards_were_right)

        play()
        listen(window, "early-input", play)
