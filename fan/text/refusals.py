"""Why a move cannot be made."""

from fan.engine import rules
from fan.engine.cards import Card
from fan.engine.moves import HOME, AnyMove, Cell, EmptyFan, Move
from fan.engine.position import Position
from fan.engine.rules import Refusal
from fan.language import N_, _, ngettext
from fan.text.cards import Name, briefly
from fan.text.rules import MANY_PARENTS, SPACE_TAKES, limit_words
from fan.text.telling import Symbol

_SENTENCES = {
    Refusal.ALREADY_HOME: N_("Cards stay on the foundations."),
    Refusal.COVERED: N_("Only the top card of a fan can move."),
    Refusal.SAME_FAN: N_("A drawn card must leave its fan."),
    Refusal.NO_SPACE: N_("No fan is empty."),
    Refusal.NO_SUCH_FAN: N_("There is no fan {number}."),
    Refusal.FAN_NOT_EMPTY: N_("Fan {number} is not empty."),
    Refusal.NO_FREE_CELL: N_("There is no free cell."),
    Refusal.NO_SUCH_CELL: N_("There is no cell {number}."),
    Refusal.CELL_TAKEN: N_("Cell {number} already holds a card."),
    Refusal.NO_REDEAL: N_("There is no redeal to take."),
}


def refusal_words(position: Position, move: AnyMove, refusal: Refusal) -> str:
    if not isinstance(move, Move):
        return _(_SENTENCES[refusal])
    card, to = move
    match refusal:
        case Refusal.COVERED if position.draws and not position.can_draw:
            covered = _(_SENTENCES[refusal])
            return f"{covered} {_about_the_draw(position)}"
        case Refusal.NOT_NEXT_HOME:
            needed = Card(position.home_rank(card.suit) + 1, card.suit)
            return _("The {card} must go home first.").format(card=Name(needed))
        case Refusal.NOT_A_PARENT:
            return _where_it_goes(position, card)
        case Refusal.PARENT_NOT_ON_TOP if isinstance(to, Card):
            return _("The {card} is not on top of a fan.").format(card=Name(to))
        case Refusal.FAN_FULL:
            return limit_words(position.variant)
        case Refusal.FILLS_NO_SPACE:
            return _(SPACE_TAKES[position.variant.space])
    number = to.number if isinstance(to, EmptyFan | Cell) else None
    return _(_SENTENCES[refusal]).format(number=number)


def _where_it_goes(position: Position, card: Card) -> str:
    match [Name(parent) for parent in position.variant.parents(card)]:
        case [] if position.variant.fills_space(card):
            return _("A King goes only to an empty fan.")
        case []:
            return _("The {card} can only go home.").format(card=Name(card))
        case [parent]:
            sentence = _("The {card} goes only on the {parent}.")
            return sentence.format(card=Name(card), parent=parent)
        case [parent, other]:
            sentence = _("The {card} goes only on the {parent} or the {other}.")
            return sentence.format(card=Name(card), parent=parent, other=other)
    return _(MANY_PARENTS[position.variant.building]["only"]).format(card=Name(card))


def _about_the_draw(position: Position) -> str:
    """Why the draw does not free a covered card."""
    if position.can_draw:
        return _("Drawn, it would have nowhere to go.")
    return _("You can draw after the last redeal.") if position.draws else _("The draw is spent.")


def why_no_move(position: Position, card: Card) -> str:
    """Why a click on `card` plays nothing."""
    if position.is_home(card):
        return refusal_words(position, Move(card, HOME), Refusal.ALREADY_HOME)
    if covers := position.covers(card):
        covered = ngettext(
            "The {card} is covered: {covers} must move first.",
            "The {card} is covered: {covers} must move first, one at a time.",
            len(covers),
        ).format(card=Symbol(card), covers=briefly(reversed(covers)))
        if not position.variant.draws:
            return covered
        if rules.moves_of(position, card):
            return _("To pull out the {card}, press Draw first.").format(card=Name(card))
        return f"{covered} {_about_the_draw(position)}"
    before = rules.predecessor(position, card)
    if before and not rules.refusal(position, Move(before, HOME)):
        sentence = _("The {card} can go home after the {before}.")
        return sentence.format(card=Name(card), before=Name(before))
    parents = position.variant.parents(card)
    if any(rules.refusal(position, Move(card, to)) is Refusal.FAN_FULL for to in parents):
        return limit_words(position.variant)
    if position.variant.fills_space(card):
        if (card,) in position.fans:
            return _("This King is already alone in its fan.")
        return _("A King needs an empty fan.")
    match [Name(parent) for parent in parents]:
        case []:
            sentence = _("The {card} can only go home, and its turn has not come.")
            return sentence.format(card=Name(card))
        case [parent]:
            sentence = _("The {card} needs an uncovered {parent}.")
            return sentence.format(card=Name(card), parent=parent)
        case [parent, other]:
            sentence = _("The {card} needs an uncovered {parent} or {other}.")
            return sentence.format(card=Name(card), parent=parent, other=other)
    sentence = _(MANY_PARENTS[position.variant.building]["needs"])
    return sentence.format(card=Name(card))
