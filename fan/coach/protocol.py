"""All that the page and its worker say to each other.

A question is a named tuple whose `work` does the job in slices; its return type is the answer's.
Each imports its search only when it is run, which is in the worker, so the page loads none.
"""

import json
from collections.abc import Generator
from enum import Enum
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from fan.coach import facts
from fan.coach.facts import Blame, Line, Option, Outlook, Plan, Puzzle, Reason, Step
from fan.engine.cards import CARDS, Card
from fan.engine.deals import deal
from fan.engine.moves import AnyMove, Move, Turn
from fan.engine.position import Position
from fan.engine.variant import Variant
from fan.formats.codec import board_code, board_of
from fan.formats.notation import parse_move

if TYPE_CHECKING:
    from fan.dealing.shuffles import Shuffle
    from fan.engine import deals
    from fan.solver import Verdict

Answer_co = TypeVar("Answer_co", covariant=True)
# Every few milliseconds it yields the positions just searched, or else a part of its answer.
Work = Generator[object, None, Answer_co]


class Question(Protocol[Answer_co]):
    def work(self) -> Work[Answer_co]: ...


# The questions


class BestPlay(NamedTuple):
    """What can be reached, and how. It never looks past a redeal."""

    position: Position
    nodes: int

    def work(self) -> Work[Outlook]:
        from fan.coach.lines import in_order_of_need
        from fan.coach.outlook import outlook

        reach, line = yield from outlook(*self)
        return Outlook(reach, in_order_of_need(self.position, line))


class Solve(NamedTuple):
    """Whether a deal can be won, through all its redeals. For statistics, never for advice."""

    position: Position

    def work(self) -> Work["Verdict"]:
        from fan.solver import search

        return (yield from search(self.position)).verdict


class BestScore(NamedTuple):
    """The cards that best play brings home, through all the redeals. For a game that is over."""

    position: Position

    def work(self) -> Work[int]:
        from fan.solver import redeals

        return redeals.homes(self.position, (yield from redeals.search(self.position)))[-1]


class FindDeal(NamedTuple):
    """A deal's number, and its line of best play."""

    variant: Variant
    kind: "Shuffle"
    seed: int

    def work(self) -> Work[tuple[int, Line]]:
        from fan.coach.lines import in_order_of_need
        from fan.dealing.shuffles import find_deal

        number, line = yield from find_deal(*self)
        return number, in_order_of_need(deal(self.variant, number), line)


class Grade(NamedTuple):
    """How hard a winnable deal is."""

    position: Position

    def work(self) -> Work["deals.Grade"]:
        from fan.dealing.grades import grade_of

        return grade_of(self.position)


class FindTrap(NamedTuple):
    """The plan behind a line's first move, with a tempting move that would be a mistake."""

    position: Position
    line: Line

    def work(self) -> Work[Plan]:
        from fan.coach.traps import plan_with_trap

        return plan_with_trap(*self)


class JudgeMove(NamedTuple):
    position: Position
    move: AnyMove
    line: Line | None = None  # best play, if it is known

    def work(self) -> Work[Step]:
        from fan.coach.lessons import judge

        return judge(*self)


class JudgeOptions(NamedTuple):
    """Every legal move. Each comes ahead as a part."""

    position: Position

    def work(self) -> Work[list[Option]]:
        from fan.coach.review import options

        return options(*self)


class JudgeLine(NamedTuple):
    """A step for each turn. Each comes ahead as a part, with its index."""

    start: Position
    turns: tuple[Turn, ...]
    nodes: int

    def work(self) -> Work[list[Step]]:
        from fan.coach.review import review

        return review(*self)


class JudgeDeals(NamedTuple):
    start: Position
    turns: tuple[Turn, ...]

    def work(self) -> Work[list[facts.DealResult]]:
        from fan.coach.review import deal_results

        return deal_results(*self)


class FindMistake(NamedTuple):
    start: Position
    turns: tuple[Turn, ...]

    def work(self) -> Work[Blame | None]:
        from fan.coach.review import first_mistake

        return first_mistake(*self)


class FindReason(NamedTuple):
    """Why a position is lost."""

    position: Position
    move: AnyMove | None = None  # that led to it

    def work(self) -> Work[Reason]:
        from fan.coach.reasons import reason

        return reason(*self)


class FindPuzzle(NamedTuple):
    variant: Variant
    seed: int
    kind: facts.Kind | None = None

    def work(self) -> Work[Puzzle]:
        from fan.coach.puzzles import find_puzzle

        return find_puzzle(*self)


class PuzzleAt(NamedTuple):
    position: Position

    def work(self) -> Work[Puzzle | None]:
        from fan.coach.puzzles import puzzle_at

        return puzzle_at(*self)


class IsCircling(NamedTuple):
    """Whether only back-and-forth moves are left."""

    position: Position

    def work(self) -> Work[bool]:
        from fan.coach.circling import is_circling

        return is_circling(self.position)


# From the page


class Ask(NamedTuple):
    job: int
    question: Question[object]
    priority: int  # it is worked on only while there is no question with a lower number


class Cancel(NamedTuple):
    job: int


# From the worker: Ready once, then one of the others after each slice. Silence means a hang.


class Ready(NamedTuple):
    pass


class Progress(NamedTuple):
    job: int
    nodes: int  # so far
    parts: list[object]  # of the answer, since the last report


class Answered(NamedTuple):
    job: int
    answer: object


class Failed(NamedTuple):
    job: int
    traceback: str


Message = Ask | Cancel | Ready | Progress | Answered | Failed


# On the wire: JSON, in which any value of a type that JSON lacks is {its type: its content}.


def encode(message: Message) -> str:
    return json.dumps(_plain(message), separators=(",", ":"))


def decode(text: str) -> Message:
    message: Message = json.loads(text, object_hook=_typed)
    return message


def _plain(value: Any) -> object:
    kind = type(value)
    match value:
        case Position():
            return {"Position": [_plain(value.variant), board_code(value)]}
        case Card() | Move():
            return {kind.__name__: str(value)}
        case Enum():
            return {f"{kind.__module__}.{kind.__name__}": value.name}
        case tuple() if kind is not tuple:
            return {f"{kind.__module__}.{kind.__name__}": list(map(_plain, value))}
        case tuple() | set() | frozenset():
            return {kind.__name__: list(map(_plain, value))}
        case dict():
            return {"dict": [[_plain(key), _plain(item)] for key, item in value.items()]}
        case list():
            return list(map(_plain, value))
    return value


_READERS: dict[str, Any] = {
    "Position": lambda content: board_of(*content),
    "Card": CARDS.__getitem__,
    "Move": parse_move,
    **{kind.__name__: kind for kind in (tuple, set, frozenset, dict)},
}


def _typed(plain: dict[str, Any]) -> object:
    [(name, content)] = plain.items()
    if name in _READERS:
        return _READERS[name](content)
    module, name = name.rsplit(".", 1)
    kind = getattr(import_module(module), name)
    return kind[content] if issubclass(kind, Enum) else kind(*content)
