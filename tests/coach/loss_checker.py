"""The checker's claims about why a position is lost. Importing this adds them to it."""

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


def can_get_home(position, card):
    return any(has_gone(end, card) for end in ever(position)[1]) or not tried_all(position)


claim("Now the <C> can never get home.")(
    lambda s, card: reach(s.before) == 52 and s.shown == s.after and _never_home(s, card)
)


@claim(
    "The <C> can never get home.",
    "Nor can the <C> ever get home.",
    "I tried every order of moves, and none brings the <C> home.",
)
def _never_home(s, card):
    s.subject = card
    return not is_home(s.shown, card) and never(s.shown, card, moves=False)


@claim("These cards cannot all get home: <CS>.")
def _never_together(s, cards):
    s.subject = cards
    tried_all(s.shown)
    return not any(all(has_gone(end, card) for card in cards) for end in ever(s.shown)[1])


claim("The <C> and the <C> cannot both get home.")(lambda s, *cards: _never_together(s, cards))


@claim("Each could get there by itself, but freeing one always leaves another stuck.")
def _each_alone(s):
    return all(can_get_home(s.shown, card) for card in s.subject)


def _is_stuck(s, card):
    s.stuck.add(card)
    return never(s.shown, card, moves=True)


claim("It lies under the <C>, which can never move.")(
    lambda s, holder: holder in over(s.shown, s.subject) and _is_stuck(s, holder)
)
claim(*(f"The <C> will never find a {way}." for way in ("space", "free cell", "card to go on")))(
    _is_stuck
)
claim("The <C> can get home, but only by play that leaves the <C> buried.")(
    lambda s, before, card: (
        lower(s.shown, card)[-1] == before
        and _never_home(s, card)
        and can_get_home(s.shown, before)
    )
)
claim("It lies under the <C>.")(lambda s, card: card in over(s.shown, s.subject))
claim("Getting the <C> home takes the draw, so none is left for the <C>.")(
    lambda s, before, card: (
        lower(s.shown, card)[-1] == before
        and never(s.shown._replace(reserve=s.shown.reserve._replace(draws=0)), before, moves=False)
    )
)
claim("I tried every order of moves, and each leaves some cards stuck.")(
    lambda s: reach(s.shown) == 0
)
claim("So these cards wait for each other, and none can go first.")(
    lambda s: len(s.stuck) > 1 and s.stuck <= frozen(s.shown)
)


def _ways(start, is_way):
    def way(ending, is_shut):
        claim(f"{start}, which {ending}.")(
            lambda s, card, needs, *under: (
                is_way(s.shown, card, needs)
                and _is_stuck(s, card)
                and is_shut(s, card, needs, *under)
            )
        )

    way("lies under it", lambda s, card, needs: card in over(s.shown, needs))
    way(
        "lies under the <C>",
        lambda s, _, needs, top: top in over(s.shown, needs) and _is_stuck(s, top),
    )
    way("is stuck too", lambda s, _, needs: _is_stuck(s, needs))
    way("is home", lambda s, _, needs: is_home(s.shown, needs))
    way("is stuck in a cell", lambda s, _, needs: needs in s.shown.cells and _is_stuck(s, needs))
    way("is stuck in a full fan", lambda s, _, needs: _is_roomless(s, needs))


def _is_roomless(s, card):
    cards = fan_with(s.shown, card)
    return cards.index(card) + 1 >= s.shown.variant.fan_limit and _is_stuck(s, card)


_ways("The <C> goes home only after the <C>", lambda at, card, needs: needs in lower(at, card))
_ways("The <C> cannot go on the <C>", lambda at, card, needs: needs in at.variant.parents(card))
claim("The <C> needs a free cell, and the cards in the cells are stuck.")(
    lambda s, card: all(held and _is_stuck(s, held) for held in (card, *s.shown.cells))
)
claim("The <C> needs a space, and no fan can be emptied.")(
    lambda s, card: (
        s.shown.variant.fills_space(card)
        and all(cards and never(s.shown, cards[0], moves=True) for cards in s.shown.fans)
    )
)
claim("Every card that the <C> could go on is buried, in a full fan, or home.")(
    lambda s, card: (
        _is_stuck(s, card)
        and all(
            is_home(s.shown, parent) or over(s.shown, parent) or _is_roomless(s, parent)
            for parent in s.shown.variant.parents(card)
        )
    )
)
