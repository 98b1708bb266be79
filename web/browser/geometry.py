"""The geometry and timing of input, with no DOM."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

DOUBLE_MILLISECONDS = 400  # two presses any closer in time are one double press
_SLIVER = 0.15  # of a card: lying on no more of a pile than this is an accident
_STRADDLE = 0.6  # of its largest overlap: with this much, another pile may as well be meant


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
        return self.distance(release) <= (4 if self.mouse else 16) and self.follows(release)

    def follows(self, release: "Touch") -> bool:
        return self.time - release.time <= (DOUBLE_MILLISECONDS if self.mouse else 350)


def drop_pile(
    card: Box, pointer: Touch, piles: Mapping[str, Box], legal: Collection[str], source: str
) -> str | None:
    """The pile that a dragged card is meant for. Only a near tie is settled by what is legal.

    None if the card is on no pile to speak of, or mostly on the one it came from.
    """
    # Some aim with the card and some with the pointer, so it is taken to lie between the two.
    aim = card._replace(
        left=card.left + (pointer.x - card.x) / 2, top=card.top + (pointer.y - card.y) / 2
    )
    overlaps = {pile: aim.overlap(box) for pile, box in piles.items()}
    most = max(overlaps.values())
    if most < _SLIVER * card.width * card.height or overlaps[source] == most:
        return None
    meant = (pile for pile, area in overlaps.items() if area >= _STRADDLE * most)
    return max(meant, key=lambda pile: (pile in legal, overlaps[pile]))


def reading_order(piles: Mapping[str, Box]) -> list[list[str]]:
    """The piles in rows, from the top left. One that lies between two rows joins the upper."""
    levels: list[list[str]] = []
    for pile in sorted(piles, key=lambda pile: piles[pile].top):
        if not levels or piles[pile].top - piles[levels[-1][0]].top > piles[pile].height / 3:
            levels.append([])
        levels[-1].append(pile)
    rows = levels[:1]
    for level in levels[1:]:
        if len(level) == 1:
            rows[-1] += level
        else:
            rows.append(level)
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
