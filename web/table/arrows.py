"""Arrows from card to card, in a layer over the table."""

from collections.abc import Sequence
from typing import NamedTuple

from js import ResizeObserver, document
from pyodide.ffi import create_proxy

from fan.engine.cards import Card
from web.browser.dom import Element, Timer, set_attributes
from web.table.table import Markable, Table

_SVG = "http://www.w3.org/2000/svg"


class Arrow(NamedTuple):
    start: Markable
    end: Markable
    look: str  # coach.css gives each look its colour and its line


class Arrows:
    """The layout belongs to CSS, so an arrow's ends are measured, and again after any resize."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._arrows: Sequence[Arrow] = ()
        self._layer = _shape("svg", {"id": "arrows", "aria-hidden": "true"})
        self._settled = Timer(self._draw)
        self._sizes = ResizeObserver.new(create_proxy(lambda *_: self.follow_layout()))
        table.element.append(self._layer)

    def show(self, arrows: Sequence[Arrow]) -> None:
        if not arrows and not self._arrows:
            return
        self._arrows = arrows
        self._layer.replaceChildren()
        self._sizes.disconnect()
        if arrows:
            self._sizes.observe(self._table.element)  # which also reports the size that it has now

    def follow_layout(self) -> None:
        if self._arrows:
            if not self._table.seconds_to_land:
                self._draw()
            self._settled.start((max(self._table.seconds_to_land, self._table.glide) + 0.05) * 1000)

    def _draw(self) -> None:
        width = self._table.fit.box_on_table(next(iter(self._table.cards.values()))).width
        shapes = []
        for start, end, look in self._arrows:
            shaft, head = outline(self._point(start), self._point(end), width)
            # A dark edge under each, so that it shows on felt and on cards alike.
            parts = ("edge", f"{shaft} {head}"), ("shaft", shaft), ("head", head)
            shapes.append(_shape("g", {"data-look": look}))
            shapes[-1].append(*(_shape("path", {"class": name, "d": d}) for name, d in parts))
        self._layer.replaceChildren(*shapes)

    def _point(self, thing: Markable) -> complex:
        """A spot on the part of a card that shows, clear of its index where there is room."""
        box_of = self._table.fit.box_on_table
        if not isinstance(thing, Card):
            box = box_of(self._table.slots[thing])
            return complex(box.x, box.y)
        box = box_of(self._table.cards[thing])
        cards = next(pile.cards for pile in self._table.piles.values() if thing in pile.cards)
        if thing != cards[-1]:
            cover = box_of(self._table.cards[cards[cards.index(thing) + 1]])
            across, down = cover.x - box.x, cover.top - box.top
            if down > max(across, 1):
                return complex(box.x, box.top + down / 2)
            if across > 1:
                return complex((box.left + cover.left) / 2 + across / 8, box.y)
        return complex(box.x, box.top + box.height * 0.62)


def outline(start: complex, end: complex, card_width: float) -> tuple[str, str]:
    """The SVG paths of a bowed shaft and of its head. A short one bows more, to clear its fan."""
    length = abs(end - start) or 1
    across = (end - start) / length * -1j
    # Straight up a column it passes between the ranks and the suits, which a bow would cross.
    bow = max(abs((end - start).real) * 0.15, card_width * 1.1 - length * 0.6)
    control = (start + end) / 2 + across * bow
    size = min(max(card_width * 0.24, 11), 20)
    heading = (end - control) / abs(end - control or 1)
    neck = end - heading * size
    wing = heading * 1j * size * 0.5

    def at(*points: complex) -> str:
        return " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)

    return f"M{at(start)} Q{at(control, neck)}", f"M{at(end, neck + wing, neck - wing)}Z"


def _shape(tag: str, attributes: dict[str, str]) -> Element:
    shape = document.createElementNS(_SVG, tag)
    set_attributes(shape, attributes)
    return shape
