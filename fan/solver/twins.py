"""Positions of a game in which a card has two parents, as in Box Fan.

*Twins* are the two cards of one rank and colour: they have the same parents and the same children.
A placed card lies *straight*, on `card << UP`, or *across*, on that card's twin. Which of the two
seldom matters, and trying both would multiply the positions. So a `State` leaves it open: a card
in both sets is *loose*, and the state stands for every position that its loose cards allow, all of
which can be reached. A loose card is pinned down only when one of its parents has to move.

Take these fans, bottom card first, with the 8H to move:

    4D 9S      2H 9C      5C 8H      3S 8D

The 8H could land on either black 9. The state says only that it has landed, so it is loose. Then:

- If the 9S moves, the 8H must have been on the 9C, and is pinned there. The line that the player
  sees is written afterwards, and puts it on the 9C in the first place.
- If the 8D lands too, it takes whichever 9 is left. Both 8s are loose, and neither 9 is on top.
- If a black 7 lands on the 8H, the 8H can no longer *hop* from one 9 to the other. It stays loose,
  because it could have hopped before the 7 came. But once it is pinned, it stays pinned until the
  7 has left and both 9s are there for it.
"""

from fan.solver.table import ACES, ALL, KINGS, UP, Table, each

FIRST_TWINS = ALL // 3  # 0b0101...
LOW_PAIRS = ALL // 5  # 0b0011...

State = tuple[int, int, int, int, int]  # waiting, clear, home, straight, across
Play = tuple[int, bool]  # a card, and whether it goes home rather than to another fan


def twin(cards: int) -> int:
    return (cards & FIRST_TWINS) << 1 | cards >> 1 & FIRST_TWINS


def with_twins(cards: int) -> int:
    return ((cards | cards >> 1) & FIRST_TWINS) * 3


def whole_pairs(cards: int) -> int:
    return (cards & cards >> 1 & FIRST_TWINS) * 3


def group_of(card: int) -> int:
    """The cards that compete with this one for places: its twin, or all four Kings."""
    return KINGS if card & KINGS else with_twins(card)


def next_in_suit(cards: int) -> int:
    """The cards that follow these home, and the Aces. A suit changes pairs at each rank."""
    return (cards & LOW_PAIRS) << UP + 2 | (cards >> 2 & LOW_PAIRS) << UP | ACES


def start(table: Table) -> State:
    straight = sum(card for card in each(table.placed) if table.under[card] == card << UP)
    return loosen(table.waiting, table.clear, table.home, straight, table.placed ^ straight)


def tops(state: State) -> int:
    """The cards that are on top of a fan in at least one of the state's positions."""
    _, clear, home, straight, across = state
    loose = straight & across
    covered = straight ^ loose | twin(across ^ loose) | whole_pairs(loose)
    return clear & ~(home | covered << UP)


def hoppers(clear: int, home: int, straight: int, across: int) -> int:
    """The placed cards that can hop to their other parent and back, in all of the positions."""
    placed = straight | across
    roomy = (placed ^ whole_pairs(placed)) & clear & whole_pairs(clear ^ home) >> UP
    if not roomy:
        return 0
    found = roomy & ~((straight | twin(across)) << UP)
    # A card under a hopper can hop too, once that one has stepped aside.
    while more := roomy & with_twins(found) << UP & ~found:
        found |= more
    return found


def loosen(waiting: int, clear: int, home: int, straight: int, across: int) -> State:
    loose = hoppers(clear, home, straight, across)
    return waiting, clear, home, straight | loose, across | loose


def after(table: Table, state: State, play: Play) -> State:
    """The state after a legal play, before any card hops."""
    card, goes_home = play
    waiting, clear, home, straight, across = state
    other = twin(card)
    # The card was on top, so any child lies on its twin.
    straight &= ~(card >> UP)
    across &= ~(other >> UP)
    if goes_home:
        home |= card
        straight &= ~card
        across &= ~card
    elif other & (straight | across):
        # It takes the parent that its twin leaves free: both lie straight, or both across.
        straight |= card if other & straight else 0
        across |= card if other & across else 0
    else:
        parents = (clear ^ home) >> UP
        straight |= card & parents
        across |= card if other & parents else 0
    if card & waiting:
        waiting ^= card
        clear |= table.uncovered[card]
    return waiting, clear, home, straight, across
