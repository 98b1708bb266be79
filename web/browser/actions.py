"""Named commands. A button's `data-action` and a click made while Python started run the same."""

from collections.abc import Callable

from js import document

from web.browser.dom import Event, listen


class Actions:
    def __init__(self, close_dialog: Callable[[], object]) -> None:
        self._close_dialog = close_dialog
        self._handlers: dict[str, Callable[..., object]] = {}
        listen(document, "click", self._clicked)

    def add(self, handlers: dict[str, Callable[..., object]]) -> None:
        """A handler is passed the button's `data-value`, if the button has one."""
        self._handlers |= handlers

    def run(self, name: str, value: str | None = None) -> None:
        self._handlers[name](*([value] if value else []))

    def _clicked(self, event: Event) -> None:
        button = event.target.closest("[data-action]")
        if button and button.getAttribute("aria-disabled") != "true":
            if button.closest(".menu, #games"):
                self._close_dialog()
            self.run(button.dataset.action, button.getAttribute("data-value") or None)
        elif event.target.matches("dialog:not(.docked)"):  # its backdrop
            self._close_dialog()
