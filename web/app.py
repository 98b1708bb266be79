"""Builds the page's parts and connects them."""

import json
from datetime import date

from js import Date, document, window

from fan.engine.variant import Variant
from fan.saves.store import PREFIX, Store
from fan.session.clocks import Clocks
from fan.session.session import Change, Event, Session
from web.browser.actions import Actions
from web.browser.dom import Timer, by_id, listen
from web.browser.storage import LocalStorage
from web.browser.updates import keep_offline
from web.coach.client import SolverClient
from web.coach.hints import Hints
from web.coach.review import Review
from web.coach.searches import Searches
from web.coach.solution import Solution
from web.coach.watch import Assessor, VerdictBadge
from web.dialogs import close_on_backdrop_click
from web.flow.address import Address
from web.flow.dealer import Dealer, random_below
from web.flow.ending import Ending
from web.input.early import play_early_input
from web.input.hand import Hand
from web.input.keyboard import Keyboard
from web.input.peek import Peek
from web.input.pointer import Pointer
from web.table.notes import Note
from web.table.sounds import Sounds
from web.table.table import Table
from web.table.view import View


def start() -> None:
    actions, table, client, storage = Actions(), Table(), SolverClient(), LocalStorage()
    message, notice, offer = Note("message"), Note("notice"), Note("offer")
    store = Store(storage, lambda trouble: notice.say(trouble.value))
    session = Session(store, Clocks(_today), _first_deal)
    searches = Searches(session, client, message)
    address = Address(session, message, actions)
    dealer = Dealer(session, message, searches, actions)
    # Before anything is drawn, so that the linked board is the first one seen.
    address.follow(dealer)

    def changed(change: Change) -> None:
        address.drop_if_outdated()
        if change.event is not Event.SETTINGS:
            message.close()
        if change.event is Event.PLAYED:
            storage.ask_to_persist()

    # Listeners run in the order in which they are added, and the parts below rely on the view's.
    session.listeners.append(changed)
    view = View(session, table)
    hand = Hand(session, table, message, Sounds(session))
    peek = Peek(session, table, message)
    pointer = Pointer(session, table, hand, peek)
    Keyboard(session, table, hand, peek, actions)

    hints = Hints(session, table, hand, message, searches, actions)
    Solution(session, table, searches, hints, actions)
    Review(session, table, message, searches, actions)
    ending, badge = Ending(session, table, searches), VerdictBadge(session, searches)

    assessor = Assessor(session, searches)

    def add_dialogs() -> None:
        # Imported late: they are a good part of the page's code, and a game needs none of them.
        from web.dialogs.backup import Backup
        from web.dialogs.daily import Daily
        from web.dialogs.deals import DealsMenu
        from web.dialogs.players import PlayersDialog
        from web.dialogs.settings import SettingsDialog
        from web.dialogs.statistics import StatisticsDialog

        DealsMenu(session, dealer, message, actions)
        SettingsDialog(session, actions)
        Backup(session, actions)
        Daily(session, dealer, PlayersDialog(session, actions), message, actions)
        StatisticsDialog(session, dealer, searches, assessor, actions)

    actions.add_the_rest = add_dialogs
    close_on_backdrop_click()

    def open_menu() -> None:
        by_id("menu-player").textContent = session.players.name or "Playing as a guest"
        by_id("menu").showModal()

    def dismiss() -> None:
        for stop in (pointer.cancel, hand.release, searches.cancel, message.close):
            stop()

    actions.add(
        {
            "undo": session.undo,
            "redo": session.redo,
            "restart": session.restart,
            "menu": open_menu,
            "help": lambda: by_id("help").showModal(),
            "dismiss": dismiss,
        }
    )
    _follow_the_browser(session, view)

    painted = view.take_over()
    ending.refresh()
    badge.refresh()
    address.follow_daily()
    play_early_input(hand, actions, cards_were_right=painted)
    listen(
        window, "early-input", lambda _: play_early_input(hand, actions, cards_were_right=painted)
    )

    def settle_in() -> None:
        client.warm_up()
        dealer.prepare_next()
        keep_offline(lambda update: offer.say("A new version is ready.", {"Update": update}))

    Timer(settle_in).start(0)


def _follow_the_browser(session: Session, view: View) -> None:
    def set_visible(visible: bool) -> None:
        # A tab that closes while hidden must not put its picture over that of the one in use.
        if visible != session.is_visible:
            session.set_visible(visible)
            view.show_clock()
            view.save_picture()

    # Another tab writes several keys for one move; they are read once, when it has finished.
    catch_up = Timer(session.follow_storage)
    listen(
        window, "storage", lambda e: catch_up.start(30) if str(e.key).startswith(PREFIX) else None
    )
    listen(document, "visibilitychange", lambda _: set_visible(not document.hidden))
    listen(window, "pagehide", lambda _: set_visible(False))
    listen(window, "pageshow", lambda _: set_visible(not document.hidden))
    if document.hidden:
        session.set_visible(False)


def _today() -> date:
    """The date on the player's own calendar, asked anew each time as they may have travelled."""
    now = Date.new()
    return date(now.getFullYear(), now.getMonth() + 1, now.getDate())


def _first_deal(variant: Variant) -> int:
    """The winnable deal that the first paint chose, or another of those the page carries."""
    deals = [picture["deal"] for picture in json.loads(by_id("first-deals").text)[variant.key]]
    painted = document.body.getAttribute("data-first-deal")
    document.body.removeAttribute("data-first-deal")
    return int(painted if painted in deals else deals[random_below(len(deals))])
