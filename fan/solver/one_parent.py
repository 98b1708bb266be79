"""The search for games in which a card has one parent, as in The Fan.

A card then moves between fans at most once, and going home never hurts. Only two things are left
to choose:

- Whether a waiting card *stays* until it goes home, so that its child may land on it at once, or
  *leads*: its child does not land on it until it has moved.
- Which King takes the next space.

The search makes these choices depth first. Each splits the winning lines into two sets that leave
none out, so the only pruning that "lost" rests on is `_relax`, and the blame drawn from it.
"""

from typing import NamedTuple

from fan.engine.position import Position
from fan.engine.variant import Building, Variant
from fan.solver.board import Goal, LineSearch
from fan.solver.table import ACES, ALL, HOME, KINGS, SPACE, UP, BitMove, Table, each, fits_a_table

# Blame is a set of the cards whose choices caused a failure. This bit stands for all the choices
# about spaces.
SPACES = SPACE

# The moves so far, newest first: cards sent home, cards moved between fans, and earlier moves.
Trail = tuple[int, int, "Trail"] | None


class Node(NamedTuple):
    waiting: int
    clear: int
    home: int
    floor: int
    stays: int
    leads: int
    declined: int  # Kings that leave the next space to another King
    trail: Trail


def fits(variant: Variant) -> bool:
    return variant.building is Building.SAME_SUIT and fits_a_table(variant)


def search(position: Position, goal: Goal | None = None) -> LineSearch:
    table = Table(position, goal)
    # A card whose child already lies on it has no choice: it is covered until it can go home.
    covered = table.waiting & table.placed << UP
    node = Node(table.waiting, table.clear, table.home, table.floor, covered, 0, 0, None)
    # For each choice: its card or SPACES, the branch not yet tried, and the first branch's blame.
    choices: list[tuple[int, Node | None, int]] = []
    failures = dict.fromkeys([*table.under, SPACES], 0)
    while True:
        yield
        node = _play_free_moves(table, node)
        if table.is_reached(node.waiting, node.home):
            return table.in_letters(_line(node.trail))
        blame = _blame(table, node, covered)
        if blame is None:
            choice, node, other = _choose(table, node, failures)
            choices.append((choice, other, 0))
            continue
        for card in each(blame):
            failures[card] += 1
        # Backjumping: no winning line agrees with all the blamed choices, so the other branch of
        # a choice that is not blamed fails too. When both branches of a choice fail, the rest of
        # their blame cannot hold together.
        while choices:
            choice, untried, earlier = choices.pop()
            if not choice & blame:
                continue
            if untried:
                choices.append((choice, None, blame))
                node = untried
                break
            blame = (blame | earlier) & ~(choice & ALL)
        else:
            return None


def _spaces(table: Table, floor: int, waiting: int, home: int) -> int:
    return table.fan_count - (floor & (waiting | KINGS & ~home)).bit_count()


def _play_free_moves(table: Table, node: Node) -> Node:
    """Makes every move that takes no option away, given the choices so far."""
    waiting, clear, home, floor, stays, leads, declined, trail = node
    uncovered = table.uncovered
    while True:
        moved = 0
        homed = (home << UP | ACES) & clear & ~home
        if not homed:
            ready = waiting & clear & ~stays
            moved = ready & (clear & (stays | ~waiting)) >> UP
            kings = ready & KINGS
            if kings and _spaces(table, floor, waiting, home) >= (waiting & KINGS).bit_count():
                moved |= kings
                floor |= kings
            if not moved:
                break
        home |= homed
        left = (homed | moved) & waiting
        waiting ^= left
        clear |= uncovered[left]
        trail = (homed, moved, trail)
    if (waiting ^ node.waiting) & KINGS:
        declined = 0
    return Node(waiting, clear, home, floor, stays, leads, declined, trail)


def _relax(
    table: Table, node: Node, stays: int, leads: int, waiting: int, clear: int, home: int
) -> tuple[int, int, int]:
    """Plays an easier game as far as it goes. Returns what is then waiting, clear and home.

    Here a landing does not stop the parent from moving, and a King does not use up its space. No
    move shuts out another, so all are made. Take any real line that agrees with the choices: the
    first card in it to do what this game could not would need only things that this game did do,
    and so this game would have moved it too. If a card is left waiting, no such line wins.
    """
    uncovered, floor, declined = table.uncovered, node.floor, node.declined
    rivals = node.waiting & KINGS & ~declined
    movers = ALL ^ stays
    while waiting:
        while homed := (home << UP | ACES) & clear ^ home:
            home |= homed
        ready = waiting & clear & movers
        left = waiting & home | ready & (clear ^ clear & leads & waiting) >> UP
        if not left:
            left = ready & KINGS
            spaces = left and _spaces(table, floor, waiting, home)
            # A King that declined comes after a rival, who holds a space until it goes home.
            if not (rivals & home or (rivals & ~waiting and spaces > 1)):
                left &= ~declined
            if not (left and spaces):
                break
        waiting ^= left
        clear |= uncovered[left]
    return waiting, clear, home


def _blame(table: Table, node: Node, covered: int) -> int | None:
    """Choices that together lose the easier game; None if that game is won."""
    stays, leads = node.stays, node.leads
    end = _relax(table, node, stays, leads, node.waiting, node.clear, node.home)
    if table.is_reached(end[0], end[2]):
        return None
    # A choice is to blame only if it holds a card back where the easier game stopped, and if
    # that game would be won without it.
    blame = 0
    while True:
        waiting, clear, _ = end
        ready = waiting & clear
        holding = ready & (stays & (clear >> UP | KINGS) | leads & ready << UP)
        suspects = holding & ~(blame | covered)
        if not suspects:
            return blame | (SPACES if ready & KINGS & ~stays else 0)
        card = suspects & -suspects
        without = _relax(table, node, stays & ~card, leads & ~card, *end)
        if not table.is_reached(without[0], without[2]):
            stays, leads, end = stays & ~card, leads & ~card, without
        else:
            blame |= card


def _choose(table: Table, node: Node, failures: dict[int, int]) -> tuple[int, Node, Node]:
    """The open choice that has been blamed most often, and its two branches."""
    waiting, clear, home, floor, stays, leads, declined, trail = node
    ready = waiting & clear & ~stays
    options = ready & ready << UP & ~leads
    kings = ready & KINGS & ~declined
    if kings and _spaces(table, floor, waiting, home):
        options |= SPACES
    choice = max(each(options), key=failures.__getitem__)
    if choice != SPACES:
        staying = Node(waiting, clear, home, floor, stays | choice, leads, declined, trail)
        leading = Node(waiting, clear, home, floor, stays, leads | choice, declined, trail)
        return choice, staying, leading
    king = kings & -kings
    clear |= table.uncovered[king]
    taken = Node(waiting ^ king, clear, home, floor | king, stays, leads, 0, (0, king, trail))
    return choice, taken, node._replace(declined=declined | king)


def _line(trail: Trail) -> list[BitMove]:
    moves: list[BitMove] = []
    while trail:
        homed, moved, trail = trail
        moves += [(card, HOME) for card in each(homed)]
        moves += [(card, SPACE if card & KINGS else card << UP) for card in each(moved)]
    return moves[::-1]
