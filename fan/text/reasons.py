"""Why a position is lost: the card that can never get home, and what holds it down."""

from fan.coach.facts import Bar, Reason
from fan.engine import rules
from fan.engine.cards import ACE, SUIT_NAMES, Card, rank_name
from fan.engine.position import Position
from fan.language import _, pgettext
from fan.text.proofs import is_plain, tell_hold, tell_proofs
from fan.text.telling import Telling, joined, tell


def tell_reason(position: Position, reason: Reason) -> list[Telling]:
    """The opening, and then the proof."""
    opening = tell_opening(position, reason)
    if reason.is_whole:
        return [opening, *tell_proofs(position, reason)]
    if rules.is_stuck(position):
        return [opening, tell(position, _("No card can move."))]
    words = _("I have no short proof of this. I know it from trying every order of moves.")
    hold = tell_hold(position, reason.hold) if reason.hold else []
    return [opening, *hold, tell(position, words)]


def tell_opening(position: Position, reason: Reason, *, is_new: bool = False) -> Telling:
    """The first link of a reason. `is_new` if the last move brought the loss about."""
    if reason.card:
        card = reason.card
        doom = (
            _locked_in(position, card)
            if is_new
            else tell(position, _("The {card} can never get home."), card=card)
        )
    elif reason.rivals:
        card, doom = reason.rivals[0], _rivals(position, list(reason.rivals), is_new=is_new)
    else:
        return tell(position, _("No order of moves brings every card home."))
    return joined([doom, *_holder(position, reason, card)])


def _locked_in(position: Position, card: Card) -> Telling:
    suit = pgettext("suit", SUIT_NAMES[card.suit])
    if card.rank == ACE:
        sentence = _("That locks in the {card}, so {suit} cannot even start.")
        return tell(position, sentence, card=card, suit=suit)
    sentence = _("That locks in the {card}, so {suit} cannot get past the {rank}.")
    rank = pgettext("rank", rank_name(card.rank - 1))
    return tell(position, sentence, card=card, suit=suit, rank=rank)


def _rivals(position: Position, cards: list[Card], *, is_new: bool) -> Telling:
    if len(cards) == 2:
        now = _("That locks in the {card}, or else the {other}.")
        ever = _("The {card} and the {other} cannot both get home.")
    else:
        now = _("That locks in one of these cards: {cards}.")
        ever = _("These cards cannot all get home: {cards}.")
    return tell(position, now if is_new else ever, card=cards[0], other=cards[1], cards=cards)


def _holder(position: Position, reason: Reason, card: Card) -> list[Telling]:
    """What lies on the card, if anything does."""
    hold, covers, moved = reason.hold, position.covers(card), reason.moved
    if not covers:
        return []
    holder = hold.card if hold and hold.card in covers else covers[0]
    ways = hold.ways if hold and hold.card == holder and not hold.guest else None
    if any(shut.bar is Bar.GONE and shut.needs == moved for shut in ways or ()):
        sentence = _("The {card} lies under the {holder}, which can no longer go on the {moved}.")
    elif reason.rivals:
        sentence = _("The {card} lies under the {holder}.")
    elif ways is not None and (not reason.is_whole or is_plain(reason.proofs)):
        sentence = _("It lies under the {holder}, which can never move.")
    else:
        sentence = _("It lies under the {holder}.")
    return [tell(position, sentence, card=card, holder=holder, moved=moved)]
