"""The one panel beside the table: a lesson, the review or the editor. It is never modal."""

from js import document

from fan.modes.scene import Panel
from web.browser.dom import by_id, make, options, set_attributes
from web.table.notes import Row, announce, focus_table


class PanelView:
    def __init__(self) -> None:
        self._dialog = by_id("panel")
        self._panel: Panel | None = None
        self._mode = ""
        names = ("back", "forward", "moves", "choices", "buttons")
        self._rows = {name: Row(by_id(f"panel-{name}")) for name in names}

    def show(self, panel: Panel | None, mode: str) -> None:
        old, self._panel = self._panel, panel
        if not panel:
            if old:
                self._dialog.close()
                if not document.activeElement.offsetParent:  # what had the focus has gone
                    focus_table()
            return
        is_new = not old or mode != self._mode
        old = Panel("", (), (), said=-1) if is_new or not old else old
        if is_new:
            self._mode = self._dialog.dataset.mode = mode
        self._show_words(panel, old, is_new)
        shown = (panel.steps[:1], panel.steps[1:], panel.moves, panel.choices, panel.buttons)
        for row, buttons in zip(self._rows.values(), shown, strict=True):
            row.show(buttons)
        if is_new:
            self._dialog.show()
        if is_new or (old.steps and not panel.steps):
            rows = (self._rows[name].nodes for name in ("forward", "choices", "buttons"))
            next(filter(None, rows))[0].focus()
        if panel.moves != old.moves or len(panel.choices) != len(old.choices):
            self._follow_chosen_move()

    def step(self, direction: str) -> None:
        if self._rows[direction].buttons:
            self._rows[direction].press(0)

    def go_to_end(self) -> None:
        row = self._rows["moves"]
        for index, button in enumerate(row.buttons):
            if "end" in button.style.split():
                row.press(index)

    def _show_words(self, panel: Panel, old: Panel, is_new: bool) -> None:
        if is_new or (panel.title, panel.details) != (old.title, old.details):
            by_id("panel-title").textContent = panel.title
            by_id("panel-details").textContent = " ".join(panel.details)
            announce(" ".join([panel.title, *panel.details]))
        if (panel.words, panel.said) != (old.words, old.said):
            lines = [make("li", words) for words in panel.words]
            for line in lines[: panel.said]:
                line.className = "told"
            lines[panel.said].className = "now"
            by_id("panel-words").replaceChildren(*lines)
            lines[panel.said].scrollIntoView(options(block="nearest"))
            by_id("panel-count").textContent = f"{panel.said + 1}/{len(panel.words)}"
            announce(panel.spoken)

    def _follow_chosen_move(self) -> None:
        """Only that one is in the tab order, since the arrow keys reach the others."""
        row = self._rows["moves"]
        had_focus = row.element.contains(document.activeElement)
        for node in row.element.querySelectorAll('button:not([tabindex="-1"])'):
            set_attributes(node, {"tabindex": "-1"})
        for button, node in zip(row.buttons, row.nodes, strict=True):
            if button.is_chosen:
                node.tabIndex = 0
                node.scrollIntoView(options(block="nearest", inline="center"))
                if had_focus:
                    node.focus()
