"""The geometry and timing of input, with no DOM."""

from collections.abc import Collection, Mapping
from typing import NamedTuple


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def x(self) -> float:
        return self.left + self.width / 2

    @property
    def y(self) -> float:
        return self.top + self.height / 2

    def overlap(self, other: "Box") -> float:
        right = min(self.left + self.width, other.left + other.width)
        bottom = min(self.top + self.height, other.top + other.height)
        across, down = right - max(self.left, other.left), bottom - max(self.top, other.top)
        return max(across, 0) * max(down, 0)


class Touch(NamedTuple):
    """Where a pointer was, when (in milliseconds), and whether it was a mouse."""

    x: float
    y: float
    time: float
    mouse: bool

    def distance(self, other: "Touch") -> float:
        return abs(complex(self.x - other.x, self.y - other.y))

    def has_left(self, start: "Touch") -> bool:
        """Whether it has gone further from `start` than an unsteady hand would."""
        return self.distance(start) > (5 if self.mouse else 9)

    def doubles(self, release: "Touch") -> bool:
        """Whether this press is the second half of a double click that began with `release`."""
        reach, wait = (4, 400) if self.mouse else (16, 350)
        return self.distance(release) <= reach and self.time - release.time <= wait


def drop_pile(
    card: Box, piles: Mapping[str, Box], legal: Collection[str], source: str
) -> str | None:
    """The legal pile that a dragged card overlaps most, else the illegal one, to be refused.

    None if the card is over no pile, or mostly over the one it came from.
    """
    overlaps = {pile: area for pile, box in piles.items() if (area := card.overlap(box))}
    if not overlaps or max(overlaps, key=overlaps.__getitem__) == source:
        return None
    return max(overlaps, key=lambda pile: (pile in legal, overlaps[pile]))


def reading_order(piles: Mapping[str, Box]) -> list[list[str]]:
    """The piles in rows, from the top left."""
    rows: list[list[str]] = []
    for pile in sorted(piles, key=lambda pile: piles[pile].top):
        if not rows or piles[pile].top - piles[rows[-1][0]].top > piles[pile].height / 3:
            rows.append([])
        rows[-1].append(pile)
    return [sorted(row, key=lambda pile: piles[pile].x) for row in rows]


def pile_after_key(key: str, pile: str, piles: Mapping[str, Box]) -> str:
    """Where an arrow, Home or End leads from `pile`. Arrows wrap round."""
    rows = reading_order(piles)
    if key in ("ArrowUp", "ArrowDown"):
        here = next(index for index, row in enumerate(rows) if pile in row)
        row = rows[(here + (1 if key == "ArrowDown" else -1)) % len(rows)]
        return min(row, key=lambda other: abs(piles[other].x - piles[pile].x))
    order = [name for row in rows for name in row]
    here = order.index(pile)
    return order[
        {"ArrowLeft": here - 1, "ArrowRight": here + 1, "End": -1}.get(key, 0) % len(order)
    ]
