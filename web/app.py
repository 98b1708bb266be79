"""Builds the page's parts, and holds the one order in which they follow the game."""

from collections.abc import Callable

from js import MutationObserver, document, window
from pyodide.ffi import create_proxy

from fan.language import _
from fan.saves.store import PREFIX, Store
from fan.session.clocks import Clocks
from fan.session.session import Change, Event, Session
from web.browser import locale
from web.browser.actions import Actions
from web.browser.dom import Timer, listen, options
from web.browser.storage import LocalStorage, recall_place
from web.browser.updates import keep_offline
from web.coach import Coach
from web.dialogs import add_dialogs
from web.flow.address import Address
from web.flow.dealer import Dealer, first_deal
from web.flow.ending import Ending
from web.input import Controls
from web.learn import Learning
from web.records import Records
from web.table.notes import BRIEFLY
from web.table.screen import Screen


class App:
    def __init__(self) -> None:
        self.actions = actions = Actions()
        self.storage = LocalStorage()
        session = Session(Store(self.storage), Clocks(locale.today), first_deal, recall_place())
        self.session = session
        self.screen = screen = Screen(session)
        self.controls = Controls(session, screen, actions)
        self.coach = coach = Coach(session, screen, self.controls.hand, actions)
        self.dealer = dealer = Dealer(session, screen, coach, actions)
        self.address = Address(session, screen.message, dealer, actions)
        self.ending = Ending(session, screen, coach)
        self.records = Records(session, screen, coach, dealer, actions)
        self.learning = Learning(session, screen, coach, actions)
        add_dialogs(session, dealer, screen.message, actions)
        actions.add({"undo": session.undo, "redo": session.redo, "dismiss": self._dismiss})

    def start(self) -> None:
        self.address.open_linked_board()  # first, so that it is the first board seen
        painted = self.screen.view.take_over()
        self.session.on_change = self._update
        self._follow_the_browser()
        self._comment_on(Change(Event.OPENED))
        self.address.follow_the_rest()
        self.controls.play_early_input(cards_were_right=painted)
        Timer(self._settle_in).start(0)

    def _update(self, change: Change) -> None:
        """Drops what was about the position before, draws the new one, and then speaks of it."""
        self.controls.cancel()
        self.coach.interrupt(change)
        if change.event is not Event.SETTINGS:
            self.screen.message.close()
        self.screen.withdraw_offer(change)
        self.address.update()

        self.screen.view.update(change)
        self.screen.sounds.update(change)
        self.controls.update(change)

        self._comment_on(change)
        self.dealer.update(change)

    def _comment_on(self, change: Change) -> None:
        self.ending.update(change)
        self.coach.update(change)
        self.records.update(change)
        self.learning.update(change)

    def _dismiss(self) -> None:
        self.controls.cancel()
        self.coach.cancel()
        self.screen.message.close()

    def _settle_in(self) -> None:
        """Starts what would have slowed the start."""
        self.coach.searches.warm_up()
        self.dealer.prepare_next()
        keep_offline(self._offer_update, self._say_offline_ready)

    def _offer_update(self, update: Callable[[], None]) -> None:
        self.screen.offer_in_turn(_("A new version is ready."), {_("Update"): update}, lasting=True)

    def _say_offline_ready(self) -> None:
        self.screen.offer_in_turn(_("The game is now ready to play offline."), seconds=BRIEFLY)

    def _follow_the_browser(self) -> None:
        session, view = self.session, self.screen.view

        def set_visible(visible: bool) -> None:
            # A tab that closes while hidden must not put its picture over that of the one in use.
            if visible != session.is_visible:
                session.set_visible(visible)
                view.show_clock()
                view.save_picture()

        def dialogs_changed(*_changes: object) -> None:
            session.set_covered(bool(document.querySelector("dialog[open]")))
            view.show_clock()

        # Another tab writes several keys for one move; they are read once, when it has finished.
        catch_up = Timer(session.follow_storage)
        listen(
            window,
            "storage",
            lambda e: catch_up.start(30) if str(e.key).startswith(PREFIX) else None,
        )
        listen(document, "visibilitychange", lambda _event: set_visible(not document.hidden))
        listen(window, "pagehide", lambda _event: set_visible(False))
        listen(window, "pageshow", lambda _event: set_visible(not document.hidden))
        observer = MutationObserver.new(create_proxy(dialogs_changed))
        for dialog in document.querySelectorAll("dialog"):
            observer.observe(dialog, options(attributeFilter=["open"]))
        dialogs_changed()
        if document.hidden:
            session.set_visible(False)


def start() -> None:
    App().start()
