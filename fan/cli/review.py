"""`fan review`."""

import json
import re
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import suppress
from time import perf_counter

from fan.api import Game
from fan.cli.boards import load_board
from fan.cli.console import complain
from fan.cli.narration import heading, numbered_move, paragraph, sentences
from fan.cli.searches import OutOfTimeError, finish
from fan.coach.facts import Blame
from fan.coach.review import deal_results, first_mistake, review
from fan.engine import rules
from fan.engine.errors import IllegalMoveError, NotationError
from fan.engine.position import Position
from fan.formats.notation import parse_move, plain_suits
from fan.method import objection
from fan.solver import MOST_NODES
from fan.text.lessons import tell_lesson, title
from fan.text.reasons import tell_reason
from fan.text.review import blame_words, deal_words, step_words, summary_words

_MOST_MOVES = 2000


def run(arguments: Namespace) -> int:
    board = load_board(arguments.variant, arguments.board)
    game = _replay(board.position, arguments.moves)
    deadline = perf_counter() + arguments.seconds
    try:
        blame = finish(first_mistake(game.start, game.turns, MOST_NODES), arguments.seconds)
    except OutOfTimeError:
        complain(
            "the review ran out of time, so a mistake may have been missed. Try a larger --seconds."
        )
        blame, verdict = None, ["Undecided."]
    else:
        verdict = list(_verdict(game, blame))
    if not arguments.json:
        print(*heading(board), *_moves(game, deadline - perf_counter()), "", *verdict, sep="\n")
        return 0
    if blame and not blame.lesson and not blame.reason:
        complain(verdict[0])
    print(json.dumps(_fields(game, blame)))
    return 0


def _replay(start: Position, arguments: Sequence[str]) -> Game:
    """An argument may hold several moves, as when a list is pasted between quotes."""
    words = re.findall(r"""[^\s,;"'\[\]]+""", " ".join(arguments))
    if len(words) > _MOST_MOVES:
        raise NotationError(f"A review takes at most {_MOST_MOVES:,} moves.")
    game = Game(start)
    for number, word in enumerate(words, 1):
        try:
            move = parse_move(word)
            game.play(move)
        except NotationError as error:
            raise NotationError(f"Move {number}: {error}") from None
        except IllegalMoveError as error:
            raise NotationError(f"Move {number}, {move}, is illegal. {error}") from None
    return game


def _fields(game: Game, blame: Blame | None) -> dict[str, object]:
    if not blame or not blame.lesson:
        return dict.fromkeys(("mistake", "lesson", "better", "reason", "technique"))
    warning = objection(game.positions[blame.at], game.moves[blame.at])
    return {
        "mistake": blame.at + 1,
        "lesson": blame.lesson.kind,
        "better": str(blame.lesson.better),
        "reason": sentences(tell_lesson(game.positions[blame.at], blame.lesson)),
        "technique": warning and warning.technique,
    }


def _moves(game: Game, seconds: float) -> Iterator[str]:
    """The moves, with the real decisions marked if there is time to find them."""
    steps = []
    with suppress(OutOfTimeError):
        steps = finish(review(game.start, game.turns), seconds)
    for index, (position, move) in enumerate(zip(game.positions, game.moves, strict=False)):
        line = numbered_move(index + 1, position, move)
        if steps and (step := steps[index]).mattered:
            line += f"  {'?' if step.is_mistake else '!'} {step_words(position, step)}"
        yield line
    if steps:
        yield summary_words(steps)
    if game.start.redeals:
        first = game.start.deal_count
        for number, result in enumerate(finish(deal_results(game.start, game.turns)), first):
            yield deal_words(number, result)


def _verdict(game: Game, blame: Blame | None) -> Iterator[str]:
    if not blame:
        yield "Won, with no mistake." if rules.is_won(game.position) else "No mistake was found."
        return
    yield plain_suits(blame_words(game.turns, blame))
    position = game.positions[blame.at]
    if blame.lesson:
        yield f"{title(blame.lesson.kind)} ({blame.lesson.kind})"
        yield from map(paragraph, tell_lesson(position, blame.lesson))
    elif blame.reason:
        yield from map(paragraph, tell_reason(position, blame.reason))
