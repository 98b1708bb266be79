"""Playing by keyboard or screen reader: a focus that goes from pile to pile, and shortcuts."""

from functools import partial

from js import document

from fan.engine.cards import SUITS, Card
from fan.engine.moves import HOME, REDEAL, Move
from fan.engine.piles import fan_name
from fan.language import _
from fan.modes import commands
from fan.modes.scene import Act
from fan.modes.stack import ModeStack
from web.browser.dom import Element, Event, by_id, listen
from web.browser.geometry import DOUBLE_MILLISECONDS, pile_after_key
from web.input.hand import FOUNDATIONS, Hand
from web.input.peek import Peek
from web.table.notes import announce
from web.table.view import View

_TRAVEL = ("ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End")
_STOCK = ("redeal", "draw")  # one place on the table, which shows at most one of them
_ONCE = ("enter", "d", "n")  # doubled, each would act on what its first press has brought up
_STEPS = {"ArrowLeft": "back", "ArrowUp": "back", "ArrowRight": "forward", "ArrowDown": "forward"}
_REPEATING = ("u", "z", "y")


def _key_of(event: Event) -> str:
    """Where the layout has no Latin letters, a key stands for the letter in its place."""
    key, code = str(event.key).lower(), str(event.code)
    return code[-1].lower() if not key.isascii() and code.startswith(("Key", "Digit")) else key


class Keyboard:
    def __init__(self, modes: ModeStack, view: View, hand: Hand, peek: Peek, cancel: Act) -> None:
        self._modes, self._view, self._table = modes, view, view.table
        self._hand, self._peek, self._cancel = hand, peek, cancel
        self._shortcuts: dict[str, Act] = {
            "u": lambda: modes.top.undo(),
            "z": lambda: modes.top.undo(),
            "y": lambda: modes.top.redo(),
            "r": lambda: modes.top.restart(),
            "d": self._use_stock,
            "h": partial(commands.hint, modes),
            "w": partial(commands.can_win, modes),
            "n": modes.dealer.new_deal,
            "?": partial(modes.open_dialog, "help"),
            **{str(number): partial(peek.pick_out, suit) for number, suit in enumerate(SUITS, 1)},
        }
        self._pile = fan_name(0)
        self._rest_on(self._pile)
        self._traced: Card | None = None
        self._last_play = "", 0.0  # the latest key and its time, if it must not be doubled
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
        if self._modes.dialog or event.altKey or not hasattr(event, "key"):  # autofill has no key
            return
        key, on_table = _key_of(event), event.target.hasAttribute("data-slot")
        letters, before = self._modes.session.settings.letter_keys, self._modes.position
        (last_key, last_time), self._last_play = self._last_play, ("", 0.0)
        is_doubled = key == last_key and event.timeStamp - last_time <= DOUBLE_MILLISECONDS
        is_fresh, was_holding = not (event.repeat or is_doubled), self._hand.held
        panel = None if on_table else self._view.scene.panel
        if event.ctrlKey or event.metaKey:
            if key not in ("z", "y"):
                return
            self._shortcuts["y" if event.shiftKey else key]()
        elif key == "escape":
            if not self._hand.held:
                commands.dismiss(self._modes)
            self._cancel()
        elif event.key in _STEPS and panel and panel.steps:
            self._view.panel.step(_STEPS[event.key])
        elif event.key in ("Home", "End") and panel and panel.moves:
            self._modes.top.restart() if key == "home" else self._view.panel.go_to_end()
        elif event.key in _TRAVEL and not event.target.closest("ul, .words"):
            self._travel(event.key, event.target)
        elif on_table and (key in ("enter", " ") or (letters and key in ("f", "i", "t"))):
            if is_fresh:
                self._use_pile(key)
        elif letters and key in self._shortcuts:
            if is_fresh or key in _REPEATING:
                self._shortcuts[key]()
        else:
            return
        if key in _ONCE and not was_holding and self._modes.position is not before:
            self._last_play = key, event.timeStamp
        event.preventDefault()

    def _travel(self, key: str, focused: Element) -> None:
        self._peek.hide()
        stock = [name for name in _STOCK if not by_id(name).hidden]
        boxes = self._table.boxes([*self._table.piles, *stock])
        here = focused.getAttribute("data-slot") or focused.id
        self._table.focus(pile_after_key(key, here, boxes) if here in boxes else self._pile)

    def _use_stock(self) -> None:
        if self._view.scene.can_move:
            is_draw = self._modes.position.can_draw
            self._hand.toggle_draw() if is_draw else self._hand.try_move(REDEAL)

    def _use_pile(self, key: str) -> None:
        hand, card = self._hand, self._table.face_of(self._pile)
        if on_pile := self._view.scene.on_pile:
            on_pile(self._pile)
        elif key == "t" or self._view.scene.on_card:
            self._trace()
        elif key == "i":
            self._peek.look_deeper(self._pile)
        elif hand.held and key == "f":
            hand.try_move(Move(hand.held, HOME))
        elif hand.held and key == "enter" and card == hand.held:
            hand.tap(hand.held)
        elif hand.held:
            hand.put_down(self._pile)
        elif self._pile in FOUNDATIONS:
            hand.send_safe_cards_home()
        elif not isinstance(card, Card):
            announce(_("This pile is empty."))
        elif key == "f":
            hand.try_move(Move(card, HOME))
        elif hand.choose_draw(self._pile):
            return
        elif key == "enter" and self._modes.session.settings.autoplay:
            hand.tap(card)
        else:
            hand.pick_up(card)

    def _trace(self) -> None:
        """A pile's uncovered card, and each time after that the one beneath."""
        cards, last = self._table.piles[self._pile].cards, self._traced
        if not cards:
            announce(_("This pile is empty."))
            return
        is_again = self._view.scene.on_card and last in cards
        self._traced = cards[cards.index(last) - 1] if last and is_again else cards[-1]
        commands.trace(self._modes, self._traced)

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
