"""Best play in games with redeals and the draw, as in La Belle Lucie.

Best play brings home as many cards as it can in each deal, and then redeals. A card has one parent,
so one kind of choice is left: a card lands on its parent now, or not until the parent has moved.
Where Kings fill spaces, a King likewise takes a space now, or not until another King has. A line
that makes the move later, but before that, loses nothing by making it now, so the two branches
leave no end out. The search is branch and bound, on `Layout.reach`.

A deal with the draw is searched once without it, and once for each card that might be drawn.
"""

from collections.abc import Iterable
from typing import NamedTuple

from fan.engine import rules
from fan.engine.cards import SUITS, Card
from fan.engine.deals import redeal
from fan.engine.moves import REDEAL, AnyMove, Move, Redeal
from fan.engine.position import Position
from fan.engine.variant import Building, Variant
from fan.solver import one_parent
from fan.solver.board import move_of
from fan.solver.redeals_layout import Layout, place_for
from fan.solver.redeals_line import tidy
from fan.solver.searches import Search
from fan.solver.table import ALL, each, numbering


class BestPlay(NamedTuple):
    most: int  # the cards home at the end of this deal, with those that are there already
    moves: tuple[Move, ...]  # a line to that; empty once no more cards can go home


def fits(variant: Variant) -> bool:
    """The Fan is left out: it would do, but has a quicker search."""
    return (
        variant.building is Building.SAME_SUIT
        and not (variant.cells or variant.fan_limit)
        and variant.draws <= 1
        and not one_parent.fits(variant)
    )


def search(position: Position) -> Search[list[AnyMove]]:
    """The whole line of best play, through every deal that is left, whether or not it wins."""
    line: list[AnyMove] = []
    while True:
        end = (yield from _best_ends(position))[0]
        line += _moves(position, end)
        if end.home == ALL or not position.redeals:
            return line
        line.append(REDEAL)
        position = _next_deal(position, end)


def best_play(position: Position) -> Search[BestPlay]:
    """Best play in the present deal. From any position on its line, it ends equally well."""
    end = (yield from _best_ends(position))[0]
    return BestPlay(end.home.bit_count(), _moves(position, end))


def most_home(position: Position) -> Search[int]:
    """The `most` of `best_play`, without the cost of a line."""
    return (yield from _best_ends(position))[0].home.bit_count()


def ever_home(position: Position) -> Search[set[Card]]:
    """The cards that some play of the present deal brings home, with those that are there."""
    ends = _AnyEnd()
    yield from _explore_deal(position, ends)
    card = numbering(position.variant).card
    return {card[bit] for bit in each(ends.home)}


def always_wins(position: Position) -> Search[bool]:
    """Whether best play wins, whichever of a deal's equally good ends is taken."""
    for end in (yield from _best_ends(position)):
        if end.home == ALL:
            continue
        if not position.redeals or not (yield from always_wins(_next_deal(position, end))):
            return False
    return True


def homes(position: Position, line: Iterable[AnyMove]) -> list[int]:
    """The cards home after each deal of `line`, from the present one on."""
    counts = []
    for move in line:
        if isinstance(move, Redeal):
            counts.append(position.cards_home)
        position = rules.play(position, move)
    return [*counts, position.cards_home]


class _BestEnds:
    """The ends with the most cards home that have been found so far."""

    def __init__(self, *, all_ties: bool) -> None:
        self.all_ties = all_ties
        self.most = -1
        self.by_home: dict[int, Layout] = {}

    def would_keep(self, home: int) -> bool:
        if home.bit_count() == self.most:
            return self.all_ties and home not in self.by_home
        return home.bit_count() > self.most

    def keep(self, end: Layout) -> None:
        if end.home.bit_count() > self.most:
            self.most, self.by_home = end.home.bit_count(), {}
        self.by_home[end.home] = end.copy()


class _AnyEnd:
    """The cards that are home in any end that has been found so far."""

    home = 0

    def would_keep(self, home: int) -> bool:
        return bool(home & ~self.home)

    def keep(self, end: Layout) -> None:
        self.home |= end.home


def _best_ends(position: Position) -> Search[list[Layout]]:
    """The ends of this deal with the most cards home; after the last redeal, just one of them.

    Their order depends only on which cards are home. So it owes nothing to the coming shuffle,
    and the first stays first all along its own line.
    """
    ends = _BestEnds(all_ties=position.redeals > 0)
    yield from _explore_deal(position, ends)
    return [ends.by_home[home] for home in sorted(ends.by_home)]


def _explore_deal(position: Position, ends: _BestEnds | _AnyEnd) -> Search[None]:
    start = Layout(position)
    yield from _explore(start.copy(), ends)
    # Only a better end replaces one that was found without the draw, so it is never wasted.
    if position.can_draw and ends.would_keep(ALL):
        draws = []
        for card in each(ALL ^ start.home):
            yield 1
            layout = start.copy(wild=card)
            draws.append((layout.reach(), layout))
        for reach, layout in sorted(draws, key=lambda draw: -draw[0].bit_count()):
            if ends.would_keep(reach):
                yield from _explore(layout, ends)


def _explore(start: Layout, ends: _BestEnds | _AnyEnd) -> Search[None]:
    untried = [start]
    while untried:
        yield 1
        layout = untried.pop()
        choices = layout.play_free_moves()
        if ends.would_keep(layout.home):
            ends.keep(layout)
        if choices and ends.would_keep(layout.reach()):
            card = 1 << choices.bit_length() - 1
            untried += [later := layout.copy(), layout]
            later.put_off(card)
            layout.play(card, place_for(card))


def _moves(position: Position, end: Layout) -> tuple[Move, ...]:
    letter = numbering(position.variant).letter
    return tuple(move_of((letter[card], letter[to])) for card, to in tidy(Layout(position), end))


def _next_deal(position: Position, end: Layout) -> Position:
    card = numbering(position.variant).card
    suits = [card[bit].suit for bit in each(end.home)]
    return redeal(position._replace(foundations=tuple(map(suits.count, SUITS))))
