"""What the parts of the page show things on."""

from collections.abc import Callable
from functools import partial

from fan.session.session import Session
from web.browser.dom import Timer
from web.table.notes import Choices, Note
from web.table.sounds import Sounds
from web.table.table import Table
from web.table.view import View

_TURN_MILLISECONDS = 1500


class Screen:
    def __init__(self, session: Session) -> None:
        self.table = Table()  # takes marks from anyone, and positions from the view alone
        self.view = View(session, self.table)
        self.sounds = Sounds(session)
        self.message = Note("message")  # about the position, and gone when that changes
        self.offer = Note("offer")  # waits for an answer, behind any other note
        self.notice = Note("notice")  # about the device's storage
        self._waiting: list[Callable[[], None]] = []
        self._next_turn = Timer(self._take_a_turn)

    def offer_in_turn(
        self, text: str, choices: Choices | None = None, *, seconds: float | None = None
    ) -> None:
        """Makes an offer once the dock is quiet, so that it pushes no other aside."""
        self._waiting.append(partial(self.offer.say, text, choices, seconds=seconds))
        self._take_a_turn()

    def _take_a_turn(self) -> None:
        if self._waiting and not (self.offer.is_open or self.message.is_open):
            self._waiting.pop(0)()
        if self._waiting:
            self._next_turn.start(_TURN_MILLISECONDS)
