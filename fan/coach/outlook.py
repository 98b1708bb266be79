"""What best play can reach, asked in the same way of every game."""

from fan.coach.facts import LOST, UNDECIDED, WON, Line, Outlook
from fan.coach.lines import evident, this_deal
from fan.engine import rules
from fan.engine.moves import HOME, AnyMove, Move, unnumbered
from fan.engine.position import Position
from fan.solver import Search, redeals, search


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


def outlook_after(position: Position, known: Outlook, move: AnyMove, nodes: int) -> Search[Outlook]:
    """The reach that `move` leaves. For a redeal, that is the cards now home."""
    if found := evident(position, known, move):
        yield 1
        return found
    return (yield from outlook(rules.play(position, move), nodes))


def choices(position: Position) -> list[AnyMove]:
    """The legal moves, with all spaces taken as one, and all cells."""
    return list(dict.fromkeys(map(unnumbered, rules.legal_moves(position))))
