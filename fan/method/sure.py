"""Moves that cannot cost the win, nor a card of this deal."""

from collections.abc import Container

from fan.engine.cards import ACE, KING, SUITS, Card
from fan.engine.moves import HOME, Move
from fan.engine.variant import Building
from fan.method.facts import Advice, Key
from fan.method.sketch import SPACE, Sketch
from fan.method.tallies import blockers


def sure_move(sketch: Sketch, known: Container[Key]) -> Advice | None:
    if Key.HOME in known:
        for card in sorted(sketch.due):
            # With no card over a lower one, the lowest left can always go home, and so all do.
            if sketch.is_uncovered(card) and not (wanted_by(sketch, card) and blockers(sketch)):
                return Advice(Move(card, HOME), Key.HOME, (card,))
    return _free_move(sketch) if Key.FREE in known else None


def wanted_by(sketch: Sketch, card: Card) -> list[Card]:
    """The cards that might miss `card` if it went home. It is missed only as a parent."""
    variant = sketch.variant
    if variant.building is Building.SAME_SUIT:
        return []  # its one child goes home before it
    children = [child for child in variant.children(card) if child in sketch.place]
    if variant.building is Building.ONE_APART:
        # A King alone in its fan gains nothing by leaving, unless something could fill the space.
        return [c for c in children if c.rank < KING or sketch.under(c) or variant.fills_space(c)]
    # A child that is due can go home instead of landing, if nothing could then miss that child.
    heights = sketch.heights
    twin = next(s for s in SUITS if s != card.suit and Card(ACE, s).is_red == card.is_red)
    if heights[twin] >= card.rank - 3 and all(heights[c.suit] == c.rank - 1 for c in children):
        return []
    return children


def _free_move(sketch: Sketch) -> Advice | None:
    kings = sketch.kings_waiting()
    # Only Kings fill spaces, so with one for each of them no other move is shut out.
    if kings and sketch.fans.count(()) >= len(kings):
        for king in kings:
            if not sketch.over(king):
                return Advice(Move(king, SPACE), Key.FREE, (king,))
    if sketch.variant.building is not Building.SAME_SUIT or sketch.variant.fan_limit:
        return None
    # No other card wants this parent, and the child goes home before it. So the landing can cost
    # only the parent's own move.
    tops = {pile[-1]: index for index, pile in enumerate(sketch.piles) if pile}
    for card in tops:
        for parent in sketch.variant.parents(card):
            if tops.get(parent, sketch.fan_count) < sketch.fan_count and _stays(sketch, parent):
                return Advice(Move(card, parent), Key.FREE, (card, parent))
    return None


def _stays(sketch: Sketch, parent: Card) -> bool:
    """Whether `parent` has no move but home, or none that could be of use."""
    variant, under = sketch.variant, sketch.under(parent)
    if variant.cells or sketch.start.can_draw:
        # A cell or the draw can take any card, so only a run from the foot of a fan is at rest.
        run = (*under, parent)
        if any(map(sketch.is_loose, run[1:])):
            return False
        return not (sketch.is_loose(run[0]) and sketch.kings_waiting())
    if not under:
        return not (sketch.is_loose(parent) and sketch.kings_waiting())
    return not variant.fills_space(parent) and all(p in under for p in variant.parents(parent))
