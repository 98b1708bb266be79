"""Why a position is lost."""

from fan.coach.facts import Reason
from fan.engine.position import Position
from fan.language import _
from fan.text.telling import Telling, tell


def tell_cost(position: Position, reason: Reason) -> Telling:
    if reason.never:
        return tell(position, _("Now the {card} can never get home."), card=reason.never)
    return tell(position, _("Now the game cannot be won."))


def tell_reason(position: Position, reason: Reason) -> list[Telling]:
    return [tell(position, _("The {card} can never move."), card=hold.card) for hold in reason.knot]
