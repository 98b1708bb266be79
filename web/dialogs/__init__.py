"""The dialogs and menus. Their fixed text is in web/parts/."""

from collections.abc import Callable

from js import document

from fan.engine.errors import NotationError
from web.browser.dom import Event, by_id, listen


def close_on_backdrop_click() -> None:
    pressed_outside = False

    def is_outside(event: Event) -> bool:
        return bool(event.target.matches("dialog:not(.docked)"))

    def pressed(event: Event) -> None:
        nonlocal pressed_outside
        pressed_outside = is_outside(event)

    def clicked(event: Event) -> None:
        # A press inside that ends outside, as in selecting text, is no wish to leave.
        if pressed_outside and is_outside(event):
            event.target.close()

    listen(document, "pointerdown", pressed)
    listen(document, "click", clicked)


def on_submit(form: str, error: str, handler: Callable[[], object]) -> None:
    """Runs a form's handler. Bad input is explained beside the field and left there to mend."""

    def submitted(event: Event) -> None:
        event.preventDefault()
        by_id(error).textContent = ""
        try:
            handler()
        except NotationError as reason:
            by_id(error).textContent = str(reason)

    listen(by_id(form), "submit", submitted)
