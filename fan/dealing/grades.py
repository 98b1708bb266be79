"""How hard a winnable deal is: how much of the method it needs.

Three students play it, with no Undo. Each knows one technique more than the one before. It is Easy
if they all win, and Hard if none does. The solver plays no part, so a better solver never changes
a grade. The generators here yield moves as a search yields nodes.
"""

from collections.abc import Generator

from fan import method
from fan.engine import rules
from fan.engine.deals import Grade
from fan.engine.position import Position
from fan.engine.variant import Building, Variant

# With more redeals than these allow, the students would win nearly every deal.
MOST_DEALS = 3


def students(variant: Variant) -> range:
    """How many techniques each knows. The first cannot yet trace, if the game can be won so."""
    before_tracing = [each.key for each in method.techniques(variant)].index(method.Key.TRACE)
    first = before_tracing + (variant.building is not Building.SAME_SUIT)
    return range(first, first + 3)


def wins(position: Position, known: int) -> Generator[int, None, bool]:
    for reached, _advice in method.play(position, known):
        yield 1
        if reached.deal_count > MOST_DEALS:
            return False
        if rules.is_descending(reached):
            return True
    return False


def grade_of(position: Position) -> Generator[int, None, Grade]:
    first, *others = students(position.variant)
    first_wins = yield from wins(position, first)
    for known in reversed(others):
        if (yield from wins(position, known)) != first_wins:
            return "medium"
    return "easy" if first_wins else "hard"


def has_grade(position: Position, grade: Grade) -> Generator[int, None, bool]:
    """Quicker than `grade_of`, since it starts with the student who is likeliest to say no."""
    if grade == "medium":
        return (yield from grade_of(position)) == grade
    for known in sorted(students(position.variant), reverse=grade == "hard"):
        if (yield from wins(position, known)) != (grade == "easy"):
            return False
    return True
