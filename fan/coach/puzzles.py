"""An endless supply of positions in which a tempting move is a mistake.

A random table is solved, and all of the solution is played that can come before one chosen move.
That leaves a position in which little else helps. It is a puzzle if another move there loses.
"""

from collections.abc import Iterator
from random import Random

from fan.coach.facts import Kind, Lesson, Outlook, Puzzle
from fan.coach.free import why_free
from fan.coach.kinds import kinds_in, kinds_of
from fan.coach.lessons import NODES, explain, lesson_of
from fan.coach.lines import after_all, chosen, needs
from fan.coach.outlook import Search, choices, evident, outlook, outlook_after
from fan.coach.traps import by_temptation
from fan.engine import rules
from fan.engine.cards import DECK, SUITS
from fan.engine.deals import DEALT_LENGTH, LAST_SHORT_DEAL
from fan.engine.moves import HOME, EmptyFan, Move
from fan.engine.position import Position, unused_reserve
from fan.engine.variant import Variant

_NODES_PER_TRAP = 100  # a loss that takes more to prove seldom has a reason that can be shown
_NODES_PER_WIN = 1000
_MOST_RANKS_HOME = 7
_LONGEST_ANSWER = 4


def find_puzzle(variant: Variant, seed: int, kind: Kind | None = None) -> Search[Puzzle]:
    """The same seed always gives the same puzzle."""
    if kind and kind not in kinds_in(variant):
        raise ValueError(f"{variant.title} has no mistakes of the kind {kind}.")
    random = Random(seed)
    kind = kind or random.choice(kinds_in(variant))
    passed_over = 0
    while True:
        table = _random_table(variant, kind, random)
        solution = yield from outlook(table, _NODES_PER_WIN)
        for position, best in _crossroads(table, solution, kind):
            yield 1
            if not (trap := (yield from _trap(position, best, kind))):
                continue
            # At first a guess must be wrong as often as right. A rare lesson cannot stay so choosy.
            if (yield from _is_fair(position, best, leeway=passed_over // 2)):
                trap = yield from explain(position, best, trap.move, trap.left)
                if not trap.reason or trap.reason.card:
                    return Puzzle(position, trap)
            passed_over += 1


def puzzle_at(position: Position) -> Search[Puzzle | None]:
    """The puzzle of a shared position. None if no move in it is proved a mistake."""
    best = yield from outlook(position, NODES)
    for move in by_temptation(position) if best.line else ():
        left = (yield from outlook_after(position, best, move, NODES // 10)).reach
        if left is not None and left != best.reach:
            return Puzzle(position, (yield from explain(position, best, move, left)))
    return None


def _random_table(variant: Variant, kind: Kind, random: Random) -> Position:
    """Some ranks start home, which is quicker to search and to read, but leaves spaces to spare.

    It has a redeal or the draw only if the lesson is about that, so that the goal is the win.
    """
    most = variant.starting_rank if kind is Kind.WRONG_KING else _MOST_RANKS_HOME
    height = random.randint(variant.starting_rank, most)
    cards = [card for card in DECK if card.rank > height]
    random.shuffle(cards)
    starts = range(0, variant.fan_count * DEALT_LENGTH, DEALT_LENGTH)
    fans = tuple(tuple(cards[start : start + DEALT_LENGTH]) for start in starts)
    reserve = unused_reserve(variant, random.randint(1, LAST_SHORT_DEAL))
    if kind is not Kind.EARLY_REDEAL:
        reserve = reserve._replace(redeals=0, draws=variant.draws * (kind is Kind.WASTED_DRAW))
    return Position(variant, fans, (height,) * len(SUITS), reserve)


def _crossroads(
    table: Position, solution: Outlook, kind: Kind
) -> Iterator[tuple[Position, Outlook]]:
    """For each move of the solution that is not home, the last position in which it can be made.

    For the wrong King it is the first, since by the last there are spaces for all.
    """
    line = solution.line
    needed = needs(table, line)
    for index, move in enumerate(line):
        if not isinstance(move, Move) or move.to == HOME:
            continue
        if kind is not Kind.WRONG_KING:
            played = sum(1 << other for other, bits in enumerate(needed) if not bits >> index & 1)
        elif isinstance(move.to, EmptyFan):
            played = needed[index] ^ 1 << index
        else:
            continue
        rest = Outlook(solution.reach, chosen(line, ~played))
        position = after_all(table, chosen(line, played))
        if not why_free(position, move):
            yield from _past_free_moves(position, rest)


def _past_free_moves(position: Position, best: Outlook) -> Iterator[tuple[Position, Outlook]]:
    """A free move would be a right answer that takes no thought."""
    while move := next((m for m in choices(position) if why_free(position, m)), None):
        if not (after := evident(position, best, move)):
            return
        position, best = rules.play(position, move), after
    if best.line:
        yield position, best


def _trap(position: Position, best: Outlook, kind: Kind) -> Search[Lesson | None]:
    for move in choices(position):
        if kind in kinds_of(position, move):
            left = (yield from outlook_after(position, best, move, _NODES_PER_TRAP)).reach
            if left is not None and left != best.reach:
                lesson = lesson_of(position, best, move, left)
                if lesson.kind is kind and len(lesson.answer) <= _LONGEST_ANSWER:
                    return lesson
    return None


def _is_fair(position: Position, best: Outlook, leeway: int) -> Search[bool]:
    """Whether few moves are right, and any answer can be judged at once."""
    moves, right = choices(position), 0
    for move in moves:
        left = (yield from outlook_after(position, best, move, _NODES_PER_WIN)).reach
        right += left == best.reach
        if left is None or right > len(moves) // 2 + leeway:
            return False
    return True
