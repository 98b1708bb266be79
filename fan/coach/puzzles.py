"""An endless supply of positions in which a tempting move is a mistake."""

from random import Random

from fan.coach.facts import LOST, Kind, Lesson, Outlook, Puzzle
from fan.coach.free import why_free
from fan.coach.kinds import kinds_in
from fan.coach.lessons import NODES, explain, lesson_of
from fan.coach.outlook import Search, choices, outlook, outlook_after
from fan.coach.traps import by_temptation
from fan.engine import rules
from fan.engine.deals import LAST_SHORT_DEAL, deal
from fan.engine.moves import REDEAL, AnyMove
from fan.engine.position import Position
from fan.engine.variant import Variant

_NODES_PER_DEAL = 3000
_NODES_PER_MOVE = 300
_LONGEST_WALK = 80
_LONGEST_ANSWER = 3


def find_puzzle(variant: Variant, seed: int, kind: Kind | None = None) -> Search[Puzzle]:
    """The same seed always gives the same puzzle."""
    if kind and kind not in kinds_in(variant):
        raise ValueError(f"{variant.title} has no mistakes of the kind {kind}.")
    random = Random(seed)
    kind = kind or random.choice(kinds_in(variant))
    while True:
        start = deal(variant, random.randint(1, LAST_SHORT_DEAL))
        if puzzle := (yield from _walk(start, kind, random)):
            return puzzle


def puzzle_at(position: Position) -> Search[Puzzle | None]:
    """The puzzle of a shared position. None if no move in it is proved a mistake."""
    best = yield from outlook(position, NODES)
    for move in by_temptation(position) if best.line else ():
        left = (yield from outlook_after(position, best, move, NODES // 10)).reach
        if left is not None and left != best.reach:
            return Puzzle(position, (yield from explain(position, best, move, left)))
    return None


def _walk(position: Position, kind: Kind, random: Random) -> Search[Puzzle | None]:
    """Plays on, never losing but with no foresight, which is how a person gets into a corner."""
    best = yield from outlook(position, _NODES_PER_DEAL)
    for _ in range(_LONGEST_WALK):
        if not best.line:
            if rules.refusal(position, REDEAL):
                break
            position = rules.play(position, REDEAL)
            best = yield from outlook(position, _NODES_PER_DEAL)
            continue
        moves = choices(position)
        moves = [move for move in moves if why_free(position, move)][:1] or moves
        after = {}
        for move in moves:
            after[move] = yield from outlook_after(position, best, move, _NODES_PER_MOVE)
        if trap := _trap(position, best, after, kind):
            trap = yield from explain(position, best, trap.move, trap.left)
            if not trap.reason or trap.reason.card:
                return Puzzle(position, trap)
        move = random.choice([move for move in moves if after[move].reach == best.reach])
        position, best = rules.play(position, move), after[move]
    return None


def _trap(
    position: Position, best: Outlook, after: dict[AnyMove, Outlook], kind: Kind
) -> Lesson | None:
    """A mistake of that kind with a short answer, if a guess would be wrong as often as right."""
    reaches = [found.reach for found in after.values()]
    if None in reaches or 2 * reaches.count(best.reach) > len(reaches):
        return None
    for move in by_temptation(position):
        if after[move].reach != best.reach:
            lesson = lesson_of(position, best, move, after[move].reach or LOST)
            if lesson.kind is kind and len(lesson.answer) <= _LONGEST_ANSWER:
                return lesson
    return None
