"""Tracing back: what covers this card, where must that go, and what covers that?

To get the 4♣ home from under the 7♥, with the 8♥ under the 2♠ and the 3♠ uncovered:

    4♣ home          the goal
    7♥ onto 8♥       uncovers the 4♣
    2♠ onto 3♠       uncovers the 8♥

The links are found from the top down, and played from the bottom up. Only a move that the goal
needs is ever pictured. Where a card has several ways out, the nearest is followed, and another
only if that one is a dead end. The trace is given up after `MOST_LOOKS` cards, dead ends included,
so that it never grows into a search.
"""

from collections.abc import Container, Iterator
from typing import NamedTuple

from fan.engine.cards import KING, Card
from fan.engine.moves import HOME, Move, Place
from fan.engine.variant import Building
from fan.method.facts import Key, Link, Role
from fan.method.rings import pins_lose
from fan.method.sketch import CELL, SPACE, Sketch
from fan.method.sure import wanted_by

LONGEST_CHAIN = 8
MOST_LOOKS = 12
_WAYS_FOLLOWED = 3
_LONGEST_LEAD = 3  # the moves that are worth spending to move a parent first


class _Way(NamedTuple):
    distance: float  # about how many moves must come first
    to: Place
    pile: int | None = None  # a fan or a cell that has to be emptied


class _Task(NamedTuple):
    """What a move is for, and the limits that the links above it set."""

    role: Role
    serves: Card
    last: int = LONGEST_CHAIN  # the most moves that the chain may have once this one is made
    digging: frozenset[int] = frozenset()  # piles that must be left alone meanwhile

    def first(self, role: Role, serves: Card, moves_after: int = 1) -> "_Task":
        """Something that has to be done before this."""
        return _Task(role, serves, self.last - moves_after, self.digging)


class Tracer:
    """Each method returns a sketch with the task done, or None, and leaves its argument alone."""

    def __init__(self, known: Container[Key]) -> None:
        self.known = known
        self._looks = 0

    def bring_home(self, sketch: Sketch, card: Card) -> Sketch | None:
        return self._home(sketch, card, self._begin(Role.GOAL, card), link_at=0)

    def dig_and_move(self, sketch: Sketch, card: Card, most: int = LONGEST_CHAIN) -> Sketch | None:
        task = self._begin(Role.GOAL, card, most)
        dug = self._uncover(sketch, card, task.first(Role.UNCOVERS, card))
        return dug and self._move(dug, card, task, link_at=0)

    def uncover(self, sketch: Sketch, card: Card) -> Sketch | None:
        return self._uncover(sketch, card, self._begin(Role.UNCOVERS, card))

    def lead(self, sketch: Sketch, parent: Card, child: Card) -> Sketch | None:
        """Does what should be done before `child` lands on the uncovered `parent`."""
        task = self._begin(Role.LEADS, child, LONGEST_CHAIN - 1)
        return self._lead(sketch, parent, task._replace(digging=frozenset({sketch.place[child]})))

    def _begin(self, role: Role, serves: Card, most: int = LONGEST_CHAIN) -> _Task:
        self._looks = 0
        return _Task(role, serves, most)

    def _home(self, sketch: Sketch, card: Card, task: _Task, link_at: int) -> Sketch | None:
        for due in (*sketch.before(card), card):
            step = task if due == card else task.first(Role.PRECEDES, card, card.rank - due.rank)
            if due != card and sketch.place[due] in task.digging:
                return None
            at = link_at if due == card else len(sketch.links)
            dug = self._uncover(sketch, due, step.first(Role.UNCOVERS, due))
            if not dug or len(dug.moves) >= step.last:
                return None
            sketch = _linked(dug, Move(due, HOME), step, at)
        return sketch

    def _uncover(self, sketch: Sketch, card: Card, task: _Task) -> Sketch | None:
        if sketch.over(card) and sketch.place[card] in task.digging:
            return None
        return self._remove(sketch, sketch.over(card), task)

    def _remove(self, sketch: Sketch, cards: tuple[Card, ...], task: _Task) -> Sketch | None:
        """Moves the cards, which are the end of a pile."""
        for left in reversed(range(len(cards))):
            moved = self._move(sketch, cards[left], task._replace(last=task.last - left))
            if not moved:
                return None
            sketch = moved
        return sketch

    def _move(
        self, sketch: Sketch, card: Card, task: _Task, link_at: int | None = None
    ) -> Sketch | None:
        """Takes an uncovered card anywhere."""
        spare = task.last - len(sketch.moves) - 1
        self._looks += 1
        if spare < 0 or self._looks > MOST_LOOKS:
            return None
        task = task._replace(digging=task.digging | {sketch.place[card]})
        link_at = len(sketch.links) if link_at is None else link_at
        ways = sorted(_ways(sketch, card, task, spare), key=lambda way: way.distance)
        for way in ways[:_WAYS_FOLLOWED]:
            if way.to == HOME:
                if task.role is not Role.LEADS and (
                    home := self._home(sketch, card, task, link_at)
                ):
                    return home
            elif ready := self._prepare(sketch, card, way, task):
                return _linked(ready, Move(card, way.to), task, link_at)
        return None

    def _prepare(self, sketch: Sketch, card: Card, way: _Way, task: _Task) -> Sketch | None:
        if way.pile is not None:
            role = Role.MAKES_SPACE if way.to == SPACE else Role.FREES_CELL
            return self._remove(sketch, sketch.piles[way.pile], task.first(role, card))
        if not isinstance(parent := way.to, Card):
            return sketch
        dug = self._uncover(sketch, parent, task.first(Role.UNCOVERS, parent))
        return dug and self._lead(dug, parent, task.first(Role.LEADS, card))

    def _lead(self, sketch: Sketch, parent: Card, task: _Task) -> Sketch | None:
        """Moves the parent first, if it lies over lower cards and can find a better place."""
        would_pin = Key.PIN in self.known and pins_lose(sketch.start) and sketch.must_move(parent)
        buried = sketch.lower_under(parent)
        if Key.PARENT_FIRST in self.known and buried and sketch.is_loose(parent):
            if not would_pin:
                task = task._replace(last=min(task.last, len(sketch.moves) + _LONGEST_LEAD))
            led = self._move(sketch, parent, task)
            if led and led.can_take(parent) and (would_pin or led.lower_under(parent) < buried):
                return led
        return None if would_pin else sketch


def _ways(sketch: Sketch, card: Card, task: _Task, spare: int) -> Iterator[_Way]:
    """The ways out that might be opened in `spare` moves."""
    variant, digging = sketch.variant, task.digging
    if card.rank - sketch.heights[card.suit] - 1 <= spare:
        before = sketch.before(card)
        distance = sum(1 + len(sketch.over(lower)) for lower in before)
        if distance <= spare and not any(sketch.place[lower] in digging for lower in before):
            is_missed = variant.building is Building.OTHER_COLOUR and wanted_by(sketch, card)
            yield _Way(distance + (0.5 if is_missed else -0.5), HOME)
    for parent in variant.parents(card):
        if not sketch.can_take(parent) or sketch.place[parent] in digging:
            continue
        if (distance := len(sketch.over(parent))) <= spare:
            buried = sum(other.rank < card.rank for other in (*sketch.under(parent), parent))
            yield _Way(distance + buried / 100, parent)  # of equals, the one that buries least
    if variant.fills_space(card) and card in sketch.kings_waiting():
        yield from _room(sketch, range(sketch.fan_count), _Way(0, SPACE), task, spare)
    if variant.cells and not sketch.in_cell(card):
        cells = range(sketch.fan_count, len(sketch.piles))
        yield from _room(sketch, cells, _Way(1.5, CELL), task, spare)


def _room(sketch: Sketch, piles: range, way: _Way, task: _Task, spare: int) -> Iterator[_Way]:
    """The way to an empty pile among these, or else the ways to empty one."""
    if not all(sketch.piles[index] for index in piles):
        yield way
        return
    for index in piles:
        pile = sketch.piles[index]
        is_spent = way.to == SPACE and pile[0].rank == KING
        if index not in task.digging and len(pile) <= spare and not is_spent:
            yield _Way(way.distance + len(pile), way.to, index)


def _linked(sketch: Sketch, move: Move, task: _Task, at: int) -> Sketch:
    """With the move made, and its link put before those that made it possible."""
    sketch = sketch.after(move)
    sketch.links = (*sketch.links[:at], Link(move, task.role, task.serves), *sketch.links[at:])
    return sketch
