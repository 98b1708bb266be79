"""Keeps the table clear of whatever is said beside it.

The stylesheet lays the table out for the window alone. When a tall note or a panel takes some of
its room, the whole table shrinks as a picture would, so no pile changes its neighbours or its look.
"""

from js import ResizeObserver
from pyodide.ffi import create_proxy

from web.browser.dom import Element, by_id
from web.browser.geometry import Box


def box_of(element: Element) -> Box:
    box = element.getBoundingClientRect()
    return Box(box.left, box.top, box.width, box.height)


class Fit:
    def __init__(self, table: Element) -> None:
        self._table, self._felt, self._clearing = table, table.parentElement, by_id("clearing")
        self.scale = 1.0
        self._is_paused = self._is_due = False
        sizes = ResizeObserver.new(create_proxy(self._refit))
        sizes.observe(self._felt)
        sizes.observe(self._clearing)

    def box_on_table(self, element: Element) -> Box:
        """Where something lies in the table's own pixels, which no shrinking changes."""
        table, box = box_of(self._table), box_of(element)
        lengths = box.left - table.left, box.top - table.top, box.width, box.height
        return Box(*(length / self.scale for length in lengths))

    def pause(self) -> None:
        """Holds the table still under a drag."""
        self._is_paused = True

    def resume(self) -> None:
        self._is_paused = False
        if self._is_due:
            self._refit()

    def _refit(self, *_entries: object) -> None:
        self._is_due = self._is_paused
        felt, clearing = box_of(self._felt), box_of(self._clearing)
        if self._is_paused or not (felt.width and felt.height):
            return
        scale = min(clearing.width / felt.width, clearing.height / felt.height, 1)
        self.scale = max(round(scale, 3), 0.1)
        across, down = round(clearing.x - felt.x), round(clearing.y - felt.y)
        self._table.style.transform = f"translate({across}px, {down}px) scale({self.scale})"
