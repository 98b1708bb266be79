"""What the game says: notes in the dock, each also read out to a screen reader."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from js import document

from fan.language import _
from web.browser.dom import Element, Event, Timer, by_id, listen, make

Choices = Mapping[str, Callable[[], object]]
BRIEFLY = 4.0
_MOST_ANNOUNCED = 8  # a win says several things at once


def announce(text: str) -> None:
    """Tells a screen reader. Each is a new node, so that a repeated text is read again."""
    announcer = by_id("announcer")
    announcer.append(make("p", text))
    if announcer.childElementCount > _MOST_ANNOUNCED:
        announcer.firstElementChild.remove()


def focus_table() -> None:
    document.querySelector('.slot[tabindex="0"]').focus()


def show_buttons(panel: Element, *occasions: str) -> None:
    """Shows each button that names one of the occasions in its `data-when`."""
    for button in panel.querySelectorAll("[data-when]"):
        button.hidden = set(occasions).isdisjoint(button.dataset.when.split())


def hide(panel: Element) -> None:
    """Hides a part of the dock, and hands the focus that it held back to the table."""
    if panel.contains(document.activeElement):
        focus_table()
    panel.hidden = True


class Note:
    """One place in the dock, holding one message at a time."""

    def __init__(self, name: str) -> None:
        self._element = by_id(name)
        self._always_large = self._element.classList.contains("large")
        self._choices: Choices = {}
        self._on_close: Callable[[], object] | None = None
        self._text = make("p")
        self._timer = Timer(self.close)
        self.is_open = self.is_brief = False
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
        self.is_open, self._choices, self._on_close = True, choices or {}, on_close
        self.is_brief = seconds is not None
        self._text.textContent = text
        words = make("div", self._text, class_="words")
        if details:
            words.append(make("ul", *map(partial(make, "li"), details), tabindex="0"))
        buttons = [make("button", label, data_choice=label) for label in self._choices]
        if seconds is None and not busy:
            close = make("button", "✕", class_="close", aria_label=_("Dismiss"), data_choice="")
            buttons.append(close)
        self._element.replaceChildren(
            *([make("progress", aria_label=_("Searching"))] if busy else []),
            words,
            *([make("div", *buttons, class_="buttons")] if buttons else []),
        )
        self._element.classList.toggle("large", large or self._always_large)
        self._element.classList.toggle("brief", self.is_brief)
        self._element.hidden = False
        if seconds is not None:
            self._timer.start(seconds * 1000)
        said = [spoken] if spoken else [text, *details]
        if self._choices:
            said.append(_("Buttons: {labels}.").format(labels=", ".join(self._choices)))
        announce(" ".join(said))

    def reword(self, text: str) -> None:
        """Changes the text without announcing it."""
        self._text.textContent = text

    def focus(self) -> None:
        self._element.querySelector("button").focus()

    def close_if_brief(self) -> None:
        if self.is_brief:
            self.close()

    def close(self) -> None:
        if not self.is_open:
            return
        self.is_open = self.is_brief = False
        hide(self._element)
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
