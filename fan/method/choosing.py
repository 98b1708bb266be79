"""How the method picks a move.

1. Make a sure move, if there is one.
2. Trace a chain for each card that is due home, and a short one for each card that is in the way.
3. Count the points against each chain, and take the one with the fewest that closes no ring.
4. If there is none, take any move that gets on; then the draw, or the redeal.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from fan.engine import rules
from fan.engine.cards import Card
from fan.engine.moves import HOME, REDEAL, AnyMove, Move, unnumbered
from fan.engine.position import Position
from fan.engine.variant import Building
from fan.method.facts import Advice, Chain, Key, Link, Objection, Ring, Role
from fan.method.rings import LARGEST_RING, Heights, ceilings, new_rings, no_ceilings
from fan.method.sketch import Sketch
from fan.method.sure import sure_move
from fan.method.techniques import TECHNIQUES, known_keys
from fan.method.tracing import LONGEST_CHAIN, Tracer

LONGEST_CLEARING = 3

Known = tuple[Key, ...]


def advise(position: Position, known: int | None = None) -> Advice | None:
    """The method's move and its reason. None if the game is won, or it sees no way on."""
    keys = known_keys(position.variant, known)
    for advice in _Choice.of(position, keys).in_order():
        if _leads_on(position, advice.move, keys):
            return advice
    return None


def play(position: Position, known: int | None = None) -> Iterator[tuple[Position, Advice]]:
    """A whole game by the method: each position, and what it plays there."""
    while advice := advise(position, known):
        yield position, advice
        position = rules.play(position, advice.move)


def _leads_on(position: Position, move: AnyMove, known: Known) -> bool:
    """Whether first choices lead from this move to one that cannot be undone.

    The method has no memory, so two chains that each undo the other's first move could make it
    dither for ever. A player would simply remember which of them was under way.
    """
    seen = set()
    while position not in seen:
        seen.add(position)
        if not isinstance(move, Move) or rules.is_draw(position, move):
            return True
        if _Choice.of(position, known).sketch.gets_on(move):
            return True
        position = rules.play(position, move)
        if not (advice := next(_Choice.of(position, known).in_order(), None)):
            break
        move = advice.move
    return False


class _Option:
    """A chain, and what the techniques have against it."""

    def __init__(self, source: Key, goal: Card, end: Sketch, known: Known, before: Heights) -> None:
        self.source, self._before = source, before
        moves, links = end.moves, end.links
        builds = sum(move.to != HOME for move in moves)
        while builds < LONGEST_CHAIN and (sure := sure_move(end, known)):
            assert isinstance(sure.move, Move)
            end.play(sure.move)
            builds += sure.move.to != HOME
        self.end = end
        self.chain = Chain(goal, links, moves, end.moves[len(moves) :])
        self.against = {key: tally(end) for key in known if (tally := TECHNIQUES[key].tally)}
        self._rings: dict[int, tuple[int, Ring | None]] = {}

    def points(self, known: Known) -> int:
        against = self.against
        total = sum(TECHNIQUES[key].points * len(against[key]) for key in known if key in against)
        return total if self.end.place else -1

    def rings(self, known: Known) -> tuple[int, Ring | None]:
        """The cards that it is seen to shut in, and by what."""
        largest = LARGEST_RING if Key.RING in known else int(Key.PIN in known)
        if largest not in self._rings:
            found = new_rings(self.end, self._before, largest) if largest else (0, None)
            self._rings[largest] = found
        return self._rings[largest]


class _Choice:
    """What the method sees in one position."""

    def __init__(self, position: Position, known: Known) -> None:
        self.position, self.known, self.sketch = position, known, Sketch(position)

    @staticmethod
    @lru_cache(maxsize=16)  # looking past a move that can be undone meets the next few positions
    def of(position: Position, known: Known) -> "_Choice":
        return _Choice(position, known)

    def in_order(self) -> Iterator[Advice]:
        """What it would play, the best first."""
        position, sketch, known = self.position, self.sketch, self.known
        if not sketch.place:
            return
        if sure := sure_move(sketch, known):
            yield sure
        is_spent = Key.REDEAL in known and position.redeals and self._ceilings == sketch.heights
        if not is_spent:
            for option in self._ranked(known):
                yield self._advice(option)
        if position.can_draw:
            for option in _best_first(self._draws, known):
                key = Key.DRAW if Key.DRAW in known else Key.ANY
                yield Advice(option.chain.moves[0], key, option.chain.cards, option.chain)
        if position.redeals:
            yield Advice(REDEAL, Key.REDEAL if Key.REDEAL in known else Key.ANY, tuple(sketch.due))

    def _ranked(self, known: Known) -> Iterator[_Option]:
        """Chains that shut nothing in, then such single moves, then the least harmful of all."""
        chains = [option for option in self._chains if option.source in known]
        harmful = []
        for is_single in (False, True):
            for option in _by_points(self._singles if is_single else chains, known):
                if option.rings(known)[0]:
                    harmful.append(option)
                else:
                    yield option
        yield from _best_first(harmful, known)

    def _advice(self, option: _Option) -> Advice:
        """Credits the last technique without which another move would have been played."""
        chain, move = option.chain, option.chain.moves[0]
        is_leading = any(link.move == move and link.role is Role.LEADS for link in chain.links)
        plain = Advice(move, Key.PARENT_FIRST if is_leading else option.source, chain.cards, chain)
        for count in reversed(range(len(self.known))):
            key, earlier = self.known[count], self.known[:count]
            if key is plain.technique:
                break
            if key not in option.against and key not in (Key.PIN, Key.RING):
                continue
            rival = next(self._ranked(earlier), option)
            if rival.chain.moves[0] != move and (why := self._objection(key, rival, option)):
                cards = tuple(dict.fromkeys(chain.cards + why.cards))
                return Advice(move, why.technique, cards, chain, why)
        if plain.technique is Key.CLEAR:
            # A card that is due home is the better reason, where it calls for the same move.
            for other in self._chains:
                is_same = other.source is Key.TRACE and other.chain.moves[0] == move
                if is_same and not other.rings(self.known)[0]:
                    return Advice(move, Key.TRACE, other.chain.cards, other.chain)
        return plain

    def _objection(self, key: Key, rival: _Option, option: _Option) -> Objection | None:
        moves = rival.end.moves
        if key in option.against:
            theirs, ours = rival.against[key], option.against[key]
            cards = tuple(sorted(set(theirs) - set(ours)))
            return Objection(key, moves, cards) if len(theirs) > len(ours) else None
        known = self.known[: self.known.index(key) + 1]
        if rival.rings(known)[0] <= option.rings(known)[0]:
            return None
        return ring_objection(self.sketch, moves, LARGEST_RING if key is Key.RING else 1)

    @cached_property
    def _ceilings(self) -> Heights:
        return ceilings(self.sketch)

    def _option(self, source: Key, goal: Card, end: Sketch) -> _Option:
        return _Option(source, goal, end, self.known, self._ceilings)

    @cached_property
    def _chains(self) -> list[_Option]:
        sketch, tracer = self.sketch, Tracer(self.known)
        traced = []
        if Key.TRACE in self.known:
            traced += [(Key.TRACE, c, tracer.bring_home(sketch, c)) for c in sorted(sketch.due)]
        if Key.CLEAR in self.known:
            traced += [(Key.CLEAR, end.moves[-1].card, end) for end in _clearings(sketch, tracer)]
        options: dict[tuple[Move, ...], _Option] = {}
        for source, goal, end in traced:
            if end and end.moves not in options:
                moves = end.moves
                options[moves] = self._option(source, goal, end)
        return list(options.values())

    @cached_property
    def _singles(self) -> list[_Option]:
        position = self.position
        moves = (move for card in position.free_cards for move in rules.moves_of(position, card))
        useful = (move for move in _distinct(moves) if self.sketch.gets_on(move))
        return [self._option(Key.ANY, move.card, self._single(move)) for move in useful]

    @cached_property
    def _draws(self) -> list[_Option]:
        known = self.known if Key.DRAW in self.known else ()
        draws = sorted(_distinct(rules.draws(self.position)), key=lambda move: move.to != HOME)
        top = no_ceilings(self.sketch)
        return [_Option(Key.DRAW, move.card, self._single(move), known, top) for move in draws]

    def _single(self, move: Move) -> Sketch:
        end = self.sketch.after(move)
        end.links = (Link(move, Role.GOAL, move.card),)
        return end


def ring_objection(start: Sketch, moves: tuple[Move, ...], largest: int) -> Objection | None:
    """The first ring that these moves close, with the moves up to there."""
    before, sketch = ceilings(start), start.copy()
    for move in moves:
        sketch.play(move)
        if ring := new_rings(sketch, before, largest)[1]:
            key = Key.PIN if len(ring.cards) == 1 else Key.RING
            return Objection(key, sketch.moves, (ring.shut, *ring.cards), ring)
    return None


def _clearings(sketch: Sketch, tracer: Tracer) -> Iterable[Sketch]:
    """Short chains that move a card out of the way: of those that start alike, only the longest."""
    ends = (tracer.dig_and_move(sketch, card, LONGEST_CLEARING) for card in _in_the_way(sketch))
    by_first_move: dict[Move, Sketch] = {}
    for end in sorted(filter(None, ends), key=lambda end: -len(end.moves)):
        by_first_move.setdefault(end.moves[0], end)
    return by_first_move.values()


def _in_the_way(sketch: Sketch) -> Iterator[Card]:
    """The uppermost loose card of each fan. With two parents, only if it covers a lower card."""
    is_by_suit = sketch.variant.building is Building.SAME_SUIT
    for pile in filter(None, sketch.piles):
        card = next((card for card in reversed(pile) if sketch.is_loose(card)), None)
        if card and (is_by_suit or sketch.lower_under(card)):
            yield card


def _distinct(moves: Iterable[Move]) -> list[Move]:
    return [move for move in dict.fromkeys(map(unnumbered, moves)) if isinstance(move, Move)]


def _by_points(options: list[_Option], known: Known) -> list[_Option]:
    return sorted(options, key=lambda option: (option.points(known), len(option.chain.moves)))


def _best_first(options: list[_Option], known: Known) -> list[_Option]:
    return sorted(_by_points(options, known), key=lambda option: option.rings(known)[0])
