"""Playing by keyboard or screen reader: a focus that goes from pile to pile, and shortcuts."""

from js import document

from fan.engine.cards import SUITS, Card
from fan.engine.moves import HOME, Move
from fan.engine.piles import fan_name, foundation_name
from fan.language import _
from fan.session.session import Session
from web.browser.actions import Actions
from web.browser.dom import Event, by_id, is_dialog_open, listen
from web.browser.geometry import pile_after_key
from web.input.hand import Hand
from web.input.peek import Peek
from web.table.notes import announce
from web.table.table import Table

_TRAVEL = ("ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End")
_FOUNDATIONS = tuple(map(foundation_name, SUITS))
_SHORTCUTS = {
    "u": ("undo",),
    "z": ("undo",),
    "y": ("redo",),
    "h": ("hint",),
    "w": ("can-win",),
    "n": ("new-deal",),
    "r": ("restart",),
    "?": ("help",),
    **{str(number): ("pick-out", suit) for number, suit in enumerate(SUITS, 1)},
}


def _key_of(event: Event) -> str:
    """Where the layout has no Latin letters, a key stands for the letter in its place."""
    key, code = str(event.key).lower(), str(event.code)
    return code[-1].lower() if not key.isascii() and code.startswith(("Key", "Digit")) else key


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

    def _rest_on(self, pile: str) -> None:
        """One pile at a time is in the tab order."""
        self._table.slots[self._pile].tabIndex = -1
        self._table.slots[pile].tabIndex = 0
        self._pile = pile

    def stay_on_the_table(self) -> None:
        if self._pile not in self._table.piles:
            self._rest_on(fan_name(0))

    def _pressed(self, event: Event) -> None:
        if is_dialog_open() or event.altKey or not hasattr(event, "key"):  # autofill has no key
            return
        key, on_table = _key_of(event), event.target.hasAttribute("data-slot")
        letters = self._session.settings.letter_keys
        if event.ctrlKey or event.metaKey:
            if key not in ("z", "y"):
                return
            self._actions.run("redo" if key == "y" or event.shiftKey else "undo")
        elif key == "escape":
            self._actions.run("dismiss")
        elif event.key in _TRAVEL and not event.target.closest("ul, .words"):
            self._travel(event.key, on_table=on_table)
        elif on_table and (key in ("enter", " ") or (letters and key in ("f", "i"))):
            if not event.repeat:
                self._use_pile(key)
        elif letters and key in _SHORTCUTS:
            if not event.repeat or _SHORTCUTS[key][0] in ("undo", "redo"):
                self._actions.run(*_SHORTCUTS[key])
        else:
            return
        event.preventDefault()

    def _travel(self, key: str, *, on_table: bool) -> None:
        self._peek.hide()
        boxes = self._table.boxes(self._table.piles)
        pile = pile_after_key(key, self._pile, boxes) if on_table else self._pile
        self._table.slots[pile].focus()

    def _use_pile(self, key: str) -> None:
        hand, card = self._hand, self._table.face_of(self._pile)
        if key == "i":
            self._peek.look_deeper(self._pile)
        elif hand.held and key == "f":
            hand.try_move(Move(hand.held, HOME))
        elif hand.held and key == "enter" and card == hand.held:
            hand.tap(hand.held)
        elif hand.held:
            hand.put_down(self._pile)
        elif self._pile in _FOUNDATIONS:
            hand.send_safe_cards_home()
        elif not isinstance(card, Card):
            announce(_("This pile is empty."))
        elif key == "f":
            hand.try_move(Move(card, HOME))
        elif hand.choose_draw(self._pile):
            return
        elif key == "enter" and self._session.settings.autoplay:
            hand.tap(card)
        else:
            hand.pick_up(card)

    def _clicked(self, event: Event) -> None:
        """A tap on an empty place, or a screen reader's click, which passes through the cards."""
        slot = event.target
        if not slot.hasAttribute("data-slot"):
            return
        pile = slot.dataset.slot
        by_pointer = (
            event.detail and document.elementFromPoint(event.clientX, event.clientY) == slot
        )
        if self._hand.held or not by_pointer:
            self._rest_on(pile)
            self._use_pile("enter")
