"""The Deals menu, and its dialog for a deal number and links."""

from fan.formats.notation import parse_deal_number
from fan.session.session import Session
from fan.text.words import board_name
from web.browser.actions import Actions
from web.browser.dom import by_id, set_attributes
from web.browser.forms import on_submit
from web.flow.dealer import Dealer


class DealsMenu:
    def __init__(self, session: Session, dealer: Dealer, actions: Actions) -> None:
        self._session, self._dealer = session, dealer
        actions.add({"deals": self._open, "board": self._open_board})
        on_submit("number-form", "number-error", self._play_number)

    def _open(self) -> None:
        for button in by_id("deals").querySelectorAll('[data-action="shuffle"]'):
            chosen = button.dataset.value == self._session.settings.shuffle
            set_attributes(button, {"aria-current": "true" if chosen else None})
        by_id("deals").showModal()

    def _open_board(self) -> None:
        by_id("board-title").textContent = board_name(self._session.round.code)
        by_id("number-error").textContent = ""
        by_id("this-board").showModal()

    def _play_number(self) -> None:
        number = parse_deal_number(by_id("number").value)
        by_id("number").value = ""
        by_id("this-board").close()
        self._dealer.open(self._session.variant, str(number))
