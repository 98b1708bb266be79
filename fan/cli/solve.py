"""`fan solve`."""

import json
from argparse import Namespace
from collections.abc import Iterator

from fan.cli.boards import Board, load_boards
from fan.cli.console import BAD_INPUT, counted
from fan.cli.narration import heading, numbered_moves, paragraph, sentences
from fan.cli.searches import OutOfTimeError, finish
from fan.coach.facts import Reason
from fan.coach.reasons import reason
from fan.engine.cards import DECK
from fan.engine.position import Position
from fan.solver import Result, never, solve
from fan.solver.redeals import homes
from fan.text.reasons import tell_reason

# The command can look much further for the card that never gets home than the page does.
_NEVER_NODES = 100_000


def run(arguments: Namespace) -> int:
    if not (boards := load_boards(arguments.variant, arguments.boards)):
        return BAD_INPUT
    for index, board in enumerate(boards):
        result = solve(board.position, seconds=arguments.seconds)
        why = finish(reason(board.position)) if result.verdict == "lost" else None
        if arguments.json:
            fields = _fields(board.position, result, why, arguments.seconds - result.seconds)
            print(json.dumps(fields), flush=True)
        else:
            print("\n" * (index > 0) + "\n".join(_report(board, result, why)), flush=True)
    return 0


def _lowest_lost_card(position: Position, seconds: float) -> str | None:
    try:
        card = finish(never(position, nodes=_NEVER_NODES), seconds).card
    except OutOfTimeError:
        return None
    return str(card) if card else None


def _fields(
    position: Position, result: Result, why: Reason | None, seconds: float
) -> dict[str, object]:
    fields: dict[str, object] = {
        "verdict": result.verdict,
        "moves": [str(move) for move in result.moves],
        "nodes": result.nodes,
        "seconds": round(result.seconds, 6),
    }
    if position.variant.redeals:
        fields["home"] = [] if result.verdict == "unknown" else homes(position, result.moves)
    if why:
        fields["never"] = _lowest_lost_card(position, seconds)
        fields["reason"] = sentences(tell_reason(position, why))
    return fields


def _report(board: Board, result: Result, why: Reason | None) -> Iterator[str]:
    position = board.position
    yield from heading(board)
    effort = f"{counted(result.nodes, 'position')} searched in {result.seconds:.2f} s"
    if result.verdict == "unknown":
        limit = "memory" if result.reached_bound else "time"
        yield f"Unknown: the search stopped at its limit of {limit} ({effort})."
        advice = (
            "More time would not help."
            if result.reached_bound
            else "A larger --seconds may settle it."
        )
        yield f"The board may still be winnable. {advice}"
        return
    if result.verdict == "won":
        yield f"Won in {counted(len(result.moves), 'move')} ({effort})."
    elif why:
        yield f"Lost: no sequence of moves wins ({effort})."
        yield from map(paragraph, tell_reason(position, why))
    else:
        reached = homes(position, result.moves)[-1]
        yield f"Short: best play brings {reached} of the {len(DECK)} cards home ({effort})."
        yield "Other play leads to other shuffles, and might still win."
    if position.redeals:
        counts = ", ".join(map(str, homes(position, result.moves)))
        yield f"Cards home after each deal: {counts}."
    elif why and result.moves:
        yield f"This brings the most cards home, {homes(position, result.moves)[-1]}:"
    yield from numbered_moves(position, result.moves)
