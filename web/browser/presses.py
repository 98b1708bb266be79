"""Lets one gesture do one thing, however the page changes under it.

A tap ends in a click on whatever then lies under the finger, and the second half of a double
click falls on whatever the first half has opened or uncovered. Both are stopped here.
"""

from js import window
from pyodide.ffi import create_proxy

from web.browser.dom import Element, Event
from web.browser.geometry import Touch

_CONTROLS = "button, a, label, input, select, textarea, summary, #table, dialog"


def touch_of(event: Event) -> Touch:
    return Touch(event.clientX, event.clientY, event.timeStamp, event.pointerType == "mouse")


class Presses:
    def __init__(self) -> None:
        self._control: Element = None  # what the latest press began on
        self._release: Touch | None = None
        self._is_stray = self._is_second_tap = False
        handlers = {"pointerdown": self._down, "pointerup": self._up, "click": self._clicked}
        for name, handler in handlers.items():
            window.addEventListener(name, create_proxy(handler), True)  # before any other

    def _down(self, event: Event) -> None:
        touch, control = touch_of(event), event.target.closest(_CONTROLS)
        doubles = self._release is not None and touch.doubles(self._release)
        self._is_stray = doubles and control != self._control
        self._is_second_tap = doubles and not touch.mouse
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
            event.preventDefault()
            event.stopPropagation()

    def _is_meant(self, click: Event) -> bool:
        control = click.target.closest(_CONTROLS)
        if self._is_stray:
            return False
        if not control or control.matches("label *, #table"):  # a label passes its click on
            return True
        is_repeat = self._is_second_tap or click.detail > 1
        return control == self._control and not (is_repeat and control.hasAttribute("data-once"))
