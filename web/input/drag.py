"""A card that follows the pointer."""

from functools import cached_property

from fan.engine.cards import Card
from web.browser.geometry import Box, Touch, drop_pile
from web.input.hand import Hand
from web.table.fit import box_of
from web.table.table import Table


class Drag:
    def __init__(self, table: Table, hand: Hand, card: Card, source: str, start: Touch) -> None:
        self._table, self._hand, self._source, self._start = table, hand, source, start
        self._card, self._node = card, table.cards[card]
        self._style = self._node.style
        # Measured once, and before any change, so that no frame of the drag is laid out twice.
        middle, scale = box_of(self._node), table.fit.scale
        width, height = self._node.offsetWidth * scale, self._node.offsetHeight * scale
        self._from = Box(middle.x - width / 2, middle.y - height / 2, width, height)
        self._origin = box_of(table.element)
        self._drawn = False
        self._over: str | None = None

    def begin(self) -> bool:
        """Picks the card up. False if the hand refuses it."""
        if not self._hand.pick_up(self._card):
            return False
        self._table.fit.pause()
        self._style.transitionDelay = "0s"
        self._table.mark("dragged", {self._card: ""})
        return True

    def draw(self, touch: Touch) -> None:
        box, scale = self._box(touch), self._table.fit.scale
        left, top = box.left - self._origin.left, box.top - self._origin.top
        self._style.translate = f"{left / scale}px {top / scale}px"
        # The first frame has enough to do without measuring the piles.
        if self._drawn and (over := self.pile_under(touch)) != self._over:
            self._over = over
            self._hand.light_targets(over)
        self._drawn = True

    @cached_property
    def _piles(self) -> dict[str, Box]:
        return self._table.boxes(self._table.piles)

    @cached_property
    def _legal(self) -> list[str]:
        return self._hand.places_to_drop()

    def pile_under(self, touch: Touch) -> str | None:
        return drop_pile(self._box(touch), touch, self._piles, self._legal, self._source)

    def end(self) -> None:
        """Hands the card back to the stylesheet, which glides it to wherever it now belongs."""
        self._style.translate = ""
        self._table.mark("dragged", {})
        self._table.fit.resume()

    def _box(self, touch: Touch) -> Box:
        left, top, width, height = self._from
        return Box(left + touch.x - self._start.x, top + touch.y - self._start.y, width, height)
