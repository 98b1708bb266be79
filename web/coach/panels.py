"""The lesson, the review and the solution each have a panel beside the table, one at a time.

None is modal: the table gives way to it and takes no input, while the toolbar still works.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from js import document

from web.browser.actions import Actions
from web.browser.dom import Element, Event, is_dialog_open, listen, set_attributes
from web.coach.teller import Teller
from web.table.notes import focus_table
from web.table.screen import Screen

_STEPS = {"ArrowLeft": -1, "ArrowUp": -1, "ArrowRight": 1, "ArrowDown": 1}


class Panel(NamedTuple):
    dialog: Element
    on_close: Callable[[], object] | None = None  # however it comes to close
    on_dismiss: Callable[[], object] | None = None  # after that, if the player closed it
    step: Callable[[int], object] | None = None  # what the arrow keys do


def enable(button: Element, is_usable: bool) -> None:
    """Unlike a hidden or disabled button, it keeps its place and the focus."""
    button.setAttribute("aria-disabled", "false" if is_usable else "true")


class Panels:
    def __init__(self, screen: Screen, teller: Teller, actions: Actions) -> None:
        self._screen, self._teller, self._actions = screen, teller, actions
        self._open: Panel | None = None
        self._is_kept = False
        listen(document, "keydown", self._pressed)
        actions.add({"close-panel": self.dismiss})

    def open(self, panel: Panel) -> None:
        self._take_down()
        self._actions.run("dismiss")  # whatever was held, said or being searched for
        self._open = panel
        self._dock(panel.dialog.id)
        focused = document.activeElement
        panel.dialog.show()
        if is_dialog_open():
            focused.focus()

    def interrupt(self) -> None:
        """A change to the game ends the panel, unless it is the panel's own."""
        if not self._is_kept:
            self.close()

    @contextmanager
    def kept_open(self) -> Iterator[None]:
        self._is_kept = True
        try:
            yield
        finally:
            self._is_kept = False

    def close(self) -> None:
        if self._open:
            self._dock(None)
            self._take_down()
            self._screen.view.show_instead(None)
            if not document.activeElement.offsetParent:  # what had the focus before has gone
                focus_table()

    def dismiss(self) -> None:
        panel = self._open
        self.close()
        if panel and panel.on_dismiss:
            panel.on_dismiss()

    def _dock(self, name: str | None) -> None:
        set_attributes(document.body, {"data-docked": name})
        self._screen.table.element.inert = name is not None

    def _take_down(self) -> None:
        panel, self._open = self._open, None
        if panel:
            self._teller.clear()
            panel.dialog.close()
            if panel.on_close:
                panel.on_close()

    def _pressed(self, event: Event) -> None:
        if not self._open or is_dialog_open():
            return
        if event.key == "Escape":
            self.dismiss()
        elif event.key in _STEPS and self._open.step and not event.altKey:
            event.preventDefault()
            self._open.step(_STEPS[event.key])
