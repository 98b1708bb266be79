"""The move that a hint gives, and what it is for. Nothing here searches."""

from collections.abc import Container

from fan.coach.facts import Line, Plan
from fan.coach.free import why_free
from fan.coach.lines import chosen, gain, needs, this_deal
from fan.engine import autoplay, rules
from fan.engine.moves import HOME, REDEAL, Move
from fan.engine.position import Position

# What a move makes way for is no reason to a person unless it follows within this many moves.
_SOON = 8


def plan(position: Position, line: Line) -> Plan:
    """The plan behind the first move of a line of best play. It takes no search."""
    line = this_deal(line)
    if not line:
        return Plan(REDEAL)
    found = Plan(line[0], why_free(position, line[0]), gain=gain(position, line[:_SOON]))
    for move, bits in zip(line, needs(position, line), strict=True):
        if bits & 1 and isinstance(move, Move) and move.to == HOME and position.covers(move.card):
            return found._replace(aim=move.card, route=chosen(line, bits))
    return found


def guess(position: Position, seen: Container[Position]) -> Move | None:
    """A plausible move with no proof behind it, which does not return to an earlier position."""
    clicks = (autoplay.click_move(position, card) for card in position.free_cards)
    moves = [move for move in clicks if move and rules.play(position, move) not in seen]

    def promise(move: Move) -> tuple[bool, int]:
        fan = next((fan for fan in position.fans if move.card in fan), ())
        lowest_beneath = min((card.rank for card in fan[:-1]), default=0)
        return (rules.is_safe_home(position, move.card), -lowest_beneath)

    return max(moves, key=promise, default=None)
