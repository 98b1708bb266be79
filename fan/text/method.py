"""The method in words: each technique, the reason for a move, a chain of needs, and a warning."""

from collections.abc import Iterator
from functools import reduce

from fan.engine import rules
from fan.engine.cards import KING, Card
from fan.engine.moves import HOME, Cell, Move
from fan.engine.position import Position
from fan.engine.variant import Building
from fan.language import N_, _, ngettext
from fan.method import TECHNIQUES, Advice, Chain, Key, Link, Needs, Objection, Ring, Role, Wait
from fan.text.proofs import home_words
from fan.text.telling import Telling, joined, tell

_TECHNIQUES = {
    Key.HOME: (
        N_("Safe home"),
        N_("Send a card home as soon as no other card needs it to build on."),
    ),
    Key.FREE: (
        N_("Free moves"),
        N_("First make every move that costs nothing: it takes no move from any other card."),
    ),
    Key.REDEAL: (
        N_("Redeal last"),
        N_("Redeal only when no more cards can go home."),
    ),
    Key.PIN: (
        N_("Never pin"),
        N_("Do not leave a card over a lower one of its suit with nowhere to go."),
    ),
    Key.TRACE: (
        N_("Trace back"),
        N_("Start from a card that goes home next: what covers it, and where can that go?"),
    ),
    Key.LEVEL: (
        N_("Keep level"),
        N_("Keep each suit within two cards of the slowest, so that low cards can still move."),
    ),
    Key.LAST_CARD: (
        N_("Keep the last card"),
        N_("An empty fan is gone for good, so leave its last card there as long as you can."),
    ),
    Key.COUNT: (
        N_("Count the blockers"),
        N_("Take the chain that leaves the fewest cards lying over lower ones."),
    ),
    Key.COMPARE: (
        N_("Compare the chains"),
        N_("Take the chain that, with its safe moves, leaves the fewest cards in the way."),
    ),
    Key.CELLS: (
        N_("Keep cells free"),
        N_("Take the chain that leaves the fewest cards in the cells."),
    ),
    Key.CLEAR: (
        N_("Clear the way"),
        N_("Look also for short chains that move a card out of the way, with nothing going home."),
    ),
    Key.LOCK: (
        N_("Build on firm ground"),
        N_("A card that you build on is locked in place, so choose one that has no need to move."),
    ),
    Key.MOST_HOME: (
        N_("Bring cards home"),
        N_("Between chains that are about as tidy, take the one that brings more cards home."),
    ),
    Key.PARENT_FIRST: (
        N_("Parent first"),
        N_("Before you build on a card that lies over lower ones, move it to a better place."),
    ),
    Key.RING: (
        N_("See the ring"),
        N_("Before you play a chain, check that it leaves no cards waiting for each other."),
    ),
    Key.DRAW: (
        N_("Draw last"),
        N_("Keep the draw until you are stuck, then take the card that frees the most."),
    ),
    Key.ANY: (
        N_("Any move"),
        N_("When no technique helps, make a move and look again."),
    ),
}
_OBJECTIONS = {
    Key.HOME: N_("The {card} still has to move, and may need to land on the {moved}."),
    Key.TRACE: N_("You can dig out the {card} now, but after that move I see no way to it."),
    Key.LEVEL: N_("With the {card} home, its suit would be far ahead of the slowest one."),
    Key.LAST_CARD: N_("It would empty the fan of the {card}, and an empty fan takes no card."),
    Key.COUNT: N_("It would leave more cards over lower ones, such as the {card}."),
    Key.COMPARE: N_("It would uncover fewer cards: the {card} would still be in the way."),
    Key.CELLS: N_("It would leave the {card} in a cell."),
    Key.LOCK: N_("It would leave a card on the {card}, locking it over the cards beneath."),
    Key.MOST_HOME: N_("It would bring fewer cards home: the {card} would have to wait."),
    Key.PARENT_FIRST: N_("The {card} lies over a lower card, and would be locked there."),
    Key.PIN: N_("It would pin the {holder} over the {card}."),
    Key.RING: N_("It would shut in the {card}, under the {holder}."),
    Key.DRAW: N_("It would spend the draw while other moves are left."),
    Key.REDEAL: N_("The {card} can still get home in this deal."),
}
_ROLES = {
    Role.LEADS: N_("Move the {card} first, or the {serves} will lock it over a lower card."),
    Role.MAKES_SPACE: N_("The {card} has to leave its fan, to make a space for the {serves}."),
    Role.FREES_CELL: N_("The {card} has to leave its cell, to make room for the {serves}."),
}


def name(technique: Key) -> str:
    return _(_TECHNIQUES[technique][0])


def sentence(technique: Key) -> str:
    """The whole technique."""
    return _(_TECHNIQUES[technique][1])


def certainty(technique: Key) -> str:
    """Whether it is sure or a good bet."""
    if technique is Key.ANY:
        return _("This is a guess.")
    if (odds := TECHNIQUES[technique].odds) is None:
        return _("This rule is proved: following it is never a mistake.")
    words = _("This is a good bet: in trials, at least {odds} in 100 such moves were right.")
    return words.format(odds=odds)


def tell_advice(position: Position, advice: Advice) -> list[Telling]:
    """The move and its aim, then the chain link by link, then why not the rival."""
    move, chain = advice.move, advice.chain
    if not isinstance(move, Move):
        words = _("Redeal: no more cards can go home in this deal.")
        return [tell(position, words, arrows=[move])]
    if rules.is_draw(position, move):
        words = _("Use the draw: {move}.")
    else:
        words = _("Send the {card} home.") if move.to == HOME else _("Play {move}.")
    why = _aim(position, chain) if chain else _why_sure(position, move)
    tellings = [joined([tell(position, words, move=move, card=move.card, arrows=[move]), why])]
    if chain and len(chain.links) > 1:
        tellings += tell_chain(position, chain)
    return tellings + (tell_objection(position, advice.rival) if advice.rival else [])


def _why_sure(position: Position, move: Move) -> Telling:
    if isinstance(move.to, Card):
        words = _("That is free: the {parent} has nowhere better to go.")
    elif move.to != HOME:
        words = _("That is free: there is a space for every King that needs one.")
    elif position.variant.building is Building.SAME_SUIT:
        words = _("Going home is always safe in this game.")
    elif rules.is_descending(position):
        words = _("No card lies over a lower one, so all the rest can follow.")
    else:
        words = _("That is safe: no card needs it to build on.")
    return tell(position, words, parent=move.to)


def _aim(position: Position, chain: Chain) -> Telling:
    last, count = chain.moves[-1], len(chain.moves)
    fan = next((fan for fan in position.fans if last.card in fan), ())
    if rules.is_draw(position, chain.moves[0]):
        words = _("Now is the time: I see no other way forward.")
    elif count > 1 and last.to == HOME:
        words = _("That starts a chain that takes the {goal} home.")
    elif count > 1:
        words = _("That starts a chain that gets the {goal} out of the way.")
    elif len(fan) > 1:
        words = _("That uncovers the {under}.")
    else:
        words = _("That empties its fan.") if fan else _("That frees its cell.")
    return tell(position, words, goal=chain.goal, under=len(fan) > 1 and fan[-2])


def tell_chain(position: Position, chain: Chain) -> list[Telling]:
    """Each link from the goal back, with the arrows so far; then the order of play."""
    tellings, arrows = [], []
    for link in chain.links:
        arrows.append(link.move)
        why, where = _why_it_moves(position, link, chain), _where_it_goes(position, link.move)
        is_dug_for = link.move.to == HOME and link.role in (Role.GOAL, Role.PRECEDES)
        told = joined([where, *why] if is_dug_for else [*why, where])
        tellings.append(told._replace(arrows=tell(position, arrows=arrows).arrows))
    if len(chain.moves) > 1:
        words = [_("So play {moves}.")]
        if count := sum(move.to == HOME for move in chain.then):
            words.append(
                ngettext(
                    "Safe moves then take {count} more card home.",
                    "Safe moves then take {count} more cards home.",
                    count,
                )
            )
        told = tell(position, *words, moves=list(chain.moves), count=count, arrows=chain.moves)
        tellings.append(told._replace(marks=chain.cards))
    return tellings


def _why_it_moves(position: Position, link: Link, chain: Chain) -> Iterator[Telling]:
    """Nothing, where the link before has said it."""
    card, role, serves = link.move.card, link.role, link.serves
    is_second = link.move != next(move for move in chain.moves if move.card == card)
    if role in (Role.MAKES_SPACE, Role.FREES_CELL) and is_second:
        words = _("The {card} will have to move a second time, to make room for the {serves}.")
        yield tell(position, words, card=card, serves=serves)
    elif role in _ROLES:
        yield tell(position, _(_ROLES[role]), card=card, serves=serves)
    elif role is Role.UNCOVERS:
        if card not in position.covers(serves):
            words = _("By then the {card} will cover the {serves}.")
            yield tell(position, words, card=card, serves=serves)
    elif position.covers(card):
        yield _covered(position, card)


def _covered(position: Position, card: Card) -> Telling:
    covers = position.covers(card)[::-1]
    if len(covers) == 1:
        words = _("The {card} lies under the {cover}.")
    elif len(covers) == 2:
        words = _("The {card} lies under the {cover} and the {other}.")
    else:
        words = _("The {card} lies under these cards: {covers}.")
    return tell(position, words, card=card, cover=covers[0], other=covers[-1], covers=list(covers))


def _where_it_goes(position: Position, move: Move) -> Telling:
    card, to = move
    covers = position.covers(to)[::-1] if isinstance(to, Card) else ()
    before = rules.predecessor(position, card)
    if to == HOME and before:
        words = _("The {card} can go home after the {before}.")
    elif to == HOME:
        words = _("The {card} goes home next.")
    elif isinstance(to, Cell):
        words = _("The {card} needs a free cell.")
    elif not isinstance(to, Card):
        words = _("The {card} needs a space.")
    elif not covers:
        words = _("The {card} can go on the {parent}.")
    elif len(covers) == 1:
        words = _("The {card} needs the {parent}, under the {cover}.")
    elif len(covers) == 2:
        words = _("The {card} needs the {parent}, under the {cover} and the {other}.")
    else:
        words = _("The {card} needs the {parent}, under these cards: {covers}.")
    cover, other = (covers[0], covers[-1]) if covers else (None, None)
    return tell(
        position,
        words,
        card=card,
        parent=to,
        before=before,
        cover=cover,
        other=other,
        covers=list(covers),
    )


def tell_needs(position: Position, needs: Needs) -> list[Telling]:
    """The answer to "what does this card need?"."""
    card, chain, waits = needs
    if position.is_home(card):
        return [tell(position, _("The {card} is home."), card=card)]
    if chain and chain.links[0].role is Role.GOAL:
        return tell_chain(position, chain)
    tellings = [_covered(position, card)] if position.covers(card) else []
    if chain:
        return tellings + tell_chain(position, chain)
    tellings += [_tell_wait(position, wait) for wait in waits]
    if position.covers(card):
        words = _("I can trace no short way to uncover the {card} yet.")
    else:
        words = _("I can trace no good way to move the {card} yet.")
    return [*tellings, tell(position, words, card=card)]


def tell_objection(position: Position, objection: Objection) -> list[Telling]:
    """What could be seen before the move. A ring is then shown as it would lie."""
    moves, ring = objection.moves, objection.ring
    if not moves:
        opening = _("Do not redeal yet.")
    elif len(moves) == 1 or ring:  # the table is about to show all of them played
        opening = _("Why not {moves}?")
    else:
        opening = _("Why not the chain that starts with {move}?")
    told = tell(position, opening, move=moves[0] if moves else None, moves=list(moves))
    told = joined([told, tell_why_not(position, objection)])
    return [told, *(_tell_ring(reduce(rules.play, moves, position), ring) if ring else ())]


def tell_why_not(position: Position, objection: Objection) -> Telling:
    """With no arrow, which would read as advice."""
    technique, moves, cards, ring = objection
    moved, holder = moves[0].card if moves else None, ring and ring.cards[0]
    told = tell(position, _(_OBJECTIONS[technique]), moved=moved, card=cards[0], holder=holder)
    return told._replace(marks=tuple(dict.fromkeys(filter(None, (moved, *cards)))))


def _tell_ring(position: Position, ring: Ring) -> Iterator[Telling]:
    for card in ring.cards:
        ways = [_tell_wait(position, wait) for wait in ring.waits if wait.card == card]
        if card.rank == KING:
            ways.append(tell(position, _("A King can go nowhere but home.")))
        yield from (joined(ways[first : first + 2]) for first in range(0, len(ways), 2))
    if len(ring.cards) > 1:
        closing = tell(position, _("So these cards wait for each other, and none can go first."))
        yield closing._replace(marks=ring.cards)


def _tell_wait(position: Position, wait: Wait) -> Telling:
    card, needs, under, is_for_home = wait
    if is_for_home:
        words = home_words(card, under, is_stuck=under == needs)
    elif under is None:
        words = _("The {card} cannot go on the {needs}, which is home.")
    elif under == card:
        words = _("The {card} cannot move to the {needs}, which lies under it.")
    elif under == needs:
        words = _("The {card} would pin the {needs}, which has to move first.")
    else:
        words = _("The {card} needs the {needs}, which lies under the {under}.")
    arrows = [] if is_for_home or under in (None, card) else [Move(card, needs)]
    return tell(position, words, card=card, needs=needs, under=under, arrows=arrows)
