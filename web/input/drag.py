"""A card that follows the pointer."""

from functools import cached_property

from fan.engine.cards import Card
from web.browser.geometry import Box, Touch, drop_pile
from web.input.hand import Hand
from web.table.table import Table, box_of


class Drag:
    def __init__(self, table: Table, hand: Hand, card: Card, source: str, start: Touch) -> None:
        self._table, self._hand, self._source, self._start = table, hand, source, start
        self._card, self._node = card, table.cards[card]
        self._style = self._node.style
        # Measured once, and before any change, so that no frame of the drag is laid out twice.
        middle, width, height = box_of(self._node), self._node.offsetWidth, self._node.offsetHeight
        self._from = Box(middle.x - width / 2, middle.y - height / 2, width, height)
        self._origin = box_of(table.element)
        self._targets: list[str] = []
        self._drawn = False
        self._over: str | None = None

    def begin(self) -> bool:
        """Picks the card up. False if the hand refuses it."""
        if not self._hand.pick_up(self._card):
            return False
        self._targets = self._hand.targets()
        self._style.transitionDelay = "0s"
        self._table.mark("dragged", {self._card: ""})
        return True

    def draw(self, touch: Touch) -> None:
        box = self._box(touch)
        self._style.translate = f"{box.left - self._origin.left}px {box.top - self._origin.top}px"
        # The first frame has enough to do without measuring the piles.
        if self._drawn and (over := self.pile_under(touch)) != self._over:
            self._over = over
            self._hand.light_targets(over)
        self._drawn = True

    @cached_property
    def _piles(self) -> dict[str, Box]:
        return self._table.boxes(self._table.piles)

    def pile_under(self, touch: Touch) -> str | None:
        return drop_pile(self._box(touch), self._piles, self._targets, self._source)

    def end(self) -> None:
        """Hands the card back to the stylesheet, which glides it to wherever it now belongs."""
        self._style.translate = ""
        self._table.mark("dragged", {})

    def _box(self, touch: Touch) -> Box:
        left, top, width, height = self._from
        return Box(left + touch.x - self._start.x, top + touch.y - self._start.y, width, height)
