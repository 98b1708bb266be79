"""The Deals menu, with its forms for a deal number and a pasted board."""

from contextlib import suppress
from functools import partial

from fan.engine.deals import is_shaped_as_dealt
from fan.engine.errors import NotationError
from fan.engine.position import Position
from fan.formats.links import board_code, check_code
from fan.formats.notation import parse_deal_number
from fan.formats.reader import parse_board, read_board
from fan.games import VARIANTS
from fan.session.session import Session
from web.browser.actions import Actions
from web.browser.dom import by_id, set_attributes
from web.dialogs import on_submit
from web.flow.dealer import Dealer
from web.table.notes import Note


class DealsMenu:
    def __init__(self, session: Session, dealer: Dealer, message: Note, actions: Actions) -> None:
        self._session, self._dealer, self._message = session, dealer, message
        actions.add({"deals": self._open, "paste": self._open_paste})
        on_submit("number-form", "number-error", self._play_number)
        on_submit("paste-form", "paste-error", self._play_pasted)

    def _open(self) -> None:
        for button in by_id("deals").querySelectorAll('[data-action="shuffle"]'):
            chosen = button.dataset.value == self._session.settings.shuffle
            set_attributes(button, {"aria-current": "true" if chosen else None})
        by_id("number-error").textContent = ""
        by_id("deals").showModal()

    def _open_paste(self) -> None:
        by_id("paste-game").textContent = self._session.round.variant.title
        by_id("paste-error").textContent = ""
        by_id("paste").showModal()

    def _play_number(self) -> None:
        number = parse_deal_number(by_id("number").value)
        by_id("number").value = ""
        by_id("deals").close()
        self._dealer.open(self._session.round.variant, str(number))

    def _play_pasted(self) -> None:
        text = by_id("board").value
        position, doubts = read_board(self._session.round.variant, text)
        code = check_code(position.variant, board_code(position))
        by_id("paste").close()
        self._dealer.open(position.variant, code)
        if (fresh := _as_fresh_deal(text)) and fresh.variant != position.variant:
            title = fresh.variant.title
            switch = {
                f"Play it as {title}": partial(self._dealer.open, fresh.variant, board_code(fresh))
            }
            self._message.say(f"This looks like a deal of {title}.", switch, large=True)
        elif doubts:
            edit = {"Edit the board": self._open_paste}
            self._message.say("Check that this is your board.", edit, details=doubts, large=True)


def _as_fresh_deal(text: str) -> Position | None:
    """The board, in whichever game it has the shape of a fresh deal."""
    for variant in VARIANTS.values():
        with suppress(NotationError):
            if is_shaped_as_dealt(position := parse_board(variant, text)):
                return position
    return None
