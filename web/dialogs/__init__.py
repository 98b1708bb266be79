"""The menu, the game picker, the deals and the help. Their fixed text is in web/parts/."""

from fan.language import _
from fan.session.session import Session
from web.browser.actions import Actions
from web.browser.dom import by_id
from web.dialogs.deals import DealsMenu
from web.dialogs.games import GamePicker
from web.dialogs.paste import PasteDialog
from web.flow.dealer import Dealer
from web.table.notes import Note


def add_dialogs(session: Session, dealer: Dealer, message: Note, actions: Actions) -> None:
    def open_menu() -> None:
        by_id("menu-player").textContent = session.players.name or _("Playing as a guest")
        by_id("menu").showModal()

    DealsMenu(session, dealer, actions)
    PasteDialog(session, dealer, message, actions)
    GamePicker(session, actions)
    actions.add({"menu": open_menu, "help": lambda: by_id("help").showModal()})
