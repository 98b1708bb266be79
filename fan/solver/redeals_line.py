"""Makes a line of `redeals` one that a person would play."""

from fan.solver.redeals_layout import Layout
from fan.solver.table import HOME, UP, Step


def tidy(start: Layout, end: Layout) -> list[Step]:
    """A line to the same cards home with no idle move, and each landing just before its use."""
    start = start.copy(wild=end.drawn)
    steps = _choices(end.steps, end.drawn)
    # Backwards, so that a move made only for the sake of an idle one goes in the same pass.
    for index in reversed(range(len(steps))):
        fewer = steps[:index] + steps[index + 1 :]
        if _replay(start, fewer).home == end.home:
            steps = fewer
    return _replay(start, _as_needed(start, _replay(start, steps).steps)).steps


def _choices(steps: list[Step], drawn: int) -> list[Step]:
    """The landings and the draw. The other moves home go without saying."""
    return [(card, to) for card, to in steps if to != HOME or card == drawn]


def _replay(start: Layout, steps: list[Step]) -> Layout:
    """Plays those of `steps` that can be played, and sends each card home as soon as it can go."""
    layout = start.copy()
    layout.send_home()
    for card, to in steps:
        if layout.allows(card, to):
            # Only a drawn card can be due home, and then it has no need of its parent.
            layout.play(card, HOME if card & layout.next_home() else to)
            layout.send_home()
    return layout


def _as_needed(start: Layout, steps: list[Step]) -> list[Step]:
    """Puts off each landing until a move home needs it. Moves that share no pile commute."""
    pile: dict[int, int] = {}  # a fan goes by its bottom card
    for card, below in start.under.items():
        pile[card] = pile.get(below, card)
    latest: dict[int, int] = {}
    needs: list[set[int]] = []
    for index, (card, to) in enumerate(steps):
        target = pile[to] if to else -(card.bit_length() % UP)  # or its suit's foundation
        needs.append(
            {index}.union(*(needs[latest[p]] for p in (pile[card], target) if p in latest))
        )
        latest[pile[card]] = latest[target] = index
        pile[card] = target
    homeward = (needed for needed, (_, to) in zip(needs, steps, strict=True) if to == HOME)
    return [
        steps[index] for index in dict.fromkeys(i for needed in homeward for i in sorted(needed))
    ]
