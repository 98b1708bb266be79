"""Makes a line of `redeals` one that a person would play."""

from collections import Counter

from fan.solver.redeals_layout import Layout
from fan.solver.table import HOME, SPACE, UP, BitMove


def tidy(start: Layout, end: Layout) -> list[BitMove]:
    """A line to the same cards home with no idle move, and each landing just before its use."""
    start = start.copy(wild=end.drawn)
    moves = _choices(end.moves, end.drawn)
    # Backwards, so that a move made only for the sake of an idle one goes in the same pass.
    for index in reversed(range(len(moves))):
        fewer = moves[:index] + moves[index + 1 :]
        if _replay(start, fewer).home == end.home:
            moves = fewer
    return _replay(start, _as_needed(start, _replay(start, moves).moves)).moves


def _choices(moves: list[BitMove], drawn: int) -> list[BitMove]:
    """The landings and the draw. The other moves home go without saying."""
    return [(card, to) for card, to in moves if to != HOME or card == drawn]


def _replay(start: Layout, moves: list[BitMove]) -> Layout:
    """Plays those of `moves` that can be played, and sends each card home as soon as it can go."""
    layout = start.copy()
    layout.send_home()
    for card, to in moves:
        if layout.allows(card, to):
            # Only a drawn card can be due home, and then it has no need of its parent.
            layout.play(card, HOME if card & layout.next_home() else to)
            layout.send_home()
    return layout


def _as_needed(start: Layout, moves: list[BitMove]) -> list[BitMove]:
    """Puts off each landing until a move home needs it. Moves that share no pile commute."""
    pile: dict[int, int] = {}  # a fan goes by its bottom card
    for card, below in start.under.items():
        pile[card] = pile.get(below, card)
    sizes = Counter(pile.values())
    spaces = [SPACE + number for number in range(start.spaces)]
    latest: dict[int, int] = {}
    needs: list[set[int]] = []
    for index, (card, to) in enumerate(moves):
        foundation = -(card.bit_length() % UP)
        target = spaces.pop(0) if to == SPACE else pile[to] if to else foundation
        needs.append(
            {index}.union(*(needs[latest[p]] for p in (pile[card], target) if p in latest))
        )
        latest[pile[card]] = latest[target] = index
        sizes[target] += 1
        sizes[pile[card]] -= 1
        if not sizes[pile[card]]:
            spaces.append(pile[card])
        pile[card] = target
    homeward = (needed for needed, (_, to) in zip(needs, moves, strict=True) if to == HOME)
    return [
        moves[index] for index in dict.fromkeys(i for needed in homeward for i in sorted(needed))
    ]
