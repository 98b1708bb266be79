"""How the fans of one lane share its room when some outgrow their cells. No DOM here.

A lane is the row or column that its fans run along. A long fan first closes up, then pushes its
neighbours aside. If that is not enough the top cards are trimmed, then runs fold into bands, and
only then is an index cut.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from web.table.picture import Pile

BAND_CARDS = 4  # side by side, in small print


class Measures(NamedTuple):
    """Lengths along a lane, in pixels, as layout.css chose them for this screen."""

    cell: float
    gap: float  # between two fans
    card: float
    least_card: float  # a top card is trimmed no further
    roomy: float  # the step from one card to the next, given room
    legible: float  # the least step that shows an index
    band: float  # the step that shows a band
    lead: float  # how much of a cell's spare room lies before its fan, beyond half the gap

    @property
    def room(self) -> float:
        """From a fan's first card to its last, within one cell."""
        return self.cell - self.gap - self.card

    def is_crowded_by(self, pile: Pile) -> bool:
        return (len(pile.cards) - 1) * self.legible > self.room + 0.01


class Spot(NamedTuple):
    """Where a card lies, from the start of its fan's own cell."""

    along: float
    length: float
    opened: float | None = None  # where it goes when the fan is held, if that shows more of it
    band: tuple[int, int] | None = None  # its place across a band, and the cards in that


class Place(NamedTuple):
    """Where a fan lies, from the start of its own cell."""

    along: float
    length: float
    spots: tuple[Spot, ...]


def share(piles: Sequence[Pile], cells: int, measures: Measures) -> list[Place]:
    """Places the fans of a lane that is `cells` long. None moves further than it must."""
    length = cells * measures.cell
    free = length - len(piles) * (measures.gap + measures.least_card)
    rows = _fold(piles, free, measures)
    needs = [_steps(fan, measures.legible, measures.band) for fan in rows]
    need = sum(map(sum, needs))
    top = min(measures.card, measures.least_card + max(free - need, 0) / len(piles))
    spare = length - len(piles) * (measures.gap + top) - need
    if spare < 0:
        steps = [[step * (1 + spare / need) for step in fan] for fan in needs]
    else:
        steps = _loosen(rows, needs, spare, measures)

    extents = [sum(fan) + top + measures.gap for fan in steps]
    places, end = [], 0.0
    for index, (fan, extent) in enumerate(zip(rows, extents, strict=True)):
        home = index * measures.cell
        dealt = measures.card + measures.gap + 2 * min(measures.roomy, measures.room / 2)
        wanted = home + (measures.cell - max(extent, dealt)) * measures.lead / measures.cell
        start = min(max(wanted, end), length - sum(extents[index:]))
        end = start + extent
        first = start + measures.gap / 2
        alongs = list(accumulate(steps[index], initial=first - home))
        is_tight = max(fan, default=1) > 1 or spare < -0.01
        opened = _open(sum(fan), alongs[-1], -home, length, measures) if is_tight else None
        places.append(Place(alongs[0], extent - measures.gap, _spots(fan, alongs, top, opened)))
    return places


def _fold(piles: Sequence[Pile], free: float, measures: Measures) -> list[list[int]]:
    """For each fan, how many cards lie abreast at each step: one, or those of a band."""
    rows = [[1] * len(pile.cards) for pile in piles]
    runs = [max(len(pile.cards) - pile.firm - 1, 0) for pile in piles]
    for index in sorted(range(len(piles)), key=lambda index: -runs[index]):
        need = sum(sum(_steps(fan, measures.legible, measures.band)) for fan in rows)
        if need <= free or runs[index] < 2:
            break
        whole, rest = divmod(runs[index], BAND_CARDS)
        rows[index] = [1] * piles[index].firm + [BAND_CARDS] * whole + [rest] * bool(rest) + [1]
    return rows


def _steps(fan: Sequence[int], step: float, band: float) -> list[float]:
    return [step if abreast == 1 else band for abreast in fan[:-1]]


def _loosen(
    rows: Sequence[Sequence[int]], needs: Sequence[list[float]], spare: float, measures: Measures
) -> list[list[float]]:
    """Gives the fans that fit their own cells their usual step, as far as `spare` goes."""
    usual = [min(measures.roomy, measures.room / max(sum(fan) - 1, 2)) for fan in rows]
    extras = [max(step - measures.legible, 0) for step in usual]
    wanted = sum(extra * len(fan) for extra, fan in zip(extras, needs, strict=True))
    part = min(spare / wanted, 1) if wanted else 0
    return [[step + e * part for step in fan] for e, fan in zip(extras, needs, strict=True)]


def _open(count: int, last: float, edge: float, length: float, measures: Measures) -> list[float]:
    """An opened fan lies over its neighbours. Its top card stays put if the lane's edge allows."""
    step = min(measures.legible, (length - measures.gap - measures.card) / max(count - 1, 1))
    first = max(last - step * (count - 1), edge + measures.gap / 2)
    return [first + step * depth for depth in range(count)]


def _spots(
    fan: Sequence[int], alongs: Sequence[float], top: float, opened: Sequence[float] | None
) -> tuple[Spot, ...]:
    spots: list[Spot] = []
    for abreast, along in zip(fan, alongs, strict=False):  # an empty fan has a start, but no card
        for across in range(abreast):
            band = (across, abreast) if abreast > 1 else None
            when_held = opened[len(spots)] if opened else None
            spots.append(Spot(along, alongs[-1] + top - along, when_held, band))
    return tuple(spots)
