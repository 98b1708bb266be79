"""The yardstick for the solver: a search with no pruning, and no code in common with it."""

from fan.engine.cards import SUITS


def snapshot(position):
    """The fans that hold cards and the cards in cells, in no order; the foundations; the draws."""
    fans = frozenset(fan for fan in position.fans if fan)
    return fans, frozenset(filter(None, position.cells)), position.foundations, position.draws


def steps(variant, fans, cells, homes, draws):
    """Each legal move's card and place, and the snapshot after it. The engine is far slower."""
    takers = {fan[-1]: fan for fan in fans if len(fan) < (variant.fan_limit or 52)}
    lifts = [(card, (), cells - {card}, draws) for card in cells]
    lifts += [(fan[-1], fan, cells, draws) for fan in fans]
    if draws:
        lifts += [(card, fan, cells, draws - 1) for fan in fans for card in fan[:-1]]
    for card, fan, held, draws_left in lifts:
        suit = SUITS.index(card.suit)
        targets = [takers[p] for p in variant.parents(card) if p in takers and p not in fan]
        if variant.fills_space(card) and fan != (card,) and len(fans) < variant.fan_count:
            targets.append(())
        to_cell = fan and fan[-1] == card and len(cells) < variant.cells
        goes_home = homes[suit] + 1 == card.rank
        if not (targets or to_cell or goes_home):
            continue
        rest = (fans - {fan} | {tuple(other for other in fan if other != card)}) - {()}
        for target in targets:
            after = rest - {target} | {(*target, card)}, held, homes, draws_left
            yield card, target[-1] if target else "E", after
        if to_cell:
            yield card, "C", (rest, held | {card}, homes, draws_left)
        if goes_home:
            raised = (*homes[:suit], card.rank, *homes[suit + 1 :])
            yield card, "F", (rest, held, raised, draws_left)


def plain_search(position, most_nodes):
    """Depth first over every legal move. Returns the verdict and the snapshots seen."""
    stack = [snapshot(position)]
    seen = set(stack)
    while stack:
        now = stack.pop()
        if not now[0] and not now[1]:
            return "won", seen
        if len(seen) >= most_nodes:
            return "unknown", seen
        fresh = [s for _, _, s in steps(position.variant, *now) if s not in seen]
        seen.update(fresh)
        # Moves home come off the stack first.
        stack += sorted(fresh, key=lambda s: sum(s[2]))
    return "lost", seen
