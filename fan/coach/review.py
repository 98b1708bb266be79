"""A whole game judged, turn by turn."""

from collections.abc import Generator, Sequence
from itertools import accumulate, chain

from fan.coach.facts import UNDECIDED, WON, Blame, DealResult, Option, Outlook, Reach, Step, is_lost
from fan.coach.free import can_be_taken_back, is_free
from fan.coach.lessons import NODES, explain, lesson_of
from fan.coach.lines import after_all, evident, in_order_of_need
from fan.coach.outlook import choices, outlook, outlook_after
from fan.coach.reasons import reason
from fan.engine import rules
from fan.engine.moves import REDEAL, AnyMove, Move, Turn, unnumbered
from fan.engine.position import Position
from fan.solver import Search
from fan.solver.redeals import most_home

# Most losing moves are refuted in a few nodes, while a win takes hundreds to find. So the look for
# a move that loses can be short, and a decision that it misses is only left uncounted.
_NODES_PER_CHOICE = 10
_NODES_PER_OPTION = 20_000
_NODES_PER_LEAP = 700
_FIRST_LEAP = 8
# After one undecided position its neighbours get far less, and the next hard stretch gets half, or
# a hard deal would stall the review.
_SHARE_AFTER_UNDECIDED = 20
_SHARE_AFTER_A_HARD_STRETCH = 0.5


def review(
    start: Position, turns: Sequence[Turn], nodes: int = NODES
) -> Generator[int | tuple[int, Step], None, list[Step]]:
    """A step for each turn. Each is also yielded with its index as soon as it is known."""
    game, steps = _Judged(start, turns, nodes), []
    yield from game.leap()
    for index, (move, *_) in enumerate(turns):
        position = game.positions[index]
        best, left = yield from game.turn(index)
        step = _step(position, best, move, left)
        if left == best.reach and (yield from _has_trap(position, best, move)):
            step = step._replace(mattered=True)
        steps.append(step)
        yield index, step
    return steps


def first_mistake(
    start: Position, turns: Sequence[Turn], nodes: int = NODES
) -> Search[Blame | None]:
    """None if no mistake is proved, and no loss."""
    game, last_winnable = _Judged(start, turns, nodes), None
    yield from game.leap()
    for index, position in enumerate(game.positions):
        best = yield from game.at(index)
        if is_lost(position, best.reach):
            if index == 0 or turns[index - 1][0] == REDEAL:
                return Blame(index, reason=(yield from reason(position)))
            return Blame(last_winnable or 0, lost_by=index, was_winnable=last_winnable is not None)
        if best.reach is None or index == len(turns):
            continue
        last_winnable = index
        _, left = yield from game.turn(index)
        if left is not None and left < best.reach:
            return Blame(index, (yield from explain(position, best, turns[index][0], left)))
    return None


def options(position: Position) -> Generator[int | Option, None, list[Option]]:
    """Every legal move, judged. Each is also yielded as soon as it is known."""
    best, found = (yield from outlook(position, _NODES_PER_OPTION)), []
    for move in choices(position):
        left, line = yield from outlook_after(position, best, move, _NODES_PER_OPTION)
        line = in_order_of_need(rules.play(position, move), line)
        found.append(Option(move, _step(position, best, move, left), line))
        yield found[-1]
    return found


def deal_results(start: Position, turns: Sequence[Turn]) -> Search[list[DealResult]]:
    """For each deal of a game with redeals, the cards home at its end and the most possible."""
    results, dealt, position = [], start, start
    for move in chain(*turns, [REDEAL]):
        if move == REDEAL:
            results.append(DealResult(position.cards_home, (yield from most_home(dealt))))
        if not rules.refusal(position, move):
            position = rules.play(position, move)
            dealt = position if move == REDEAL else dealt
    return results


def _step(position: Position, best: Outlook, move: AnyMove, left: Reach) -> Step:
    if left is None or not Step(best.reach, left).is_mistake:
        return Step(best.reach, left)
    return Step(best.reach, left, mattered=True, lesson=lesson_of(position, best, move, left))


def _has_trap(position: Position, best: Outlook, played: AnyMove) -> Search[bool]:
    """Whether the player had to choose, and another move is proved a mistake.

    A redeal is nearly always one, and tempts nobody while there are cards to play.
    """
    if best.reach is None or not best.line or is_free(position, played):
        return False
    if can_be_taken_back(position, played):
        return False
    for move in choices(position):
        if isinstance(move, Move) and move != unnumbered(played) and not is_free(position, move):
            left = (yield from outlook_after(position, best, move, _NODES_PER_CHOICE)).reach
            if left is not None and left < best.reach:
                return True
    return False


class _Judged:
    """The outlook before each turn of a game. Ask for them in order: each helps with the next."""

    def __init__(self, start: Position, turns: Sequence[Turn], nodes: int) -> None:
        self.positions = list(accumulate(turns, after_all, initial=start))
        self._turns, self._nodes, self._least_nodes = turns, nodes, nodes // _SHARE_AFTER_UNDECIDED
        self._found: dict[int, Outlook] = {}
        if rules.is_won(self.positions[-1]):
            self._prove_back_from(len(turns), Outlook(WON))

    def leap(self) -> Search[None]:
        """One win late in the game proves every position before it, so look for the latest."""
        low, high = 0, len(self._turns) + 1
        if len(self._turns) in self._found or self.positions[0].redeals:
            return
        while high - low > 2:
            probe = min((low + high) // 2, 2 * low + _FIRST_LEAP)
            found = yield from outlook(self.positions[probe], min(self._nodes, _NODES_PER_LEAP))
            if found.reach == WON:
                self._prove_back_from(probe, found)
                low = probe
            else:
                high = probe

    def turn(self, index: int) -> Search[tuple[Outlook, Reach]]:
        """Best play before a turn, and the reach that the turn left."""
        best = yield from self.at(index)
        if self._turns[index][0] == REDEAL:
            return best, self.positions[index].cards_home
        return best, (yield from self.at(index + 1)).reach

    def at(self, index: int) -> Search[Outlook]:
        later, nodes, last = index, self._nodes, len(self._turns)
        # A later position that is won settles an undecided one, so look ahead in growing strides.
        while index not in self._found:
            found = self._carried(later) or (yield from outlook(self.positions[later], nodes))
            if found.reach == WON:
                self._prove_back_from(later, found)
            elif found.reach is not None or later == last:
                self._found |= dict.fromkeys(range(index, later), UNDECIDED) | {later: found}
            later = min(later + 1 + (later - index) // 2, last)
            if found.reach is None and nodes > self._least_nodes:
                self._nodes = max(int(nodes * _SHARE_AFTER_A_HARD_STRETCH), self._least_nodes)
            nodes = self._least_nodes
        yield 1
        return self._found[index]

    def _stays_in_deal(self, index: int) -> bool:
        return index < len(self._turns) and self._turns[index][0] != REDEAL

    def _carried(self, index: int) -> Outlook | None:
        if index - 1 not in self._found or not self._stays_in_deal(index - 1):
            return None
        position, known = self.positions[index - 1], self._found[index - 1]
        for move in self._turns[index - 1]:
            if not (after := evident(position, known, move)):
                return None
            position, known = rules.play(position, move), after
        return known

    def _prove_back_from(self, index: int, won: Outlook) -> None:
        """The moves that were played to a won position are themselves the proof."""
        self._found[index] = won
        while index and index - 1 not in self._found and self._stays_in_deal(index - 1):
            index -= 1
            won = Outlook(WON, (*map(unnumbered, self._turns[index]), *won.line))
            self._found[index] = won
