"""The moves that the general search tries, and the proofs that it need try no others.

A move to a cell is never a play of its own. It can be put off until just before the card under it
is used, for meanwhile the card is as free on its fan and the cell is free too. So a play *digs*:
it puts the cards that cover its card and its place into cells, and then makes its one move.
"""

from collections.abc import Iterator
from itertools import pairwise

from fan.solver.board import (
    CARD,
    CELL,
    DRAW,
    FOLLOWS,
    HOME,
    SPACE,
    LetterMove,
    Rules,
    Shorthand,
    moved,
)

Play = tuple[str, str, str]  # the cards dug into cells, the card that then moves, and where to


def steps_of(play: Play) -> list[LetterMove]:
    dug, card, to = play
    return [*((cover, CELL) for cover in dug), (card, to)]


def after(board: Shorthand, play: Play) -> Shorthand:
    dug, card, to = play
    for cover in dug:
        board = moved(board, cover, CELL)
    return moved(board, card, to)


def plays(rules: Rules, board: Shorthand, watched: str = HOME) -> list[Play]:
    """Plays of which one begins a win, if there is a win. Just one, if it cannot cost anything.

    The same holds for bringing any chosen cards home, and for moving the `watched` card.
    """
    piles = board.split()
    tops = [pile[-1] for pile in piles if len(pile) > 1]
    spare_fans = _has_spare_fans(rules, board)
    if safe := next(_safe_steps(rules, board, piles, tops, spare_fans, watched), None):
        return [("", *safe)]

    free_cells = board.count(f"{CELL} ")
    covers = dict.fromkeys(tops, "")
    places = []
    for depth in range(free_cells + 1):
        deep = [pile for pile in piles if len(pile) > depth]
        if depth:
            covers |= {p[~depth]: p[:~depth:-1] for p in deep if len(p) > depth + 1}
        places += [
            (p[~depth], p[:~depth:-1])
            for p in deep
            if len(p) - depth <= rules.fan_limit and p[0] == SPACE
        ]
    found = [(dug, card, HOME) for card, dug in covers.items() if FOLLOWS[card] not in board]
    for to, over in places:
        for card in rules.children[to]:
            if card not in covers or to + card in board or to in covers[card]:
                continue
            # A card alone in its fan can do there all that it could do on a parent.
            if spare_fans and SPACE + card in board:
                continue
            dug = over if card in over else covers[card] + over
            if len(dug) <= free_cells:
                found.append((dug, card, to))
    if DRAW in board:
        found += _draws(rules, board, piles, places)
    return found


def _has_spare_fans(rules: Rules, board: Shorthand) -> bool:
    """Whether emptying a fan is of no use: each card that could want a space has one waiting."""
    wanted = sum(card in board and SPACE + card not in board for card in rules.children[SPACE])
    return board.count(f"{SPACE} ") >= wanted


def _safe_steps(
    rules: Rules,
    board: Shorthand,
    piles: list[str],
    tops: list[str],
    spare_fans: bool,
    watched: str,
) -> Iterator[LetterMove]:
    for card in tops:
        # A card is missed in the fans only as a parent, and not even so once nothing need land.
        if FOLLOWS[card] not in board and (
            not any(child in board for child in rules.children[card]) or all(map(_descends, piles))
        ):
            yield card, HOME
    if not spare_fans or not rules.builds_in_suit:
        return
    # No card needs any fan but its own now, so a run from the bottom of a fan can stay until it
    # goes home. Its one child goes home first, and is as free on it as anywhere.
    # The same goes for a King and the space that is waiting for it.
    for pile in piles:
        if pile[0] == SPACE and watched not in pile:
            for card in rules.children[pile[-1]]:
                is_run = all(FOLLOWS[under] == over for under, over in pairwise(pile[1:]))
                if card in tops and SPACE + card not in board and is_run:
                    yield card, pile[-1]


def _descends(pile: str) -> bool:
    return all(CARD[under].rank >= CARD[over].rank for under, over in pairwise(pile[1:]))


def _draws(
    rules: Rules, board: Shorthand, piles: list[str], places: list[tuple[str, str]]
) -> Iterator[Play]:
    pile_of = {card: pile for pile in piles for card in pile[1:-1]}
    yield from (("", card, HOME) for card in pile_of if FOLLOWS[card] not in board)
    for to, over in places:
        for card in rules.children[to]:
            if card in pile_of and pile_of[card][-1] != (over + to)[0]:
                yield over, card, to
