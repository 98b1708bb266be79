"""What best play can reach, asked in the same way of every game."""

from collections.abc import Generator
from typing import TypeVar

from fan.coach.facts import LOST, UNDECIDED, WON, Line, Outlook
from fan.coach.lines import Break, carry_over, this_deal
from fan.engine import rules
from fan.engine.moves import HOME, AnyMove, Move, unnumbered
from fan.engine.position import Position
from fan.solver import redeals, search

Fact = TypeVar("Fact")
Search = Generator[int, None, Fact]  # yields the nodes of each slice


def outlook(position: Position, nodes: int, line: Line | None = None) -> Search[Outlook]:
    """Searches, unless it is given a `line` that is already proved to be best play."""
    if line is not None:
        line = tuple(map(unnumbered, this_deal(line)))
        homeward = sum(isinstance(move, Move) and move.to == HOME for move in line)
        return Outlook(position.cards_home + homeward, line)
    if redeals.fits(position.variant):  # exact in a few nodes, so it needs no limit
        most, moves = yield from redeals.best_play(position)
        return Outlook(most, tuple(moves)) if position.redeals or most == WON else Outlook(LOST)
    result = yield from search(position, nodes=nodes)
    if result.verdict == "won":
        return Outlook(WON, tuple(map(unnumbered, result.moves)))
    return Outlook(LOST) if result.verdict == "lost" else UNDECIDED


def evident(position: Position, known: Outlook, move: AnyMove) -> Outlook | None:
    """The outlook after `move`, if it follows from the one before with no search."""
    if not isinstance(move, Move):
        return Outlook(position.cards_home)
    if known.reach is None:
        return None
    if not known.line:
        return known  # nothing was left to gain
    if not isinstance(carried := carry_over(position, known.line, move), Break):
        return Outlook(known.reach, carried)
    after = rules.play(position, move)
    for back in rules.moves_of(after, move.card):
        if rules.play(after, back) == position:
            return Outlook(known.reach, (unnumbered(back), *known.line))
    return None


def outlook_after(position: Position, known: Outlook, move: AnyMove, nodes: int) -> Search[Outlook]:
    """The reach that `move` leaves. For a redeal, that is the cards now home."""
    if found := evident(position, known, move):
        yield 1
        return found
    return (yield from outlook(rules.play(position, move), nodes))


def choices(position: Position) -> list[AnyMove]:
    """The legal moves, with all spaces taken as one, and all cells."""
    return list(dict.fromkeys(map(unnumbered, rules.legal_moves(position))))
