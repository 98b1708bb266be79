"""Lets one gesture do one thing, however the page changes under it.

A tap ends in a click on whatever then lies under the finger. The second half of a double click
falls on whatever the first half has opened or uncovered, and a held or doubled Enter on whatever
has been given the focus. All are stopped here, as is a second press of a `data-once` button.
"""

from js import document, window
from pyodide.ffi import create_proxy

from web.browser.dom import Element, Event, listen
from web.browser.geometry import DOUBLE_MILLISECONDS, Touch

_CONTROLS = "button, a, label, input, select, textarea, summary, #table, .note, dialog"
_SLOW_DOUBLE_MILLISECONDS = 700  # an unpractised finger's double tap


def touch_of(event: Event) -> Touch:
    return Touch(event.clientX, event.clientY, event.timeStamp, event.pointerType == "mouse")


def _swallow(event: Event) -> None:
    event.preventDefault()
    event.stopPropagation()


class Presses:
    def __init__(self) -> None:
        self._control: Element = None  # what the latest press began on
        self._release: Touch | None = None
        self._is_stray = self._is_second_tap = False
        self._keyed: Element = None  # what Enter or Space was pressed on, if that is the latest key
        self._landed: Element = None  # where that left the focus
        self._key_time = 0.0
        handlers = {
            "pointerdown": self._down,
            "pointerup": self._up,
            "click": self._clicked,
            "keydown": self._key_down,
        }
        for name, handler in handlers.items():
            window.addEventListener(name, create_proxy(handler), True)  # before any other
        for name in ("keyup", "click"):  # Space clicks only after it has come up
            listen(window, name, self._note_focus)

    def _note_focus(self, _event: Event) -> None:
        if self._keyed is not None:
            self._landed = document.activeElement

    def _down(self, event: Event) -> None:
        touch, control = touch_of(event), event.target.closest(_CONTROLS)
        last, self._keyed = self._release, None
        self._is_stray = last is not None and touch.doubles(last) and control != self._control
        is_soon = last is not None and touch.time - last.time < _SLOW_DOUBLE_MILLISECONDS
        self._is_second_tap = is_soon and not touch.mouse and control == self._control
        if self._is_stray:
            event.stopPropagation()
        else:
            self._control = control

    def _up(self, event: Event) -> None:
        self._release = None if self._is_stray else touch_of(event)

    def _clicked(self, event: Event) -> None:
        # A key and a screen reader click without a press.
        if self._release is None and not self._is_stray:
            return
        if event.detail and event.isTrusted and not self._is_meant(event):
            _swallow(event)

    def _key_down(self, event: Event) -> None:
        if getattr(event, "key", "") not in ("Enter", " "):  # autofill has no key
            self._keyed = None
            return
        target, is_soon = event.target, event.timeStamp - self._key_time <= DOUBLE_MILLISECONDS
        # A focus that has been moved on since, as by a screen reader, makes it a new press.
        is_doubled = is_soon and target == self._landed
        is_repeat = self._keyed is not None and (event.repeat or is_doubled)
        self._key_time = event.timeStamp
        if is_repeat and (target != self._keyed or target.hasAttribute("data-once")):
            _swallow(event)
        else:
            self._keyed = target

    def _is_meant(self, click: Event) -> bool:
        control = click.target.closest(_CONTROLS)
        if self._is_stray:
            return False
        if not control or control.matches("label *"):  # a label passes its click on
            return True
        is_repeat = self._is_second_tap or click.detail > 1
        return control == self._control and not (is_repeat and control.hasAttribute("data-once"))
