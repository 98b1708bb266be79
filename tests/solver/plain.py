"""The yardstick for the solver: a search with no pruning, and no code in common with it."""

from fan.engine.cards import DECK, KING, SUITS


def snapshot(position):
    """The fans that hold cards, in no order, and the foundations."""
    return frozenset(fan for fan in position.fans if fan), position.foundations


def successors(variant, parents, fans, homes):
    """The snapshot after each legal move. The engine's own moves would be ten times slower."""
    by_top = {fan[-1]: fan for fan in fans}
    for card, fan in by_top.items():
        gone, rest = {fan}, {fan[:-1]} if len(fan) > 1 else set()
        for parent in parents[card]:
            if target := by_top.get(parent):
                yield fans - {fan, target} | rest | {(*target, card)}, homes
        if card.rank == KING and rest and len(fans) < variant.fan_count:
            yield fans - gone | rest | {(card,)}, homes
        suit = SUITS.index(card.suit)
        if homes[suit] + 1 == card.rank:
            yield fans - gone | rest, (*homes[:suit], card.rank, *homes[suit + 1 :])


def parents_in(variant):
    return {card: variant.parents(card) for card in DECK}


def plain_search(position, most_nodes):
    """Depth first over every legal move. Returns the verdict and the positions seen."""
    variant, parents = position.variant, parents_in(position.variant)
    stack = [snapshot(position)]
    seen = set(stack)
    while stack:
        fans, homes = stack.pop()
        if not fans:
            return "won", len(seen)
        if len(seen) >= most_nodes:
            return "unknown", len(seen)
        fresh = [s for s in successors(variant, parents, fans, homes) if s not in seen]
        seen.update(fresh)
        # Moves home come off the stack first.
        stack += sorted(fresh, key=lambda s: sum(s[1]))
    return "lost", len(seen)
