"""A loss proved on the cards alone, put in the order in which a person would follow it."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from fan.coach.cases import best_knot, in_order
from fan.coach.facts import Bar, Case, Hold, Proof, Reason, undone_by_drawing
from fan.coach.knots import Claims
from fan.engine.cards import Card
from fan.engine.moves import HOME, Cell, Move
from fan.engine.position import Position
from fan.solver import Search

# More prove the loss just as well, but nobody would follow them.
_MOST_CARDS = 14


class _Draft(NamedTuple):
    """A case before its card and its order are chosen."""

    holds: dict[Card, Hold]
    move: Move | None = None
    stays: bool = False


class _Victim(NamedTuple):
    """A card that a knot waits for in vain."""

    card: Card
    holder: Card
    must_go_first: bool  # a card waits for it to go home, and not to land on it


def proved(position: Position, moved: Card | None = None) -> Search[Reason | None]:
    """A whole reason, if there is a short one. It starts from what the `moved` card has done."""
    # With a limit to the fans, drawing any card would make room.
    if position.redeals or position.draws > (0 if position.variant.fan_limit else 1):
        return None
    if not (drafts := (yield from _drafts(position))):
        return None
    victim, draft = _lead(drafts, moved)
    proofs = [_proof(position, drafts, victim, draft)]
    if position.draws:
        loose = undone_by_drawing(proofs[0])
        if not loose or not (drafts := (yield from _drafts(position, loose))):
            return None
        proofs.append(_proof(position, drafts, *_lead(drafts, moved)))
    cases = [case for proof in proofs for case in proof]
    if len({hold.card for case in cases for hold in case.holds}) > _MOST_CARDS:
        return None
    pinned = _pinned(hold for case in cases for hold in case.holds)
    card, *others = _highest([victim.card, *(case.card for case in cases), *pinned])
    hold, rivals = draft.holds[victim.holder], (card, *others) if others else ()
    return Reason(None if rivals else card, rivals, hold, tuple(proofs), moved)


def _drafts(position: Position, loose: Collection[Card] = ()) -> Search[list[_Draft]]:
    claims = Claims(position, loose)
    if not (last := (yield from best_knot(claims))):
        return []
    lemmas = in_order(last, {}).values()
    knots = [*(lemma.knot.claims for lemma in lemmas if lemma.knot), last.claims]
    # A link that holds in several cases is told only once.
    shared = Counter(card for knot in knots for card in claims.cards_of(knot))
    *earlier, final = ({c: claims.hold(c, k, shared) for c in claims.cards_of(k)} for k in knots)
    supposed = ((Move(*lemma.landing[:2]), not lemma.stays) for lemma in lemmas)
    return [*(_Draft(h, *how) for h, how in zip(earlier, supposed, strict=True)), _Draft(final)]


def _lead(drafts: Sequence[_Draft], moved: Card | None) -> tuple[_Victim, _Draft]:
    """The card to open with: nearest to the move, and then standing for the most others."""
    pinned = _pinned(hold for draft in drafts for hold in draft.holds.values())

    def remoteness(pair: tuple[_Victim, _Draft]) -> tuple[object, ...]:
        (card, holder, must_go_first), draft = pair
        misses_it = any(shut.way == moved for shut in draft.holds[holder].ways)
        lost = _highest([card, *pinned, *(_victim_like(card, other).card for other in drafts)])
        return (
            holder != moved,
            not misses_it,
            lost[0] != card,
            len(lost),
            holder == card,
            not must_go_first,
            bool(draft.move),
            card,
        )

    return min(((v, draft) for draft in drafts for v in _victims(draft)), key=remoteness)


def _proof(position: Position, drafts: Sequence[_Draft], lead: _Victim, led: _Draft) -> Proof:
    cases = []
    for draft in drafts:
        victim = lead if draft is led else _victim_like(lead.card, draft)
        starts = [lead.holder, draft.move and draft.move.to, victim.holder]
        holds = _following(position, dict(draft.holds), starts)
        cases.append(Case(victim.card, tuple(holds), draft.move, draft.stays))
    return tuple(cases)


def _following(
    position: Position, left: dict[Card, Hold], starts: Iterable[object]
) -> Iterator[Hold]:
    """Where it can, each hold is about the stuck card that was named last."""
    named = [*starts, *left][::-1]
    while left:
        if isinstance(card := named.pop(), Card) and (hold := left.pop(card, None)):
            yield hold
            for shut in hold.ways:
                named += position.cells if isinstance(shut.way, Cell) else [shut.by]


def _victims(draft: _Draft) -> Iterator[_Victim]:
    for hold in draft.holds.values():
        for shut in hold.ways:
            if shut.needs and shut.by and shut.bar in (Bar.COVERED, Bar.STUCK):
                yield _Victim(shut.needs, shut.by, shut.way == HOME)


def _victim_like(card: Card, draft: _Draft) -> _Victim:
    """If there is one, a victim that has to go home before `card`, and so adds no other to name."""
    return min(_victims(draft), key=lambda v: (v.card.suit != card.suit, v.card != card, v.card))


def _pinned(holds: Iterable[Hold]) -> list[Card]:
    return [shut.pinned for hold in holds for shut in hold.ways if shut.pinned]


def _highest(cards: Sequence[Card]) -> list[Card]:
    """Of each suit, in the order that they come. It is lost whichever of its suit is."""
    suits = dict.fromkeys(card.suit for card in cards)
    return [max(card for card in cards if card.suit == suit) for suit in suits]
