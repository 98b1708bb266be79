"""Moves the cards of crowded lanes from where the stylesheet alone would put them."""

from collections.abc import Mapping
from functools import cached_property

from js import ResizeObserver, getComputedStyle
from pyodide.ffi import create_proxy

from fan.engine.cards import Card
from fan.engine.piles import fan_index
from web.browser.dom import Element, make
from web.table.lanes import Measures, Place, Spot, share
from web.table.picture import Pile

Lane = tuple[list[str], int]  # its fans, and its length in cells


class Room:
    def __init__(
        self, table: Element, cards: Mapping[Card, Element], slots: Mapping[str, Element]
    ) -> None:
        self._cards, self._slots = cards, slots
        self._piles: Mapping[str, Pile] = {}
        self._spots: dict[Card, Spot] = {}
        self._places: dict[str, Place] = {}
        self._ruler = make("div", id="ruler")
        table.append(self._ruler)
        ResizeObserver.new(create_proxy(self._resized)).observe(self._ruler)

    @property
    def is_folded(self) -> bool:
        return any(spot.opened is not None for spot in self._spots.values())

    def share(self, piles: Mapping[str, Pile]) -> None:
        self._piles = piles
        places: dict[str, Place] = {}
        measures, lanes = self._grid
        for names, cells in lanes:
            fans = [piles[name] for name in names]
            if any(map(measures.is_crowded_by, fans)):
                places.update(zip(names, share(fans, cells, measures), strict=True))
        if not places and not self._places:
            return
        spots = {
            card: spot
            for name, place in places.items()
            for card, spot in zip(piles[name].cards, place.spots, strict=True)
        }
        for name in places.keys() | self._places.keys():
            if (place := places.get(name)) != self._places.get(name):
                _stretch(self._slots[name], place)
        for card in spots.keys() | self._spots.keys():
            if (spot := spots.get(card)) != (old := self._spots.get(card)):
                _stretch(self._cards[card], spot)
                if (spot and spot.opened is not None) or (old and old.opened is not None):
                    _fold(self._cards[card], spot)
        self._places, self._spots = places, spots

    def forget_grid(self) -> None:
        """For when the screen or the game has changed."""
        vars(self).pop("_grid", None)

    def _resized(self, *_entries: object) -> None:
        self.forget_grid()
        self.share(self._piles)

    @cached_property
    def _grid(self) -> tuple[Measures, list[Lane]]:
        style = getComputedStyle(self._ruler)
        tracks = str(style.gridTemplateColumns).split()
        measures = Measures(*(float(track.removesuffix("px")) for track in tracks))
        columns, rows, skip, skip_at, down = (
            int(style.getPropertyValue(f"--{name}"))
            for name in ("columns", "rows", "skip", "skip-at", "down")
        )
        lanes: dict[int, list[str]] = {}
        for name in self._piles:
            if (index := fan_index(name)) is not None:
                row, column = divmod(index + skip * (index >= skip_at), columns)
                lanes.setdefault(column if down else row, []).append(name)
        # A column may run on into an unused cell, but a short row ends at the foundations.
        return measures, [(names, rows if down else len(names)) for names in lanes.values()]


def _stretch(node: Element, place: Place | Spot | None) -> None:
    style = node.style
    style.setProperty("--along", f"{place.along:.2f}px" if place else "")
    style.setProperty("--length", f"{place.length:.2f}px" if place else "")


def _fold(node: Element, spot: Spot | None) -> None:
    opened, band = (spot.opened, spot.band) if spot else (None, None)
    node.toggleAttribute("data-tight", opened is not None)
    node.toggleAttribute("data-band", band is not None)
    style = node.style
    style.setProperty("--opened", "" if opened is None else f"{opened:.2f}px")
    style.setProperty("--across", band[0] if band else "")
    style.setProperty("--abreast", band[1] if band else "")
