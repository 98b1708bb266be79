"""The move that a hint gives, and what it is for. Nothing here searches."""

from fan.coach.facts import Line, Plan
from fan.coach.free import is_free
from fan.coach.lines import chosen, gain, prerequisites, this_deal
from fan.engine.moves import HOME, REDEAL, Move
from fan.engine.position import Position

# What a move makes way for is no reason to a person unless it follows within this many moves.
_SOON = 8


def plan(position: Position, line: Line) -> Plan:
    """The plan behind the first move of a line of best play. It takes no search."""
    line = this_deal(line)
    if not line:
        return Plan(REDEAL)
    found = Plan(line[0], is_free(position, line[0]), gain=gain(position, line[:_SOON]))
    for move, bits in zip(line, prerequisites(position, line), strict=True):
        if bits & 1 and isinstance(move, Move) and move.to == HOME and position.covers(move.card):
            return found._replace(aim=move.card, route=chosen(line, bits))
    return found
