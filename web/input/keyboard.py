"""Playing by keyboard or screen reader: a focus that goes from pile to pile, and shortcuts."""

from js import document

from fan.engine.cards import Card
from fan.engine.moves import HOME, Move
from fan.engine.piles import fan_name
from fan.session.session import Session
from fan.text import words
from web.browser.actions import Actions
from web.browser.dom import Event, by_id, is_dialog_open, listen
from web.browser.geometry import pile_after_key
from web.input.hand import Hand
from web.input.peek import Peek
from web.table.notes import announce
from web.table.table import Table

_TRAVEL = ("ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End")
_LETTERS = {
    "u": "undo",
    "z": "undo",
    "y": "redo",
    "h": "hint",
    "w": "can-win",
    "n": "new-deal",
    "r": "restart",
    "?": "help",
}


class Keyboard:
    def __init__(
        self, session: Session, table: Table, hand: Hand, peek: Peek, actions: Actions
    ) -> None:
        self._session, self._table, self._hand, self._peek = session, table, hand, peek
        self._actions = actions
        self._pile = fan_name(0)
        self._rest_on(self._pile)
        listen(document, "keydown", self._pressed)
        listen(by_id("slots"), "focusin", lambda event: self._rest_on(event.target.dataset.slot))
        listen(by_id("slots"), "click", self._clicked)
        session.listeners.append(lambda _: self._stay_on_the_table())

    def _rest_on(self, pile: str) -> None:
        """One pile at a time is in the tab order."""
        self._table.slots[self._pile].tabIndex = -1
        self._table.slots[pile].tabIndex = 0
        self._pile = pile

    def _stay_on_the_table(self) -> None:
        if self._pile not in self._table.piles:
            self._rest_on(fan_name(0))

    def _pressed(self, event: Event) -> None:
        if is_dialog_open() or event.altKey:
            return
        key = event.key.lower()
        if event.ctrlKey or event.metaKey:
            if key not in ("z", "y"):
                return
            self._actions.run("redo" if key == "y" or event.shiftKey else "undo")
        elif key == "escape":
            self._actions.run("dismiss")
        elif event.key in _TRAVEL and not event.target.closest("ul"):
            self._travel(event.key, on_table=event.target.hasAttribute("data-slot"))
        elif key in ("enter", " ", "f", "i") and event.target.hasAttribute("data-slot"):
            if not event.repeat:
                self._use_pile(key)
        elif key in _LETTERS and self._session.settings.letter_keys:
            if not event.repeat or _LETTERS[key] in ("undo", "redo"):
                self._actions.run(_LETTERS[key])
        else:
            return
        event.preventDefault()

    def _travel(self, key: str, *, on_table: bool) -> None:
        self._peek.hide()
        boxes = self._table.boxes(self._table.piles)
        self._table.slots[
            pile_after_key(key, self._pile, boxes) if on_table else self._pile
        ].focus()

    def _use_pile(self, key: str) -> None:
        settings, card = self._session.settings, self._table.face_of(self._pile)
        if self._hand.held and key in ("enter", " "):
            self._hand.put_down(self._pile)
        elif self._hand.held and key == "f":
            self._hand.try_move(Move(self._hand.held, HOME))
        elif not isinstance(card, Card):
            announce("This pile is empty.")
        elif key == "f":
            self._hand.try_move(Move(card, HOME))
        elif key == "i":
            self._look_deeper()
        elif key == "enter" and settings.autoplay and not settings.tap_to_choose:
            self._hand.play(card)
        else:
            self._hand.pick_up(card)

    def _look_deeper(self) -> None:
        cards, shown = self._table.piles[self._pile].cards, self._peek.card
        card = cards[cards.index(shown) - 1] if shown and shown in cards else cards[-1]
        self._peek.show(card)
        if self._peek.card:
            announce(words.relations(self._session.position, card, with_places=True))

    def _clicked(self, event: Event) -> None:
        """A tap on an empty place, or a screen reader's click, which passes through the cards."""
        slot = event.target
        if not slot.hasAttribute("data-slot"):
            return
        by_pointer = (
            event.detail and document.elementFromPoint(event.clientX, event.clientY) == slot
        )
        if self._hand.held or not by_pointer:
            self._rest_on(slot.dataset.slot)
            self._use_pile("enter")
