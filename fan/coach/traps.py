"""Tempting moves that are mistakes: for a hint to warn of, and for a puzzle to turn on."""

from fan.coach.facts import Line, Plan
from fan.coach.free import why_free
from fan.coach.hints import plan
from fan.coach.lessons import lesson_of
from fan.coach.outlook import Search, choices, outlook, outlook_after
from fan.engine import autoplay, rules
from fan.engine.moves import HOME, AnyMove, Cell, Move, unnumbered
from fan.engine.position import Position

_NODES_PER_MOVE = 150


def by_temptation(position: Position) -> list[AnyMove]:
    """The moves that may be mistakes: those home, those that a click plays, then the rest."""

    def reluctance(move: AnyMove) -> tuple[bool, ...]:
        if not isinstance(move, Move):
            return (True,) * 4
        click = autoplay.click_move(position, move.card)
        is_click = click is not None and unnumbered(click) == move
        return (
            rules.is_draw(position, move),
            move.to != HOME,
            isinstance(move.to, Cell),
            not is_click,
        )

    return sorted((m for m in choices(position) if not why_free(position, m)), key=reluctance)


def plan_with_trap(position: Position, line: Line) -> Search[Plan]:
    """`plan`, and after a short search what the other moves would do."""
    found = plan(position, line)
    if found.free or not isinstance(found.move, Move):
        return found
    best, harmless = (yield from outlook(position, 0, line)), True
    for move in by_temptation(position):
        if isinstance(move, Move):
            left = (yield from outlook_after(position, best, move, _NODES_PER_MOVE)).reach
            if left is not None and left != best.reach:
                return found._replace(trap=lesson_of(position, best, move, left))
            harmless &= left is not None
    return found._replace(harmless=harmless)
