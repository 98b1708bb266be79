"""A solver's result, told so that someone with real cards can follow it."""

from collections.abc import Iterator, Sequence

from fan.engine import rules
from fan.engine.cards import Card
from fan.engine.moves import EmptyFan, Foundation, Move
from fan.engine.position import Position
from fan.solver import Block, Result, Wait, knot
from fan.text.words import counted


def narrate(name: str, position: Position, result: Result) -> Iterator[str]:
    yield f"{position.variant.title}, {name}"
    yield from _numbered_board(position)
    yield ""
    effort = f"{counted(result.nodes, 'position')} searched in {result.seconds:.2f} s"
    if result.verdict == "won":
        yield f"Won in {counted(len(result.moves), 'move')} ({effort})."
        yield from _solution(position, result.moves)
    elif result.verdict == "lost":
        yield f"Lost: no sequence of moves wins ({effort})."
        yield from _explanation(knot(position))
    else:
        yield f"Unknown: the search stopped at its limit ({effort})."
        yield "The board may still be winnable. A larger --seconds may settle it."


def _numbered_board(position: Position) -> Iterator[str]:
    foundations, *fans = str(position).splitlines()
    yield foundations
    for number, fan in enumerate(fans, 1):
        yield f"{number:2}{fan}"


def _solution(position: Position, moves: Sequence[Move]) -> Iterator[str]:
    builds = [n for n, move in enumerate(moves, 1) if not isinstance(move.to, Foundation)]
    for number, move in enumerate(moves, 1):
        if builds and number == builds[-1] + 1:
            yield "     From here, every card goes home."
        yield f"{number:3}. {move!s:7} {_in_words(position, move)}"
        position = rules.play(position, move)


def _in_words(position: Position, move: Move) -> str:
    source, target = position.fan_of(move.card), rules.target_fan(position, move)
    assert source is not None
    start = f"{move.card.name} from fan {source + 1}"
    if target is None:
        return f"{start} to its foundation"
    if isinstance(move.to, EmptyFan):
        return f"{start} to empty fan {target + 1}"
    return f"{start} onto the {position.fans[target][-1].name} in fan {target + 1}"


def _explanation(blocks: Sequence[Block]) -> Iterator[str]:
    for card, waits in blocks:
        yield f"  The {card.name} can never move:"
        for wait in waits:
            yield f"    {_shut_way(card, wait)}"


def _shut_way(card: Card, wait: Wait) -> str:
    if wait.needs is None:
        return "it needs an empty fan, and none can be made."
    way = "it goes home after" if wait.way == "home" else "it could land on"
    if wait.under is None:
        why = "has gone home"
    elif wait.under == wait.needs:
        why = "can never move either"
    else:
        why = "lies under it" if wait.under == card else f"lies under the {wait.under.name}"
    return f"{way} the {wait.needs.name}, which {why}."
