"""Mouse, touch, pen and keyboard, turned into moves."""

from js import window

from fan.session.session import Change, Session
from web.browser.actions import Actions
from web.browser.dom import listen
from web.browser.presses import Presses
from web.input.early import play_early_input
from web.input.hand import Hand
from web.input.keyboard import Keyboard
from web.input.peek import Peek
from web.input.pointer import Pointer
from web.table.screen import Screen


class Controls:
    def __init__(self, session: Session, screen: Screen, actions: Actions) -> None:
        self._actions = actions
        self.hand = Hand(session, screen, actions)
        self._peek = Peek(session, screen, actions)
        self._pointer = Pointer(session, screen.table, self.hand, self._peek)
        self._keyboard = Keyboard(session, screen.table, self.hand, self._peek, actions)
        Presses()

    def cancel(self) -> None:
        """Ends any gesture, and leaves each card where it lies."""
        self._pointer.cancel()
        self.hand.put_everything_back()

    def update(self, change: Change) -> None:
        self._keyboard.stay_on_the_table()
        self._peek.update(change)

    def play_early_input(self, *, cards_were_right: bool) -> None:
        """Plays what was pressed while Python started, and a press that has yet to end."""

        def play(_event: object = None) -> None:
            play_early_input(self.hand, self._actions, cards_were_right=cards_were_right)

        play()
        listen(window, "early-input", play)
