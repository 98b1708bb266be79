"""What a player can ask the method: what a card needs, and what is wrong with a move."""

from collections.abc import Iterator

from fan.engine import rules
from fan.engine.cards import Card
from fan.engine.moves import HOME, AnyMove, Move, unnumbered
from fan.engine.position import Position
from fan.method.choosing import advise, ring_objection
from fan.method.facts import Chain, Key, Needs, Objection, Wait
from fan.method.rings import LARGEST_RING
from fan.method.sketch import Sketch
from fan.method.sure import wanted_by
from fan.method.techniques import TECHNIQUES, known_keys
from fan.method.tracing import LONGEST_CHAIN, Tracer


def needs(position: Position, card: Card, known: int | None = None) -> Needs:
    """The chain that takes a card home, or else moves it, or else uncovers it."""
    sketch, tracer = Sketch(position), Tracer(known_keys(position.variant, known))
    if card not in sketch.place:
        return Needs(card, None)
    for trace in (tracer.bring_home, tracer.dig_and_move, tracer.uncover):
        if (end := trace(sketch, card)) and end.moves:
            return Needs(card, Chain(card, end.links, end.moves))
    return Needs(card, None, tuple(_nearest_waits(sketch, (card, *sketch.over(card))[-1])))


def _nearest_waits(sketch: Sketch, card: Card) -> Iterator[Wait]:
    """From an uncovered card to the one that covers its nearest way out, and so on."""
    seen: set[Card] = set()
    while card not in seen and len(seen) < LONGEST_CHAIN:
        seen.add(card)
        parents = list(filter(sketch.can_take, sketch.variant.parents(card)))
        wanted = sorted(parents, key=lambda parent: len(sketch.over(parent))) or sketch.before(card)
        if not wanted or not (over := sketch.over(wanted[0])):
            return
        yield Wait(card, wanted[0], over[-1], is_for_home=not parents)
        card = over[-1]


def objection(position: Position, move: AnyMove, known: int | None = None) -> Objection | None:
    """What would have warned of a legal move. None means that any harm in it is hard to see.

    A pin or a ring comes first, since it is proved. No good bet objects to the method's own move.
    """
    keys, sketch, move = known_keys(position.variant, known), Sketch(position), unnumbered(move)
    tracer = Tracer(keys)
    if not isinstance(move, Move):
        goals = _diggable(sketch, tracer) if Key.REDEAL in keys else ()
        return Objection(Key.REDEAL, (), goals) if goals else None
    if Key.PIN in keys and not position.can_draw:
        largest = LARGEST_RING if Key.RING in keys else 1
        if pin := ring_objection(sketch, (move,), 1):
            return pin
        if ring := ring_objection(sketch, (move,), largest):
            # A parent that could have moved first is easier to see than the ring that it closes.
            parent = _against(Key.PARENT_FIRST, sketch, move, tracer)
            return Objection(Key.PARENT_FIRST, (move,), parent) if parent else ring
    advice = advise(position, known)
    if not advice or advice.move == move:
        return None
    if rules.is_draw(position, move):
        is_early = Key.DRAW in keys and not rules.is_draw(position, advice.move)
        return Objection(Key.DRAW, (move,), (move.card,)) if is_early else None
    # A better way to do the same thing says more than a count does.
    for key in sorted(keys, key=lambda key: key not in (Key.HOME, Key.PARENT_FIRST)):
        if cards := _against(key, sketch, move, tracer):
            return Objection(key, (move,), cards)
    return None


def _against(key: Key, sketch: Sketch, move: Move, tracer: Tracer) -> tuple[Card, ...]:
    card, to = move
    if key is Key.HOME and to == HOME:
        return tuple(filter(sketch.must_move, wanted_by(sketch, card)))
    if key is Key.PARENT_FIRST and isinstance(to, Card):
        led = tracer.lead(sketch, to, card)
        return (to,) if led and led.moves else ()
    if key is Key.TRACE:
        goals = (goal for goal in _diggable(sketch, tracer) if goal != card)
        afresh = Sketch(rules.play(sketch.start, move))
        return tuple(goal for goal in goals if not tracer.bring_home(afresh, goal))
    if tally := TECHNIQUES[key].tally:
        was, now = tally(sketch), tally(sketch.after(move))
        return tuple(sorted(set(now) - set(was))) if len(now) > len(was) else ()
    return ()


def _diggable(sketch: Sketch, tracer: Tracer) -> tuple[Card, ...]:
    """The cards that are due home, and that a chain takes there."""
    return tuple(card for card in sorted(sketch.due) if tracer.bring_home(sketch, card))
