"""Reasoning about one line of play: which moves need which, and what another move does to it."""

from functools import reduce
from typing import NamedTuple

from fan.coach.facts import Gain, Line, Outlook
from fan.engine import piles, rules
from fan.engine.cards import Card
from fan.engine.moves import HOME, AnyMove, Move, unnumbered
from fan.engine.position import Position


class Break(NamedTuple):
    """The first move of a line that another move has ruled out."""

    at: int
    move: Move
    refusal: rules.Refusal


def after_all(position: Position, line: Line) -> Position:
    return reduce(rules.play, line, position)


def carry_over(position: Position, line: Line, move: Move) -> Line | Break:
    """What is left of `line` if `move` is played first, or else where it breaks."""
    drawing = position.can_draw
    after = rules.play(position, move)
    kept: list[AnyMove] = []
    for index, step in enumerate(line):
        assert isinstance(step, Move)
        if step.card != move.card or not _lies_at(after, step):
            if refusal := rules.refusal(after, step):
                return Break(index, step, refusal)
            if drawing and rules.is_draw(after, step) and not rules.is_draw(position, step):
                return Break(index, step, rules.Refusal.COVERED)
            after = rules.play(after, step)
            kept.append(step)
        if drawing:
            position = rules.play(position, step)
        elif step.card == move.card and (move.to != HOME or step.to == HOME):
            # The line has caught up with the move, so from here on the two games are the same.
            return (*kept, *line[index + 1 :])
    return tuple(kept)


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


def is_proof(position: Position, found: Outlook) -> bool:
    """Whether the rules agree that its line brings that many cards home."""
    try:
        return after_all(position, found.line).cards_home == found.reach
    except rules.RefusedError:
        return False


def _lies_at(position: Position, move: Move) -> bool:
    card, to = move
    if position.is_home(card):
        return True
    if isinstance(to, Card):
        return position.covers(to)[:1] == (card,)
    return rules.is_idle(position, move)


def prerequisites(position: Position, line: Line) -> list[int]:
    """For each move, a bit for itself and for each earlier move that has to come before it.

    Moves that share no pile can be swapped, so any order that respects these is the same play.
    """
    last: dict[str, int] = {}
    found = []
    for index, move in enumerate(line):
        assert isinstance(move, Move)
        touched = piles.pile_of(position, move.card), piles.target_pile(position, move)
        found.append(1 << index | last.get(touched[0], 0) | last.get(touched[1], 0))
        last |= dict.fromkeys(touched, found[-1])
        position = rules.play(position, move)
    return found


def chosen(line: Line, bits: int) -> Line:
    return tuple(move for index, move in enumerate(line) if bits >> index & 1)


def in_order_of_need(position: Position, line: Line) -> Line:
    """The same play as a person would order it: always the shortest dig for a card to go home.

    Moves that no card's way home needs are dropped, and so is all from the first redeal on.
    """
    line = this_deal(line)
    homeward = [
        bits
        for move, bits in zip(line, prerequisites(position, line), strict=True)
        if isinstance(move, Move) and move.to == HOME
    ]
    ordered: list[AnyMove] = []
    while homeward:
        shortest = min(homeward, key=int.bit_count)
        ordered += chosen(line, shortest)
        homeward = [rest for bits in homeward if (rest := bits & ~shortest)]
    return tuple(map(unnumbered, ordered))


def this_deal(line: Line) -> Line:
    return line[: next((n for n, move in enumerate(line) if not isinstance(move, Move)), len(line))]


def gain(position: Position, line: Line) -> Gain | None:
    """The next move to use what the first one leaves behind: a card, a space or a cell."""
    first, *rest = line
    if not isinstance(first, Move) or rules.is_draw(position, first):
        return None
    left = piles.pile_of(position, first.card)
    position = rules.play(position, first)
    for move in rest:
        if not isinstance(move, Move):
            break
        frees = left == piles.pile_of(position, move.card)
        if frees or left == piles.target_pile(position, move):
            is_plain = move.card != first.card and not rules.is_draw(position, move)
            return Gain(move, frees) if is_plain else None
        position = rules.play(position, move)
    return None
