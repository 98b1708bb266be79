"""What the game says: notes in the dock, each also read out to a screen reader."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from js import document

from web.browser.dom import Element, Event, Timer, by_id, listen, make, set_attributes

Choices = Mapping[str, Callable[[], object]]
BRIEFLY = 4.0


def announce(text: str) -> None:
    """Tells a screen reader. Each is a new node, so that a repeated text is read again."""
    announcer = by_id("announcer")
    announcer.append(make("p", text))
    if announcer.childElementCount > 3:
        announcer.firstElementChild.remove()


def dock(dialog: Element, shown: bool) -> None:
    """Shows or closes a dialog that lies under the table, in the dock's place."""
    set_attributes(document.body, {"data-docked": dialog.id if shown else None})
    if shown:
        dialog.showModal()
    else:
        dialog.close()


class Note:
    """One place in the dock, holding one message at a time."""

    def __init__(self, name: str) -> None:
        self._element = by_id(name)
        self._always_large = self._element.classList.contains("large")
        self._choices: Choices = {}
        self._on_close: Callable[[], object] | None = None
        self._text = make("p")
        self._timer = Timer(self.close)
        self._open = self.is_brief = False
        listen(self._element, "click", self._clicked)

    def say(
        self,
        text: str,
        choices: Choices | None = None,
        *,
        details: Sequence[str] = (),
        spoken: str | None = None,
        seconds: float | None = None,
        large: bool = False,
        busy: bool = False,
        on_close: Callable[[], object] | None = None,
    ) -> None:
        """Shows `text` with a button for each choice, until it is closed or `seconds` pass."""
        self.close()
        self._open, self._choices, self._on_close = True, choices or {}, on_close
        self.is_brief = seconds is not None
        self._text.textContent = text
        words = make("div", self._text, class_="words")
        if details:
            words.append(make("ul", *map(partial(make, "li"), details), tabindex="0"))
        buttons = [make("button", label, data_choice=label) for label in self._choices]
        if seconds is None and not busy:
            buttons.append(
                make("button", "✕", class_="close", aria_label="Dismiss", data_choice="")
            )
        self._element.replaceChildren(
            *([make("progress", aria_label="Searching")] if busy else []),
            words,
            *([make("div", *buttons, class_="buttons")] if buttons else []),
        )
        self._element.classList.toggle("large", large or self._always_large)
        self._element.hidden = False
        if seconds is not None:
            self._timer.start(seconds * 1000)
        offers = [f"Buttons: {', '.join(self._choices)}."] if self._choices else []
        announce(" ".join([*([spoken] if spoken else [text, *details]), *offers]))

    def reword(self, text: str) -> None:
        """Changes the text without announcing it."""
        self._text.textContent = text

    def close_if_brief(self) -> None:
        if self.is_brief:
            self.close()

    def close(self) -> None:
        if not self._open:
            return
        if self._element.contains(document.activeElement):
            document.querySelector('.slot[tabindex="0"]').focus()
        self._open, self.is_brief, self._element.hidden = False, False, True
        self._timer.stop()
        on_close, self._on_close = self._on_close, None
        if on_close:
            on_close()

    def _clicked(self, event: Event) -> None:
        if button := event.target.closest("[data-choice]"):
            choice = self._choices.get(button.dataset.choice)
            self.close()
            if choice:
                choice()
        else:
            self.close_if_brief()
