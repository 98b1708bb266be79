"""Builds the page's parts: a session, the modes over it, what draws them and what feeds them."""

import json
from collections.abc import Callable
from functools import partial

from js import document, window

from fan.engine.deals import random_deal_number
from fan.engine.variant import Variant
from fan.language import _
from fan.modes import commands
from fan.modes.scene import BRIEFLY, Button, Change, Event, Message
from fan.modes.stack import ModeStack
from fan.saves.migration import is_earlier_key
from fan.saves.shelf import Shelf
from fan.saves.store import PREFIX
from fan.session.clocks import Clocks
from fan.session.session import Session
from web.address import Address, recall_tab
from web.browser import locale
from web.browser.actions import Actions
from web.browser.dom import Timer, by_id, listen
from web.browser.storage import open_store
from web.browser.updates import keep_offline
from web.dialogs import Dialogs
from web.dialogs.menus import add_menus
from web.host import PageHost, random_below
from web.input import Controls
from web.records import Records
from web.table.view import View


class App:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.host = PageHost()
        self.modes = self.host.modes = modes = ModeStack(self.session, self.host)
        self.actions = actions = Actions(modes.close_dialog)
        self.view = View(modes)
        self.controls = Controls(modes, self.view, actions)
        self.dialogs = Dialogs(modes, actions)
        add_menus(modes, self.dialogs, actions)
        self.records = Records(modes, self.dialogs, actions)
        self.address = Address(modes, self._open_by_name)
        asked = {
            "hint": commands.hint,
            "nudge": commands.nudge,
            "can-win": commands.can_win,
            "review": commands.review,
            "puzzles": commands.puzzles,
            "course": commands.learn,
            "edit": commands.edit,
        }
        actions.add({name: partial(command, modes) for name, command in asked.items()})
        actions.add(
            {
                "undo": lambda: modes.top.undo(),
                "redo": lambda: modes.top.redo(),
                "restart": lambda: modes.top.restart(),
                "close-panel": modes.close,
                "new-deal": modes.dealer.new_deal,
                "shuffle": modes.dealer.choose_shuffle,
                "today": modes.daily.open_today,
            }
        )

    def start(self) -> None:
        self.address.follow()  # first, so that the linked board is the first one seen
        self.modes.update()
        painted = self.view.take_over(scene := self.modes.scene())
        self.modes.on_change = self._draw
        self._draw_around(scene.dialog, Change())
        self._follow_the_browser()
        self.controls.play_early_input(cards_were_right=painted)
        Timer(self._settle_in).start(0)

    def _open_by_name(self, name: str) -> None:
        """What an address asks for with `open=`. It is no command, so nothing else can be run."""
        if name in ("today", *self.dialogs.names):
            self.actions.run(name)

    def _draw(self, change: Change) -> None:
        scene = self.modes.scene()
        if change.event is not Event.NONE or scene.mode != self.view.scene.mode:
            self.controls.cancel()
        if not scene.dialog:
            self.dialogs.show("")  # first, since nothing under a dialog can take the focus
        self.view.draw(scene, change)
        self._draw_around(scene.dialog, change)

    def _draw_around(self, dialog: str, change: Change) -> None:
        self.controls.update(change)
        self.dialogs.show(dialog)
        self.address.update()
        self.records.update()

    def _settle_in(self) -> None:
        """Starts what would have slowed the start."""
        self.host.solver.warm_up()
        self.modes.dealer.prepare_next()
        keep_offline(self._offer_update, self._say_offline_ready)

    def _offer_update(self, update: Callable[[], None]) -> None:
        ready = Message(_("A new version is ready."), (Button(_("Update"), update),))
        self.modes.offers.make(ready, lasting=True)

    def _say_offline_ready(self) -> None:
        self.modes.offers.make(
            Message(_("The game is now ready to play offline."), seconds=BRIEFLY)
        )

    def _follow_the_browser(self) -> None:
        session = self.session

        def set_visible(visible: bool) -> None:
            # A tab that closes while hidden must not put its picture over that of the one in use.
            if visible != session.is_visible:
                session.set_visible(visible)
                self.modes.daily.greet()
                self.modes.redraw()
                self.view.save_picture()

        # A tab of an earlier version writes several keys for one move; they are read at its end.
        catch_up = Timer(session.follow_old_tabs)
        listen(
            window,
            "storage",
            lambda e: catch_up.start(100) if is_earlier_key(str(e.key)[len(PREFIX) :]) else None,
        )
        listen(document, "visibilitychange", lambda _event: set_visible(not document.hidden))
        listen(window, "pagehide", lambda _event: set_visible(False))
        listen(window, "pageshow", lambda _event: set_visible(not document.hidden))
        if document.hidden:
            session.set_visible(False)


def first_deal(variant: Variant) -> int:
    """The deal that the first paint chose, or another of the easy ones that the page carries."""
    pictures = json.loads(by_id("first-deals").text).get(variant.key)
    if not pictures:
        return random_deal_number(random_below)
    deals = [picture["deal"] for picture in pictures]
    painted = document.body.getAttribute("data-first-deal")
    document.body.removeAttribute("data-first-deal")
    return int(painted if painted in deals else deals[random_below(len(deals))])


async def start() -> None:
    store, tab = await open_store(), recall_tab()
    if tab:
        await Shelf(store, tab.player, tab.variant).fetch([tab.code])
    app = App(Session(store, Clocks(locale.today), first_deal, tab))
    await app.address.fetch_linked_game()
    app.start()
