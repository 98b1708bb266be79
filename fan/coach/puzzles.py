"""An endless supply of positions in which a tempting move is a mistake.

Random tables are searched for tight spots: where hasty play goes wrong, and where a solution has
only one move left to make. Such a spot is a puzzle if enough of its moves lose.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, count
from random import Random

from fan.coach.facts import LONGEST_ANSWER, LOST, Kind, Lesson, Outlook, Puzzle
from fan.coach.free import is_free
from fan.coach.kinds import kinds_in, kinds_of
from fan.coach.lessons import NODES, explain, lesson_of
from fan.coach.lines import after_all, chosen, evident, prerequisites
from fan.coach.outlook import choices, outlook, outlook_after
from fan.coach.traps import by_temptation
from fan.engine import rules
from fan.engine.cards import DECK, SUITS
from fan.engine.deals import DEALT_LENGTH, LAST_SHORT_DEAL
from fan.engine.moves import HOME, EmptyFan, Move
from fan.engine.position import Position, unused_reserve
from fan.engine.variant import Variant
from fan.solver import Search

Spot = tuple[Position, Outlook]

_NODES_PER_GLANCE = 10
_NODES_PER_TRAP = 100  # a loss that takes more to prove seldom has a reason that can be shown
_NODES_PER_WIN = 1000
_MOST_TABLES = 1000
_MOST_RANKS_HOME = 7
_MOST_CARDS_HOME = 44
_LONGEST_GAME = 60
# At first a guess must be wrong as often as right. A rare lesson cannot stay so choosy.
_WRONG_SHARE = 0.5
_PATIENCE = 0.8


def find_puzzle(variant: Variant, seed: int, kind: Kind | None = None) -> Search[Puzzle]:
    """The same seed always gives the same puzzle.

    If the lesson is so rare in this game that many tables hold none, the puzzle is of another.
    """
    if kind and kind not in kinds_in(variant):
        raise ValueError(f"{variant.title} has no mistakes of the kind {kind}.")
    random, wanted = Random(seed), _WRONG_SHARE
    tables = count()
    while True:
        sought = kind if next(tables) < _MOST_TABLES else None
        setting = sought or random.choice(kinds_in(variant))
        for position, best in (yield from _tight_spots(variant, setting, random)):
            yield 1
            if not (trap := (yield from _trap(position, best, sought))):
                continue
            if (yield from _wrong_share(position, best)) >= wanted:
                trap = yield from explain(position, best, trap.move, trap.left)
                if not trap.reason or trap.reason.card:
                    return Puzzle(position, trap)
            wanted *= _PATIENCE


def puzzle_at(position: Position) -> Search[Puzzle | None]:
    """The puzzle of a shared position. None if no move in it is proved a mistake."""
    best = yield from outlook(position, NODES)
    for move in by_temptation(position) if best.line else ():
        left = (yield from outlook_after(position, best, move, NODES // 10)).reach
        if left is not None and left != best.reach:
            return Puzzle(position, (yield from explain(position, best, move, left)))
    return None


def _tight_spots(variant: Variant, kind: Kind, random: Random) -> Search[Iterable[Spot]]:
    """Those of one random table."""
    yield 1
    table = _random_table(variant, kind, random)
    if kind is Kind.WRONG_KING:
        # Spaces soon abound, so play seldom leads to this mistake, and the table is set for it.
        table, trap = _with_two_kings_for_one_space(table, random)
        if (yield from outlook(rules.play(table, trap), _NODES_PER_GLANCE)).reach != LOST:
            return ()
    solution = yield from outlook(table, _NODES_PER_WIN)
    if not solution.line:
        return ()
    if kind is Kind.WRONG_KING:
        return _past_free_moves(table, solution)
    brink = yield from _brink(table, solution, random)
    # A solution keeps its cells free, so where there are any it passes no tight spot.
    return chain(_past_free_moves(*brink), () if variant.cells else _crossroads(table, solution))


def _random_table(variant: Variant, kind: Kind, random: Random) -> Position:
    """Some ranks start home, which is quicker to search and to read.

    It has a redeal or the draw only if the lesson is about that, so that the goal is the win.
    """
    height = random.randint(variant.starting_rank, _MOST_RANKS_HOME)
    if kind is Kind.WRONG_KING:
        height = variant.starting_rank + 1  # the fullest table that has a space and no long fan
    cards = [card for card in DECK if card.rank > height]
    random.shuffle(cards)
    starts = range(0, variant.fan_count * DEALT_LENGTH, DEALT_LENGTH)
    fans = tuple(tuple(cards[start : start + DEALT_LENGTH]) for start in starts)
    reserve = unused_reserve(variant, random.randint(1, LAST_SHORT_DEAL))
    if kind is not Kind.EARLY_REDEAL:
        reserve = reserve._replace(redeals=0, draws=variant.draws * (kind is Kind.WASTED_DRAW))
    return Position(variant, fans, (height,) * len(SUITS), reserve)


def _with_two_kings_for_one_space(table: Position, random: Random) -> tuple[Position, Move]:
    """The same cards laid out again with the cells taken, and the move of one of those Kings."""
    variant, cards = table.variant, [card for fan in table.fans for card in fan]
    kings = random.sample(list(filter(variant.fills_space, cards)), 2)
    cards = [card for card in cards if card not in kings]
    reserve = table.reserve._replace(cells=tuple(cards.pop() for _ in table.cells))
    used = variant.fan_count - 1
    fans = [tuple(cards[first::used]) for first in range(used)]
    fans[-2:] = [(*fan, king) for fan, king in zip(fans[-2:], kings, strict=True)]
    fans = random.sample([*fans, ()], variant.fan_count)
    return table._replace(fans=tuple(fans), reserve=reserve), Move(kings[0], EmptyFan())


def _brink(table: Position, solution: Outlook, random: Random) -> Search[Spot]:
    """The last position of a hasty game in which nothing has plainly been lost."""
    game = [table]
    while len(game) < _LONGEST_GAME:
        moves = [move for move in choices(game[-1]) if isinstance(move, Move)]
        if not moves:
            break
        homeward = [move for move in moves if move.to == HOME]
        game.append(rules.play(game[-1], random.choice(homeward or moves)))
    good, bad, best = 0, len(game), solution
    while bad - good > 1:
        middle = (good + bad) // 2
        found = yield from outlook(game[middle], _NODES_PER_WIN // 2)
        if found.reach == solution.reach:
            good, best = middle, found
        else:
            bad = middle
    return game[good], best


def _crossroads(table: Position, solution: Outlook) -> Iterator[Spot]:
    """For each move of the solution that is not home, the last position in which it can be made."""
    line = solution.line
    needed = prerequisites(table, line)
    for index, move in enumerate(line):
        if isinstance(move, Move) and move.to != HOME:
            later = sum(1 << other for other, bits in enumerate(needed) if bits >> index & 1)
            position = after_all(table, chosen(line, ~later))
            if not is_free(position, move):
                yield from _past_free_moves(position, Outlook(solution.reach, chosen(line, later)))


def _past_free_moves(position: Position, best: Outlook) -> Iterator[Spot]:
    """A free move would be a right answer that takes no thought."""
    while move := next((m for m in choices(position) if is_free(position, m)), None):
        if not (after := evident(position, best, move)):
            return
        position, best = rules.play(position, move), after
    if best.line and position.cards_home <= _MOST_CARDS_HOME:
        yield position, best


def _trap(position: Position, best: Outlook, kind: Kind | None) -> Search[Lesson | None]:
    for move in by_temptation(position):
        if not kind or kind in kinds_of(position, move):
            left = (yield from outlook_after(position, best, move, _NODES_PER_TRAP)).reach
            if left is not None and left != best.reach:
                lesson = lesson_of(position, best, move, left)
                if kind in (None, lesson.kind) and len(lesson.answer) <= LONGEST_ANSWER:
                    return lesson
    return None


def _wrong_share(position: Position, best: Outlook) -> Search[float]:
    """How often a guess would be wrong, at the least."""
    moves, wrong = choices(position), 0
    for move in moves:
        left = (yield from outlook_after(position, best, move, _NODES_PER_TRAP)).reach
        wrong += left not in (None, best.reach)
    return wrong / len(moves)
