"""The Deals menu, and its dialog for a deal number, a pasted board and links."""

from functools import partial

from fan.engine.cards import SUITS
from fan.engine.position import Position, unused_reserve
from fan.formats.codec import board_code, check_code
from fan.formats.notation import parse_deal_number
from fan.language import _
from fan.session.session import Session
from fan.text.words import board_name
from web.browser.actions import Actions
from web.browser.dom import by_id, set_attributes
from web.browser.forms import on_submit
from web.flow.dealer import Dealer
from web.table.notes import Choices, Note


class DealsMenu:
    def __init__(self, session: Session, dealer: Dealer, message: Note, actions: Actions) -> None:
        self._session, self._dealer, self._message = session, dealer, message
        actions.add({"deals": self._open, "board": self._open_board, "paste": self._open_paste})
        on_submit("number-form", "number-error", self._play_number)
        on_submit("paste-form", "paste-error", self._play_pasted)

    def _open(self) -> None:
        for button in by_id("deals").querySelectorAll('[data-action="shuffle"]'):
            chosen = button.dataset.value == self._session.settings.shuffle
            set_attributes(button, {"aria-current": "true" if chosen else None})
        by_id("deals").showModal()

    def _open_board(self) -> None:
        by_id("board-title").textContent = board_name(self._session.round.code)
        by_id("number-error").textContent = ""
        by_id("this-board").showModal()

    def _open_paste(self) -> None:
        variant = self._session.variant
        # The lines that this game has beside its fans, for someone in the middle of a game.
        fresh = Position(
            variant, (), (variant.starting_rank,) * len(SUITS), unused_reserve(variant)
        )
        by_id("board").placeholder = f"{fresh}JD KS 4S\n2D 9D 10H\n9♥ Q♦ 8♥\n…"
        by_id("paste-game").textContent = _(variant.title)
        by_id("paste-error").textContent = ""
        by_id("paste").showModal()

    def _play_number(self) -> None:
        number = parse_deal_number(by_id("number").value)
        by_id("number").value = ""
        by_id("this-board").close()
        self._dealer.open(self._session.variant, str(number))

    def _play_pasted(self) -> None:
        # Imported late: few visits need the forgiving reader.
        from fan.formats.reader import fresh_deal_of_another_game

        text = by_id("board").value
        other = fresh_deal_of_another_game(self._session.variant, text)
        if other is None:
            self._play_here(text)
            return
        # Nothing is opened until the player has chosen, so no stray game is left behind.
        by_id("paste").close()
        game = _(other.variant.title)
        choices: Choices = {
            _("Play it as {game}").format(game=game): partial(
                self._dealer.open, other.variant, board_code(other)
            ),
            _("Edit the board"): self._open_paste,
        }
        text = _("This looks like a deal of {game}.").format(game=game)
        self._message.say(text, choices, large=True)

    def _play_here(self, text: str) -> None:
        from fan.formats.reader import read_board

        position, doubts = read_board(self._session.variant, text)
        code = check_code(position.variant, board_code(position))
        by_id("paste").close()
        self._dealer.open(position.variant, code)
        if doubts:
            edit = {_("Edit the board"): self._open_paste}
            self._message.say(_("Check that this is your board."), edit, details=doubts, large=True)
