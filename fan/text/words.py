"""Moves, piles and boards in a player's words."""

from fan.engine import rules
from fan.engine.cards import Card
from fan.engine.piles import cell_index, fan_index, pile_of
from fan.engine.position import Position
from fan.formats.codec import is_deal
from fan.language import N_, _, ngettext
from fan.text.cards import Name
from fan.text.rules import MANY_PARENTS

_KINDS = {
    "winnable": N_("Winnable deal"),
    "easy": N_("Easy"),
    "medium": N_("Medium"),
    "hard": N_("Hard"),
    "any": N_("Any shuffle"),
    "daily": N_("Daily"),
}
_FOUNDATIONS = {
    "H": N_("Hearts foundation"),
    "C": N_("Clubs foundation"),
    "D": N_("Diamonds foundation"),
    "S": N_("Spades foundation"),
}
# A longer number is of no use at a glance.
_DIGITS_IN_A_LABEL = 6


def move_count(count: int) -> str:
    return ngettext("{count} move", "{count} moves", count).format(count=count)


def duration(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"


def board_name(code: str) -> str:
    return _("Deal #{number}").format(number=code) if is_deal(code) else _("Custom board")


def board_label(code: str, kind: str = "chosen") -> str:
    """What the header says of a board: its grade, or how it was come by."""
    if kind in _KINDS:
        return _(_KINDS[kind])
    is_long = is_deal(code) and len(code) > _DIGITS_IN_A_LABEL
    return _("Numbered deal") if is_long else board_name(code)


def shuffle_label(kind: str) -> str:
    """The kind of deal that New deal gives, in one word."""
    return {"winnable": _("Winnable"), "any": _("Any")}.get(kind) or _(_KINDS[kind])


def pile_name(pile: str) -> str:
    if (fan := fan_index(pile)) is not None:
        return _("Fan {number}").format(number=fan + 1)
    if (cell := cell_index(pile)) is not None:
        return _("Cell {number}").format(number=cell + 1)
    return _(_FOUNDATIONS[pile[-1]])


def pile_words(pile: str, cards: tuple[Card, ...]) -> str:
    """A pile read out for a screen reader, from its uncovered card down."""
    if not cards:
        return _("{pile}: empty").format(pile=pile_name(pile))
    lowest, *over = cards[-1:] if fan_index(pile) is None else cards
    stack = format(Name(lowest))
    for card in over:
        stack = _("{card}, on {cards_beneath}").format(card=Name(card), cards_beneath=stack)
    return _("{pile}: {cards}").format(pile=pile_name(pile), cards=stack)


def relations(position: Position, card: Card) -> str:
    """Where `card` can land, and which card must go home before it."""
    before = rules.predecessor(position, card)
    if before:
        home = _("It goes home after the {card}.").format(card=Name(before))
    else:
        home = _("It is the next of its suit to go home.")
    return f"{_landing(position, card)} {home}"


def _landing(position: Position, card: Card) -> str:
    match [Name(p) for p in position.variant.parents(card) if not position.is_home(p)]:
        case [] if position.variant.fills_space(card):
            return _("The {card} fills an empty fan.").format(card=Name(card))
        case []:
            return _("The {card} has no card to land on.").format(card=Name(card))
        case [parent]:
            return _("The {card} lands on the {parent}.").format(card=Name(card), parent=parent)
        case [parent, other]:
            sentence = _("The {card} lands on the {parent} or the {other}.")
            return sentence.format(card=Name(card), parent=parent, other=other)
    return _(MANY_PARENTS[position.variant.building]["lands"]).format(card=Name(card))


def whereabouts(position: Position, cards: list[Card]) -> str:
    """The pile of each card, for a player who cannot see the marks on the table."""
    return " ".join(
        _("{card}: {pile}.").format(card=Name(card), pile=pile_name(pile_of(position, card)))
        for card in cards
    )
