"""The page's address: following a link, and making links and texts to pass on."""

import re

from js import history, location, navigator
from pyodide.ffi import JsException

from fan.engine.errors import NotationError
from fan.formats.codec import board_code
from fan.formats.links import Link, parse_link
from fan.language import _
from fan.session.session import Session
from web.browser.actions import Actions
from web.browser.dom import by_id, spawn
from web.flow import pages
from web.flow.dealer import Dealer
from web.table.notes import BRIEFLY, Note


def whole_address(link: Link) -> str:
    return pages.shared_address(str(link))


def copy(text: str, message: Note, confirmation: str) -> None:
    async def write() -> None:
        try:
            await navigator.clipboard.writeText(text)
        except (JsException, AttributeError):
            by_id("copy-text").value = text
            by_id("copy").showModal()
            by_id("copy-text").select()
        else:
            message.say(confirmation, seconds=BRIEFLY)

    spawn(write())


class Address:
    """A link stays in the address bar for as long as its board is on the table."""

    def __init__(self, session: Session, message: Note, dealer: Dealer, actions: Actions) -> None:
        self._session, self._message = session, message
        self._dealer, self._actions = dealer, actions
        self._link: Link | None = None
        actions.add({"copy-deal": self._copy_deal, "copy-position": self._copy_position})

    def open_linked_board(self) -> None:
        try:
            link = parse_link(pages.read_query())
        except NotationError as error:
            self._clear()
            self._message.say(_("This link cannot be opened."), details=[str(error)], large=True)
            return
        if link and link.code and not self._is_on_table(link):
            self._dealer.open(link.variant, link.code)
        elif link:
            self._session.switch_game(link.variant)
        self._link = link

    def follow_the_rest(self) -> None:
        """A daily board or a puzzle comes after the table is drawn, as it may need a dialog."""
        link = self._link
        if link and link.day:
            self._clear()
            self._actions.run("day", str(link.day))
        elif link and link.puzzle:
            self._clear()
            self._actions.run("puzzle", link.puzzle)

    def update(self) -> None:
        if self._link and not self._is_on_table(self._link):
            self._clear()

    def _is_on_table(self, link: Link) -> bool:
        round_ = self._session.round
        return link.variant == round_.variant and link.code in (None, round_.code)

    def _clear(self) -> None:
        language = re.search(r"[?&](lang=[\w-]+)", location.search)
        query = f"?{language[1]}" if language else ""
        game = self._session.round.variant.key
        history.replaceState(history.state, "", pages.address_for(game, query))
        self._link = parse_link(pages.read_query())  # a game's page is a link to that game

    def _copy_deal(self) -> None:
        round_ = self._session.round
        link = Link(round_.variant, round_.code, round_.day)
        copy(whole_address(link), self._message, _("Copied a link to this deal."))

    def _copy_position(self) -> None:
        round_ = self._session.round
        midway = round_.game.turns and not round_.is_won
        code = board_code(round_.game.position) if midway else round_.code
        link = Link(round_.variant, code)
        copy(whole_address(link), self._message, _("Copied a link to this position."))
