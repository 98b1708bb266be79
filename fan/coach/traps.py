"""Tempting moves that are mistakes: for a hint to warn of, and for a puzzle to turn on."""

from fan.coach.facts import Line, Plan
from fan.coach.free import is_free
from fan.coach.hints import plan
from fan.coach.lessons import lesson_of
from fan.coach.outlook import choices, outlook, outlook_after
from fan.engine import autoplay, rules
from fan.engine.moves import HOME, AnyMove, Cell, Move, unnumbered
from fan.engine.position import Position
from fan.solver import Search

# Most traps show at a glance. The longer look is for when none does.
_NODES_PER_MOVE = (150, 5000)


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

    return sorted((m for m in choices(position) if not is_free(position, m)), key=reluctance)


def plan_with_trap(position: Position, line: Line) -> Search[Plan]:
    """`plan`, and after a short search what the other moves would do."""
    found = plan(position, line)
    if found.is_free or not isinstance(found.move, Move):
        return found
    best = yield from outlook(position, 0, line)
    undecided = [move for move in by_temptation(position) if isinstance(move, Move)]
    for nodes in _NODES_PER_MOVE:
        for move in list(undecided):
            left = (yield from outlook_after(position, best, move, nodes)).reach
            if left == best.reach:
                undecided.remove(move)
            elif left is not None:
                return found._replace(trap=lesson_of(position, best, move, left))
    return found._replace(harmless=not undecided)
