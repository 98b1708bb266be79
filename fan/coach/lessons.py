"""What a mistake took away: the first move of best play that it rules out."""

from fan import method
from fan.coach.facts import LONGEST_ANSWER, Kind, Lesson, Line, Outlook, Step, is_lost
from fan.coach.kinds import kinds_of
from fan.coach.lines import (
    Break,
    after_all,
    carry_over,
    chosen,
    gain,
    in_order_of_need,
    prerequisites,
)
from fan.coach.outlook import outlook, outlook_after
from fan.coach.reasons import reason
from fan.engine import rules
from fan.engine.moves import HOME, AnyMove, Move, unnumbered
from fan.engine.position import Position
from fan.engine.rules import Refusal
from fan.solver import Search

NODES = 100_000
_SECOND_LOOK = 1_000


def judge(
    position: Position, move: AnyMove, line: Line | None = None, nodes: int = NODES
) -> Search[Step]:
    """Whether a legal move is a mistake, and its lesson. `line` is best play, if that is known."""
    best = yield from outlook(position, nodes, line)
    if best.reach is None:
        return Step(None, None)
    left = (yield from outlook_after(position, best, move, nodes)).reach
    if left is None or left == best.reach:
        return Step(best.reach, left)
    return Step(best.reach, left, True, (yield from explain(position, best, move, left)))


def explain(position: Position, best: Outlook, move: AnyMove, left: int) -> Search[Lesson]:
    """The whole lesson of a proved mistake, with the reason why the game is then lost."""
    lesson = lesson_of(position, best, move, left)
    if len(lesson.answer) > LONGEST_ANSWER:
        lesson = yield from _with_traced_answer(position, lesson)
    if is_lost(position, left):
        return lesson._replace(reason=(yield from reason(rules.play(position, move), move)))
    return lesson


def _with_traced_answer(position: Position, lesson: Lesson) -> Search[Lesson]:
    """The solver wanders, where a person would go straight to the move that was missed."""
    missed = lesson.missed
    assert isinstance(missed, Move)
    chain = method.needs(position, missed.card).chain
    if not chain or unnumbered(chain.moves[-1]) != missed or chain.moves[0] == lesson.move:
        return lesson
    if (yield from outlook(after_all(position, chain.moves), _SECOND_LOOK)).reach != lesson.most:
        return lesson
    return lesson._replace(answer=tuple(map(unnumbered, chain.moves)), gain=None, then_right=False)


def lesson_of(position: Position, best: Outlook, move: AnyMove, left: int) -> Lesson:
    """As much of the lesson as needs no search."""
    assert best.reach is not None
    line, move = in_order_of_need(position, best.line), unnumbered(move)
    if not isinstance(move, Move):
        home = next(n for n, step in enumerate(line) if isinstance(step, Move) and step.to == HOME)
        return Lesson(Kind.EARLY_REDEAL, move, line[: home + 1], None, False, best.reach, left)
    broken = carry_over(position, line, move)
    assert isinstance(broken, Break), "A move that leaves best play open is no mistake."
    needed = prerequisites(position, line)[broken.at]
    answer, rest = chosen(line, needed), chosen(line, ~needed)
    answered = after_all(position, answer)
    then_right = not rules.refusal(answered, move) and not rules.is_idle(answered, move)
    then_right = then_right and not isinstance(carry_over(answered, rest, move), Break)
    return Lesson(
        _kind(position, move, broken),
        move,
        answer,
        gain(after_all(position, answer[:-1]), (broken.move, *rest)),
        then_right and move not in answer,
        best.reach,
        left,
    )


def _kind(position: Position, move: Move, broken: Break) -> Kind:
    kinds = kinds_of(position, move)
    if len(kinds) == 1:
        return kinds[0]
    wants_place = broken.move.to == move.to
    if Kind.CLOSED_FAN in kinds and broken.refusal is Refusal.FAN_FULL:
        return Kind.CLOSED_FAN
    if Kind.FULL_FAN in kinds and (wants_place or broken.refusal is Refusal.FAN_FULL):
        return Kind.FULL_FAN
    return Kind.WRONG_PARENT if wants_place else kinds[0]
