"""The questions that the page asks the worker. Requests and answers are plain JSON."""

from collections.abc import Callable, Generator
from typing import Any

from fan.coach import knots
from fan.coach.circling import is_circling
from fan.coach.dealer import find_deal
from fan.engine.position import Position
from fan.formats.notation import variant_named
from fan.formats.reader import parse_board
from fan.solver import MOST_NODES, knot, search
from fan.text.words import brief

Message = dict[str, Any]
Job = Generator[int, None, Message]


def answer(request: Message) -> Job:
    """Yields the positions searched every few milliseconds, then returns the answer."""
    return _JOBS[request["ask"]](request)


def _position(request: Message) -> Position:
    return parse_board(variant_named(request["game"]), request["board"])


def _solve(request: Message) -> Job:
    limit = request.get("nodes", MOST_NODES)
    result = yield from search(_position(request), nodes=limit)
    return {
        "verdict": result.verdict,
        "moves": list(map(str, result.moves)),
        "nodes": result.nodes,
        "out_of_memory": result.verdict == "unknown" and result.nodes < limit,
    }


def _deal(request: Message) -> Job:
    variant = variant_named(request["game"])
    number, line = yield from find_deal(variant, request["kind"], request["seed"])
    # As text, since a deal number can be too large for JavaScript.
    return {"deal": str(number), "moves": list(map(str, line))}


def _knot(request: Message) -> Job:
    yield 0
    blocks = knot(_position(request))
    if len(blocks) > knots.LARGEST_KNOT:
        blocks = ()
    stuck, needed = knots.knot_cards(blocks)
    return {
        "stuck": list(map(str, stuck)),
        "needed": list(map(str, needed)),
        "reasons": [knots.block_words(block, brief) for block in blocks],
        "spoken": " ".join(knots.block_words(block, lambda card: card.name) for block in blocks),
    }


def _circling(request: Message) -> Job:
    return {"circling": (yield from is_circling(_position(request)))}


_JOBS: dict[str, Callable[[Message], Job]] = {
    "solve": _solve,
    "deal": _deal,
    "knot": _knot,
    "circling": _circling,
}
