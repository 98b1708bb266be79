"""Words and buttons under the table, each also read out to a screen reader."""

from collections.abc import Callable, Sequence
from functools import partial

from js import document

from fan.language import _
from fan.modes.scene import Button, Message
from web.browser.dom import Element, Event, Timer, by_id, listen, make, set_attributes

_MOST_ANNOUNCED = 8  # a win says several things at once
# An answer quicker than this needs no word of its search.
_PATIENCE_MILLISECONDS = 250
_REPEATABLE = ("chevron-left", "chevron-right", "undo-2")


def announce(text: str) -> None:
    """Tells a screen reader. Each is a new node, so that a repeated text is read again."""
    announcer = by_id("announcer")
    announcer.append(make("div", text))
    if announcer.childElementCount > _MOST_ANNOUNCED:
        announcer.firstElementChild.remove()


def focus_table() -> None:
    document.querySelector('.slot[tabindex="0"]').focus()


class Row:
    """Buttons in an element. Each keeps its node while it has its place, and so keeps the focus."""

    def __init__(self, element: Element, before_press: Callable[[], object] | None = None) -> None:
        self.element, self._before_press = element, before_press
        self.buttons: Sequence[Button] = ()
        self.nodes: list[Element] = []
        listen(element, "click", self._clicked)

    def show(self, buttons: Sequence[Button]) -> None:
        old, self.buttons = self.buttons, buttons
        while len(self.nodes) > len(buttons):
            self.nodes.pop().remove()
        for index, button in enumerate(buttons):
            if index == len(self.nodes):
                self.nodes.append(make("button", data_index=str(index)))
                self.element.append(self.nodes[-1])
            elif button == old[index]:
                continue
            _paint(self.nodes[index], button)

    def press(self, index: int) -> None:
        button = self.buttons[index]
        if button.is_usable:
            if self._before_press:
                self._before_press()
            if button.act:
                button.act()

    def _clicked(self, event: Event) -> None:
        if node := event.target.closest("[data-index]"):
            event.stopPropagation()  # the node may be gone before the click has passed by
            self.press(int(node.dataset.index))


def _paint(node: Element, button: Button) -> None:
    if button.icon:
        icon = by_id("icons").content.querySelector(f'[href="#icon-{button.icon}"]').parentNode
        node.replaceChildren(icon.cloneNode(True))
    else:
        number = [make("b", button.number)] if button.number else []
        detail = [make("small", button.detail)] if button.detail else []
        parts = [*number, make("span", button.label, *detail)]
        if button.spoken:
            for part in parts:
                part.ariaHidden = "true"
            parts.append(make("i", button.spoken, class_="unseen"))
        node.replaceChildren(*parts)
    chosen = None if button.is_chosen is None else str(button.is_chosen).lower()
    attributes = {
        "class": f"{button.style} {'bare' if button.icon else ''}".strip() or None,
        "aria-label": button.label if button.icon else None,
        "aria-pressed": chosen,
        "aria-disabled": None if button.is_usable else "true",
        "data-look": button.look and button.look.value,
        "data-once": None if button.icon in _REPEATABLE or "step" in button.style else "",
    }
    set_attributes(node, attributes)


class Note:
    """One place in the dock, holding one message at a time."""

    def __init__(self, name: str, close: Callable[[], object] | None = None) -> None:
        """Without `close` its messages stand, and the player cannot dismiss them."""
        self.element, self._close = by_id(name), close
        self.message: Message | None = None
        self._words = make("div", class_="words")
        self._progress = make("progress", aria_label=_("Searching"))
        self._row = Row(make("div", class_="buttons"), close)
        self.element.append(self._progress, self._words, self._row.element)
        self._expiry, self._patience = Timer(close or self.hide), Timer(self._paint)
        self._is_showing = False
        listen(self._words, "click", lambda _event: self.close_if_brief())

    def show(self, message: Message | None) -> None:
        old, self.message = self.message, message
        if message is old:
            return
        if not message:
            self.hide()
        elif message.is_busy and old and old.is_busy and old.spoken == message.spoken:
            if self._is_showing:
                self._words.firstChild.textContent = message.text
        elif message.is_busy:
            self.hide()
            self._patience.start(_PATIENCE_MILLISECONDS)
        elif message == old and not self._close:
            self._row.show(message.buttons)  # they look the same, but may act on another board
        else:
            self._paint(old)

    def hide(self) -> None:
        """Hands the focus that it held back to the table."""
        self._expiry.stop()
        self._patience.stop()
        if self._is_showing:
            if self.element.contains(document.activeElement):
                focus_table()
            self._is_showing, self.element.hidden = False, True

    def close_if_brief(self) -> None:
        if self._close and self.message and self.message.seconds:
            self._close()

    def focus(self) -> None:
        self._row.nodes[0].focus()

    def _paint(self, old: Message | None = None) -> None:
        message = self.message
        assert message
        self._patience.stop()
        self._expiry.stop()
        had_focus = self._is_showing and self.element.contains(document.activeElement)
        parts = [make("h2", message.title)] if message.title else []
        parts += [make("p", message.text)] if message.text else []
        if message.details:
            parts.append(make("ul", *map(partial(make, "li"), message.details), tabindex="0"))
        self._words.replaceChildren(*parts)
        is_lasting = self._close and message.seconds is None and not message.is_busy
        dismiss = [Button(_("Dismiss"), None, icon="x")] if is_lasting else []
        self._row.show([*message.buttons, *dismiss])
        self._progress.hidden = not message.is_busy
        looks = {"note": True, "large": message.is_large, "brief": message.seconds}
        self.element.className = " ".join(name for name, is_on in looks.items() if is_on)
        self._is_showing, self.element.hidden = True, False
        if message.seconds:
            self._expiry.start(message.seconds * 1000)
        if not self._close and old and old.text == message.text and old.title == message.title:
            announce(" ".join(message.details[len(old.details) :]))
            return
        if had_focus:  # its button now means something else
            focus_table()
        said = [message.spoken] if message.spoken else [message.title, message.text]
        if message.buttons and self._close:
            labels = ", ".join(button.label for button in message.buttons)
            said.append(_("Buttons: {labels}.").format(labels=labels))
        announce(" ".join(filter(None, [*said, *message.details])))
