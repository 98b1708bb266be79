"""Things that the game suggests by itself. They come one at a time, and never interrupt."""

from collections.abc import Callable
from typing import NamedTuple

from fan.modes.scene import Change, Event, Message

_MOVES_TO_DECLINE = 3


class _Offer(NamedTuple):
    message: Message
    name: str
    is_lasting: bool  # playing on is no answer to it
    is_for_this_board: bool


class Offers:
    def __init__(self, redraw: Callable[[], object]) -> None:
        self._redraw = redraw
        self._waiting: list[_Offer] = []
        self._moves = 0  # played since the first of those appeared

    @property
    def showing(self) -> Message | None:
        return self._waiting[0].message if self._waiting else None

    def make(
        self, message: Message, name: str = "", *, lasting: bool = False, this_board: bool = False
    ) -> None:
        self._waiting.append(_Offer(message, name, lasting, this_board))
        self._redraw()

    def close(self) -> None:
        self._keep(self._waiting[1:])

    def withdraw(self, name: str) -> None:
        self._keep([offer for offer in self._waiting if offer.name != name])

    def follow(self, change: Change) -> None:
        """A player who plays on past an offer has answered it."""
        if change.event is Event.OPENED:
            self._keep([offer for offer in self._waiting if not offer.is_for_this_board])
        elif change.event is Event.PLAYED and self._waiting and not self._waiting[0].is_lasting:
            self._moves += 1
            if self._moves == _MOVES_TO_DECLINE:
                self.close()

    def _keep(self, offers: list[_Offer]) -> None:
        if offers[:1] != self._waiting[:1]:
            self._moves = 0
        self._waiting = offers
        self._redraw()
