"""The checker's claims about which cards are lost, tested by play. Importing this adds them."""

from functools import lru_cache

from fan import Card
from tests.coach import checker
from tests.coach.checker import UNPROVED, claim, fan_with, is_home, lower, over, reach
from tests.solver.plain import snapshot, steps


def frozen(position):
    """The cards that stay put even if every card that has once been free can take any number."""
    variant = position.variant
    stuck = {card for cards in position.fans for card in cards} | set(filter(None, position.cells))

    def is_bare(card):
        return not stuck.intersection(over(position, card))

    def takes(parent):
        cards = fan_with(position, parent)
        is_full = cards and cards.index(parent) + 1 >= (variant.fan_limit or 99)
        has_room = parent not in stuck or (cards and not is_full)
        return not is_home(position, parent) and is_bare(parent) and has_room

    def can_leave(card):
        return is_bare(card) and (
            not stuck.intersection(lower(position, card))
            or any(map(takes, variant.parents(card)))
            or any(held not in stuck for held in position.cells)
            or (variant.fills_space(card) and any(stuck.isdisjoint(f) for f in position.fans))
        )

    while leaving := set(filter(can_leave, stuck)):
        stuck -= leaving
    return set() if position.draws else stuck


@lru_cache(maxsize=4)
def ever(position):
    """Trying all play: the cards seen to move, the foundations seen, and whether it was all."""
    variant = position.variant
    seen, moved = {(start := snapshot(position))}, set()
    waiting = [start]
    while waiting and len(seen) < checker.MOST_STATES:
        fans, cells, _, _ = now = waiting.pop()
        free = {cards[-1] for cards in fans if cards} | set(cells)
        legal = list(steps(variant, *now))
        moved |= free.intersection(card for card, _, _ in legal)
        safe = [step for step in legal if step[0] in free and is_harmless(variant, now, *step[:2])]
        for _, _, after in safe[:1] or legal:
            if after not in seen:
                seen.add(after)
                waiting.append(after)
    return moved, {homes for _, _, homes, _ in seen}, not waiting


def is_harmless(variant, state, card, to):
    """Whether a move leaves every card as able to move, and to get home, as it was."""
    fans, cells, homes, draws = state
    by_suit = variant.parents(Card(5, "H")) == (Card(6, "H"),)
    if to == "F":
        return all(has_gone(homes, child) for child in variant.children(card))
    if not (by_suit and isinstance(to, Card)) or variant.cells or draws or cells:
        return False
    # Nothing else wants this parent, and it can only go home, which `card` must do first.
    under = next(cards[-2:-1] for cards in fans if cards[-1:] == (to,))
    return under == variant.parents(to) or not (variant.parents(to) or variant.fills_space(to))


def has_gone(homes, card):
    return homes["HCDS".index(card.suit)] >= card.rank


def tried_all(position):
    """If not, a claim has only been tested against the play that was tried, and is counted."""
    if not (is_all := ever(position)[2]):
        UNPROVED.append(position)
    return is_all


def never(position, card, *, moves):
    """Whether `card` never moves, or never goes home."""
    if frozen(position).intersection([card] if moves else [card, *lower(position, card)]):
        return True
    moved, ends, _ = ever(position)
    tried_all(position)
    return card not in moved if moves else not any(has_gone(end, card) for end in ends)


# The opening


@claim("The <C> can never get home.")
def _never_home(s, card):
    s.subject = card
    return not is_home(s.shown, card) and never(s.shown, card, moves=False)


@claim("These cards cannot all get home: <CS>.")
def _never_together(s, cards):
    tried_all(s.shown)
    return not any(all(has_gone(end, card) for card in cards) for end in ever(s.shown)[1])


def _is_new(s):
    return s.shown == s.after != s.before and reach(s.before) == 52


def _locks_in(suit, rank, ending):
    claim(f"That locks in the <C>, so {suit} cannot {ending}.")(
        lambda s, card: (
            (card.rank, card.suit) == (rank, suit[0].upper())
            and _is_new(s)
            and _never_home(s, card)
        )
    )


for _suit in "hearts", "clubs", "diamonds", "spades":
    _locks_in(_suit, 1, "even start")
    for _rank, _name in enumerate(["Ace", *range(2, 11), "Jack", "Queen"], 2):
        _locks_in(_suit, _rank, f"get past the {_name}")

claim("The <C> and the <C> cannot both get home.")(lambda s, *cards: _never_together(s, cards))
claim("That locks in the <C>, or else the <C>.")(
    lambda s, *cards: _is_new(s) and _never_together(s, cards)
)
claim("That locks in one of these cards: <CS>.")(
    lambda s, cards: _is_new(s) and _never_together(s, cards)
)
claim("No order of moves brings every card home.")(lambda s: reach(s.shown) == 0)
claim("It lies under the <C>.")(lambda s, top: top in over(s.shown, s.subject))
claim("The <C> lies under the <C>.")(lambda s, card, top: top in over(s.shown, card))
claim("It lies under the <C>, which can never move.")(
    lambda s, top: top in over(s.shown, s.subject) and never(s.shown, top, moves=True)
)
claim("The <C> lies under the <C>, which can no longer go on the <C>.")(
    lambda s, card, top, gone: (
        top in over(s.shown, card)
        and gone in s.shown.variant.parents(top)
        and is_home(s.shown, gone)
    )
)
