"""A hint: the move, what it is for, and the trap beside it."""

from fan.coach.facts import LONGEST_ANSWER, WON, Kind, Lesson, Line, Plan
from fan.engine import rules
from fan.engine.cards import Card
from fan.engine.moves import HOME, AnyMove, Move
from fan.engine.piles import pile_of, target_pile
from fan.engine.position import Position
from fan.language import N_, _, ngettext
from fan.text.lessons import cost_words, gain_words
from fan.text.telling import Symbol, Telling, tell
from fan.text.words import pile_name

_TRAPS = {
    Kind.PINNED: N_("It would pin the {parent} over a lower card of its suit."),
    Kind.TOO_EARLY: N_("It would cover the {parent} too soon."),
    Kind.WRONG_PARENT: N_("I need that place for the {other}."),
    Kind.WRONG_KING: N_("I need that space for the {other}."),
    Kind.HOME_TOO_SOON: N_("I still need the {card} to build on."),
    Kind.WASTED_CELL: N_("It would waste a cell."),
    Kind.FULL_FAN: N_("It would leave no room for the {other}."),
    Kind.CLOSED_FAN: N_("It would leave no room for the {other}."),
    Kind.WASTED_DRAW: N_("It would waste the draw."),
}


def tell_plan(position: Position, plan: Plan) -> list[Telling]:
    """The move and its aim, then the way there, then the choice, as far as known."""
    move = plan.move
    if not isinstance(move, Move):
        return [tell(position, _("Redeal: no more cards can go home in this deal."), arrows=[move])]
    gain, cards = gain_words(plan.gain)
    values = {"move": move, "card": move.card, "parent": move.to, "aim": plan.aim, **cards}
    tellings = [tell(position, _advice(position, plan, move), *gain, arrows=[move], **values)]
    if plan.route and move.to != HOME:
        tellings.append(_route(position, plan))
    if plan.trap:
        tellings += _trap(position, plan.trap)
    elif plan.harmless:
        tellings.append(
            tell(
                position,
                _("Nothing is at stake yet: any card that can move is safe to play."),
                arrows=[move],
            )
        )
    return tellings


def _advice(position: Position, plan: Plan, move: Move) -> str:
    if rules.is_draw(position, move):
        return _("Use the draw: {move}.")
    if move.to == HOME:
        return _("Send the {card} home.")
    frees_aim = plan.gain and plan.gain.frees and plan.gain.move.card == plan.aim
    if plan.aim and not frees_aim:
        return _("Play {move}, digging for the {aim}.")
    return _("Play {move}.")


def _route(position: Position, plan: Plan) -> Telling:
    *digging, _home = plan.route
    moves, count = digging[:LONGEST_ANSWER], len(digging)
    if count <= LONGEST_ANSWER:
        sentences = [_("My plan: {moves}."), _("Then the {aim} can go home.")]
    else:
        sentences = [
            _("My plan begins: {moves}."),
            ngettext(
                "After {count} move the {aim} can go home.",
                "After {count} moves the {aim} can go home.",
                count,
            ),
        ]
    return tell(position, *sentences, moves=moves, count=count, aim=plan.aim, arrows=moves[:2])


def _trap(position: Position, trap: Lesson) -> list[Telling]:
    move, missed = trap.move, trap.missed
    assert isinstance(move, Move) and isinstance(missed, Move)
    if position.redeals:
        warning = _("A real choice: {move} would cost you cards.")
    else:
        warning = _("A real choice: {move} would lose.")
    why = _(_TRAPS[trap.kind])
    told = tell(
        position, warning, why, move=move, card=move.card, parent=move.to, other=missed.card
    )
    # No arrow, which would read as advice.
    tellings = [told._replace(marks=tuple(dict.fromkeys((move.card, *told.marks))))]
    if position.redeals:
        tellings.append(tell(position, cost_words(trap.most), most=trap.most, left=trap.left))
    return tellings


def tell_step(position: Position, moves: Line) -> Telling:
    """The first of some moves that the player is led through."""
    if len(moves) == 1:
        return tell(position, _("Play {move}."), move=moves[0], arrows=moves)
    sentence = _("Play {move}, and then {later}.")
    return tell(position, sentence, move=moves[0], later=moves[1], arrows=moves[:1])


def with_route(telling: Telling, move: AnyMove) -> Telling:
    """A screen reader is told the piles, since it cannot see the arrow."""
    if not isinstance(move, Move):
        return telling
    source, target = pile_of(telling.position, move.card), target_pile(telling.position, move)
    route = _("From {source} to {target}.")
    route = route.format(source=pile_name(source), target=pile_name(target))
    return telling._replace(spoken=f"{telling.spoken} {route}")


def needs_title(card: Card) -> str:
    return _("What the {card} needs").format(card=Symbol(card))


def tell_chain_cost(position: Position, moves: Line, is_proved: bool) -> Telling:
    """Of a chain that the solver has not found safe."""
    if not is_proved:
        sentence = _("I cannot prove that these moves are safe now: {moves}.")
    elif position.redeals:
        sentence = _("But not yet, since these moves would cost you cards: {moves}.")
    else:
        sentence = _("But not yet, since these moves would lose the game: {moves}.")
    return tell(position, sentence, moves=list(moves))


def tell_nudge(position: Position, plan: Plan) -> Telling:
    """Only where to look."""
    move = plan.move
    if not isinstance(move, Move):
        return tell(position, _("See whether any card can still get home in this deal."))
    if rules.is_draw(position, move):
        return tell(position, _("Look for a good use of the draw."))
    if move.to == HOME:
        return tell(position, _("Look for a card that can go home."))
    if not plan.aim:
        return tell(position, _("Look at the {card}."), card=move.card)
    return tell(position, _("Look for a way to dig out the {card}."), card=plan.aim)


def reach_words(position: Position, left: int) -> str:
    """With a redeal left: what best play can still do in this deal."""
    if left == WON:
        return _("You can win in this deal.")
    if not (more := left - position.cards_home):
        return _("No more cards can go home in this deal.")
    return ngettext(
        "{count} more card can go home in this deal.",
        "{count} more cards can go home in this deal.",
        more,
    ).format(count=more)


def shortfall_words(most: int, left: int) -> str:
    """What earlier moves of this deal have cost."""
    if most == WON:
        return _("This deal could have been won without a redeal.")
    return ngettext(
        "Better play in this deal would have brought {count} more card home.",
        "Better play in this deal would have brought {count} more cards home.",
        most - left,
    ).format(count=most - left)


def task_words(position: Position) -> str:
    """What a puzzle asks for."""
    if position.redeals:
        return _("Find the move that lets the most cards go home.")
    return _("Find the move that keeps the win.")
