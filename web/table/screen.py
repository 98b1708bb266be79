"""What the parts of the page show things on."""

from collections.abc import Callable
from functools import partial

from fan.session.session import Change, Event, Session
from web.browser.dom import Timer
from web.table.notes import Choices, Note
from web.table.sounds import Sounds
from web.table.table import Table
from web.table.view import View

_TURN_MILLISECONDS = 1500
_MOVES_TO_DECLINE = 3


class Screen:
    def __init__(self, session: Session) -> None:
        self.table = Table()  # takes marks from anyone, and positions from the view alone
        self.view = View(session, self.table)
        self.sounds = Sounds(session)
        self.message = Note("message")  # about the position, and gone when that changes
        self.offer = Note("offer")  # waits for an answer, behind any other note
        self.notice = Note("notice")  # about the device's storage
        self._waiting: list[Callable[[], None]] = []
        self._moves_left: int | None = None
        self._is_for_this_board = False
        self._next_turn = Timer(self._take_a_turn)

    def offer_for_this_board(self, text: str, choices: Choices) -> None:
        self._make_offer(text, choices, None, _MOVES_TO_DECLINE)
        self._is_for_this_board = True

    def offer_in_turn(
        self,
        text: str,
        choices: Choices | None = None,
        *,
        seconds: float | None = None,
        lasting: bool = False,
    ) -> None:
        """Makes an offer once the dock is quiet, so that it pushes no other aside."""
        moves = None if lasting else _MOVES_TO_DECLINE
        self._waiting.append(partial(self._make_offer, text, choices, seconds, moves))
        self._take_a_turn()

    def _take_a_turn(self) -> None:
        if self._waiting and not (self.offer.is_open or self.message.is_open):
            self._waiting.pop(0)()
        if self._waiting:
            self._next_turn.start(_TURN_MILLISECONDS)

    def _make_offer(
        self, text: str, choices: Choices | None, seconds: float | None, moves: int | None
    ) -> None:
        self.offer.say(text, choices, seconds=seconds, on_close=self._forget_offer)
        self._moves_left = moves

    def _forget_offer(self) -> None:
        self._moves_left, self._is_for_this_board = None, False

    def withdraw_offer(self, change: Change) -> None:
        """A player who plays on past an offer has answered it."""
        if change.event is Event.PLAYED and self._moves_left:
            self._moves_left -= 1
        if self._moves_left == 0 or (change.event is Event.OPENED and self._is_for_this_board):
            self.offer.close()
