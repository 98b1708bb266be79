"""Mouse, touch and pen: telling a tap from a hold from a drag. One pointer acts at a time."""

from js import requestAnimationFrame, window
from pyodide.ffi import JsException, create_proxy

from fan.engine import rules
from fan.engine.cards import ACE, CARDS, SUITS, Card
from fan.engine.piles import foundation_name, pile_of
from web.browser.dom import Event, Timer, listen
from web.browser.geometry import Touch
from web.browser.presses import touch_of
from web.input.drag import Drag
from web.input.hand import Hand
from web.input.peek import Peek
from web.table.view import View

_HOLD_MILLISECONDS = 450
_SLOW_TAP_MILLISECONDS = 900  # a hold takes this long on a card that a tap would play
_HOVER_MILLISECONDS = 500
_ACES = {foundation_name(suit): Card(ACE, suit) for suit in SUITS}


def _slip(touch: Touch) -> tuple[int, int]:
    """The pixels and milliseconds within which a press that moves is still a click."""
    return (14, 250) if touch.mouse else (28, _HOLD_MILLISECONDS)


class _Press:
    def __init__(self, pointer: int, card: Card, start: Touch) -> None:
        self.pointer, self.card, self.start = pointer, card, start
        self.latest = start
        self.may_tap = True
        self.is_home = False  # it is on a foundation
        self.drag: Drag | None = None


class Pointer:
    def __init__(self, view: View, hand: Hand, peek: Peek) -> None:
        table = view.table
        self._view, self._table, self._hand, self._peek = view, table, hand, peek
        self._press: _Press | None = None
        self._last_play: Touch | None = None
        self._hover: tuple[Card, Touch] | None = None
        self._hold_timer = Timer(self._held)
        self._hover_timer = Timer(self._hovered)
        self._frame_wanted = False
        self._draw_proxy = create_proxy(self._draw)
        listen(table.element, "pointerdown", self._down)
        listen(table.element, "pointermove", self._move)
        listen(table.element, "pointerleave", lambda _: self._stop_hovering())
        listen(table.element, "contextmenu", lambda event: event.preventDefault())
        # Else Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
        listen(table.element, "touchmove", lambda event: self._press and event.preventDefault())
        listen(window, "pointerup", self._up)
        listen(window, "pointercancel", self._cancelled)
        for interruption in ("resize", "blur"):
            listen(window, interruption, lambda _: self.cancel())

    def cancel(self) -> None:
        """Ends any gesture, leaving the card where it was."""
        press, self._press = self._press, None
        self._hold_timer.stop()
        self._stop_hovering()
        if press and press.drag:
            press.drag.end()
            self._hand.release()

    def _down(self, event: Event) -> None:
        if event.button != 0 or (self._press and not event.isPrimary):
            return
        if event.target.closest("button"):
            return
        if on_pile := self._view.scene.on_pile:
            if pile := event.target.getAttribute("data-pile") or event.target.getAttribute(
                "data-slot"
            ):
                on_pile(pile)
            return
        touch = touch_of(event)
        card = self._table.card_at(event.target, touch.x, touch.y)
        if on_card := self._view.scene.on_card:
            if card:
                on_card(card)
            return
        if self._peek.card and self._hover and not touch.has_left(self._hover[1]):
            card = self._hover[0]  # its fan may have opened out under the resting pointer
        self.cancel()
        pile = event.target.getAttribute("data-slot")
        if card is None and not self._hand.held:
            card = _ACES.get(pile)  # an empty foundation answers as a filled one does
        if card is None:
            if not pile:
                self._hand.release()
            return
        self._press = _Press(event.pointerId, card, touch)
        self._press.is_home = pile in _ACES or self._view.scene.position.is_home(card)
        may_play = self._hand.can_lift(card) and rules.moves_of(self._view.scene.position, card)
        self._hold_timer.start(_SLOW_TAP_MILLISECONDS if may_play else _HOLD_MILLISECONDS)
        try:  # noqa: SIM105
            self._table.element.setPointerCapture(event.pointerId)
        except JsException:
            pass  # the pointer is already gone, and its release still reaches the window

    def _move(self, event: Event) -> None:
        press, touch = self._press, touch_of(event)
        if press is None:
            if event.pointerType != "touch" and self._view.scene.can_move:
                self._track_hover(CARDS.get(event.target.getAttribute("data-card")), touch)
        elif event.pointerId == press.pointer:
            if touch.mouse and not event.buttons:  # released where we could not see it
                self.cancel()
            else:
                self._follow(press, touch)

    def _follow(self, press: _Press, touch: Touch) -> None:
        press.latest = touch
        if press.is_home:
            self._pull_at_foundation(press, touch)
        elif press.drag is None and touch.has_left(press.start):
            position = self._view.scene.position
            if self._peek.card and not self._hand.can_lift(press.card):
                return  # only looking, perhaps moving the finger out of the way
            self._hold_timer.stop()
            self._peek.hide()
            source = pile_of(position, press.card)
            drag = Drag(self._table, self._hand, press.card, source, press.start)
            if not drag.begin():
                self._press = None
                return
            press.drag = drag
        if press.drag and not self._frame_wanted:
            self._frame_wanted = True
            requestAnimationFrame(self._draw_proxy)

    def _pull_at_foundation(self, press: _Press, touch: Touch) -> None:
        """A slip is still a tap. Any further is a try at taking the card back."""
        if touch.distance(press.start) >= _slip(touch)[0]:
            self.cancel()
            if self._view.scene.position.is_home(press.card):
                self._hand.pick_up(press.card)

    def _draw(self, _time: float) -> None:
        self._frame_wanted = False
        if self._press and self._press.drag:
            self._press.drag.draw(self._press.latest)

    def _up(self, event: Event) -> None:
        press, touch = self._press, touch_of(event)
        if press is None or event.pointerId != press.pointer:
            return
        pile = press.drag.pile_under(touch) if press.drag else None
        if press.drag and pile:
            self._press = None
            press.drag.end()
            self._hand.put_down(pile)
        self.cancel()
        # A click that slips a little, and so lands on no other pile, is still a click.
        pixels, milliseconds = _slip(touch)
        is_near, took = touch.distance(press.start) < pixels, touch.time - press.start.time
        slipped = not pile and is_near and took < milliseconds
        if (press.may_tap and not press.drag) or slipped:
            self._tap(press, touch)

    def _tap(self, press: _Press, release: Touch) -> None:
        if self._last_play and press.start.doubles(self._last_play):
            self._last_play = None
            return
        before = self._view.scene.position
        if press.is_home and not self._hand.held:
            self._hand.send_safe_cards_home()
        else:
            self._hand.tap(press.card)
        self._last_play = release if self._view.scene.position is not before else None

    def _cancelled(self, event: Event) -> None:
        if self._press and event.pointerId == self._press.pointer:
            self.cancel()

    def _held(self) -> None:
        if self._press:
            self._press.may_tap = False
            if self._press.is_home:
                self._peek.pick_out(self._press.card.suit)
            else:
                self._peek.show(self._press.card)

    def _track_hover(self, card: Card | None, touch: Touch) -> None:
        if self._hover and (card == self._hover[0] or not touch.has_left(self._hover[1])):
            if card == self._hover[0]:
                self._hover = (card, touch)
            return
        position, shown = self._view.scene.position, self._peek.card
        if card and shown and position.fan_of(card) == position.fan_of(shown):
            self._peek.show(card)
        else:
            self._stop_hovering()
            if card:
                self._hover_timer.start(_HOVER_MILLISECONDS)
        self._hover = (card, touch) if card else None

    def _hovered(self) -> None:
        if self._hover and not self._hand.held and not self._peek.would_interrupt:
            self._peek.show(self._hover[0])

    def _stop_hovering(self) -> None:
        self._hover = None
        self._hover_timer.stop()
        self._peek.hide()
