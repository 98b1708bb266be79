"""Finds the boards that teach a technique.

Two students play one random table after another: one knows the technique, and the other only those
before it. A drill starts where they part, if the first then brings a card home at no cost and the
second does not. For a tiny board, cards are taken away for as long as that stays true. The search
starts out choosy, and asks for less the longer it takes, so it ends under any house rules.
"""

from collections.abc import Iterator
from functools import reduce
from itertools import count, islice, takewhile
from random import Random
from typing import NamedTuple

from fan.course.chapters import Stage, Step, Task, level_of, made_ahead, taught_in
from fan.course.students import (
    ABOUT_WAITING,
    careless_moves,
    example_moves,
    hasty_move,
    moves_with,
    moves_without,
    temptation,
)
from fan.course.tables import cards_left, moved_to, packed, random_table, rearranged, smaller_tables
from fan.course.trials import NODES, meets, reach, wins
from fan.dealing.shuffles import winning_line
from fan.engine import rules
from fan.engine.cards import DECK, Card
from fan.engine.deals import LAST_SHORT_DEAL, deal
from fan.engine.moves import HOME, REDEAL, Move
from fan.engine.position import Position
from fan.engine.variant import Building, Variant
from fan.formats.codec import board_code, start_of
from fan.games import VARIANTS
from fan.method import Advice, Key, advise, needs, play
from fan.solver import Search


class _Wish(NamedTuple):
    """What is asked of a drill at first."""

    cards: int  # on the table where the search begins
    moves: int  # the most that the aim may take
    builds: int  # the fewest of those that are not home
    lucky_tries: int  # the most that careless play may meet it in
    shrunk_to: int = len(DECK)


class _Drill(NamedTuple):
    start: Position
    aim: Card
    size: int  # how much there is to take in
    most: int  # the reach at the start


_TRIES = 12
_WISHES = {
    Stage.SHOW: _Wish(20, 6, 1, _TRIES, shrunk_to=0),
    Stage.SMALL: _Wish(22, 7, 2, 6, shrunk_to=15),
    Stage.HALF: _Wish(30, 9, 2, 4, shrunk_to=30),
    Stage.FULL: _Wish(len(DECK), 11, 3, 4),
}
_PUZZLE = _Wish(32, 11, 2, 2)
_PUZZLES_TO_CHOOSE_FROM = 5
_CHANGES = 100  # that are tried on a table, to make it plainer
_PATIENCE = 40  # the tables that are tried before a wish is eased by one step
_STRICT_STEPS = 25  # after these, it is enough that the technique is used
_STEPS_TO_BORROW = 8  # another game's board saves the whole search, so less is asked of it
_MOST_CARDS_GONE = 0.2  # of the table, before the drill starts
_MOST_CARDS_WITHOUT_REDEAL = 40  # more than these can seldom all go home in one deal


def find_task(variant: Variant, key: Key, stage: Stage, care: int = 1) -> Search[Task]:
    """Always the same board. More `care` takes longer, and gives a plainer one."""
    random = Random(f"{key} {stage}")
    if stage is Stage.DEAL:
        return (yield from _find_deal(variant, key, random, care))
    finder = _Finder(variant, key, _WISHES[stage], random, 1, tried=_PATIENCE * _STEPS_TO_BORROW)
    for table in _tables_of_others(variant, Step(key, stage)):
        if drill := (yield from finder.borrow(table)):
            is_too_large = stage is Stage.SHOW and cards_left(drill.start) > _WISHES[stage].cards
            return _task((yield from finder.plainer(drill)) if is_too_large else drill)
    found = []
    for _ in range(care if stage is Stage.SHOW else 1):
        found.append((yield from _find_drill(variant, key, _WISHES[stage], random, care)))
    return _task(min(found, key=lambda drill: drill.size))


def find_puzzle(variant: Variant, key: Key, seed: int) -> Search[Task]:
    """A rating is true only if knowing more does no harm, so later students must solve it too."""
    random, keys = Random(seed), taught_in(variant)
    for _ in range(_PUZZLES_TO_CHOOSE_FROM):
        start, aim, _size, most = drill = yield from _find_drill(variant, key, _PUZZLE, random, 1)
        for later in keys[keys.index(key) + 1 :]:
            if (yield from meets(start, moves_with(start, later), aim, most)) is False:
                break
        else:
            break
    return _task(drill)


def teaches(variant: Variant, key: Key, task: Task) -> Search[bool]:
    """Whether the technique meets the aim, and those before it do not."""
    start = start_of(variant, task.code)
    ours, theirs = moves_with(start, key), moves_without(start, key)
    if not task.aim:
        return (yield from wins(start, ours)) and not (yield from wins(start, theirs))
    if not (most := (yield from reach(start))) or not (
        yield from meets(start, ours, task.aim, most)
    ):
        return False
    if (yield from _misleads(start, key, task.aim, most)):
        return False
    return (yield from meets(start, theirs, task.aim, most)) is False


def _misleads(start: Position, key: Key, aim: Card, most: int) -> Search[bool]:
    """A student who has just learnt to trace will trace from the aim, so that must not lose."""
    chain = key is Key.TRACE and needs(start, aim, level_of(start.variant, key)).chain
    if not chain:
        return False
    return (yield from reach(reduce(rules.play, chain.moves, start))) not in (None, most)


def _tables_of_others(variant: Variant, step: Step) -> Iterator[Position]:
    for other in VARIANTS.values():
        task = made_ahead(other, step) if other != variant else None
        if task and (table := moved_to(variant, start_of(other, task.code))):
            yield table


def _task(drill: _Drill) -> Task:
    return Task(board_code(drill.start), drill.aim)


def _is_untraced(variant: Variant, key: Key) -> bool:
    """A student who cannot trace yet often has to guess."""
    return level_of(variant, key) < level_of(variant, Key.TRACE)


def _find_deal(variant: Variant, key: Key, random: Random, care: int) -> Search[Task]:
    tried = count()
    while True:
        slack, number = next(tried) // (_PATIENCE * care**4), random.randint(1, LAST_SHORT_DEAL)
        is_lenient = care == 1 and _is_untraced(variant, key)
        start, guesses = deal(variant, number), 2 * (slack + is_lenient)
        if not (yield from _is_won_soundly(start, key, guesses)):
            continue
        is_strict = slack < _STRICT_STEPS or care > 1
        if is_strict and (yield from wins(start, moves_without(start, key))):
            continue
        if (yield from winning_line(start, 10 * NODES)):
            return Task(str(number), None)


def _is_won_soundly(start: Position, key: Key, guesses: int) -> Search[bool]:
    """With few guesses, and with no redeal before the most cards are home."""
    dealt = end = start
    yield 1
    for position, advice in play(start, level_of(start.variant, key)):
        yield 0
        guesses -= advice.technique is Key.ANY and advice.move != REDEAL
        end = rules.play(position, advice.move)
        if guesses < 0:
            return False
        if advice.move == REDEAL:
            if position.cards_home != (yield from reach(dealt)):
                return False
            dealt = end
    return rules.is_won(end)


def _find_drill(
    variant: Variant, key: Key, wish: _Wish, random: Random, care: int
) -> Search[_Drill]:
    tried = count()
    while True:
        finder = _Finder(variant, key, wish, random, care, next(tried))
        if drill := (yield from finder.search_a_table()):
            return drill


class _Finder:
    def __init__(
        self, variant: Variant, key: Key, wish: _Wish, random: Random, care: int, tried: int
    ) -> None:
        self._variant, self._key, self._wish, self._random = variant, key, wish, random
        self._known, self._care = level_of(variant, key), care
        self._is_example = wish is _WISHES[Stage.SHOW]
        self._slack = tried // _PATIENCE
        self._is_strict = self._slack // care < _STRICT_STEPS

    def search_a_table(self) -> Search[_Drill | None]:
        table = self._table()
        fewest = cards_left(table) * (1 - _MOST_CARDS_GONE)
        yield 1
        for position, advice in play(table, self._known):
            yield 0
            if cards_left(position) < fewest or advice.move == REDEAL:
                break
            if self._calls_for_it(position, advice) and (drill := (yield from self._at(position))):
                drill = yield from self.plainer(drill)
                return None if (yield from self._is_luck_enough(drill)) else drill
        return None

    def borrow(self, table: Position) -> Search[_Drill | None]:
        advice = advise(start := self._equipped(table), self._known)
        is_apt = advice and self._calls_for_it(start, advice)
        return (yield from self._at(start)) if is_apt else None

    def _table(self) -> Position:
        """Sizes spread as the search goes on: some techniques need room, and others luck."""
        spread, wanted = min(2 * self._slack, 14), self._wish.cards
        size = wanted + self._random.randint(
            -spread // 2 if wanted < len(DECK) else -spread, spread
        )
        return self._equipped(random_table(self._variant, size, self._random))

    def _equipped(self, table: Position) -> Position:
        """With redeals or the draw only where needed, so that the win is what is at stake."""
        is_large = cards_left(table) > _MOST_CARDS_WITHOUT_REDEAL
        if self._key is Key.REDEAL or (is_large and self._key is not Key.DRAW):
            return table
        draws = self._variant.draws * (self._key is Key.DRAW)
        return table._replace(reserve=table.reserve._replace(redeals=0, draws=draws))

    def _calls_for_it(self, position: Position, advice: Advice) -> bool:
        key = self._key
        if key in ABOUT_WAITING:
            return not advice.is_sure and hasty_move(position, key) not in (None, advice.move)
        if advice.technique is not key or not isinstance(advice.move, Move):
            return False
        if key is Key.FREE and self._variant.building is Building.SAME_SUIT:
            return isinstance(advice.move.to, Card)  # the first lesson has shown spaces
        if advice.chain and not advice.rival and self._is_strict:  # one move shows no chain
            return sum(move.to != HOME for move in advice.chain.moves) > 1
        return True

    def _at(self, start: Position) -> Search[_Drill | None]:
        """The drill that starts here, if there is one. The cheapest tests come first."""
        key = self._key
        if not (most := (yield from reach(start))):
            return None
        is_held_to_it = self._is_strict or (self._is_example and temptation(start, key))
        if is_held_to_it and not (yield from self._is_a_fork(start, most)):
            return None  # however long the search takes, an example says nothing untrue
        advices = self._advices(start)
        if not (goal := self._goal(start, advices)):
            return None
        moves, aim = goal
        if not (yield from meets(start, (advice.move for advice in advices), aim, most)):
            return None
        if self._is_example and not (yield from meets(start, example_moves(start, key), aim, most)):
            return None
        if (yield from _misleads(start, key, aim, most)):
            return None
        theirs = moves_without(start, key)
        if self._is_strict and (yield from meets(start, theirs, aim, most)) is not False:
            return None
        rival = advices[0].rival
        told = moves + len(rival.moves + rival.cards if rival else ())
        return _Drill(start, aim, cards_left(start) + told, most)

    def _goal(self, start: Position, advices: list[Advice]) -> tuple[int, Card] | None:
        """The first covered card that goes home after some work, and the moves that it takes."""
        chain = advices[0].chain if advices else None
        builds = max(self._wish.builds - self._slack // 3, 1)
        if self._key is Key.FREE and self._slack < 5:
            builds = max(builds, 2)  # so that one free move is seen to open another
        for moves, advice in enumerate(advices, 1):
            assert isinstance(advice.move, Move)
            card, to = advice.move
            builds -= to != HOME
            is_late_enough = builds <= 0 and moves >= len(chain.moves if chain else ())
            if to == HOME and start.covers(card) and is_late_enough:
                return moves, card
        return None

    def _advices(self, start: Position) -> list[Advice]:
        """The start of the method's play in this deal, for as long as it has reasons."""
        guesses = self._slack // (6 * self._care)
        guesses += 2 * (_is_untraced(self._variant, self._key) and self._key is not Key.FREE)

        def has_reason(advice: Advice) -> bool:
            nonlocal guesses
            guesses -= advice.technique is Key.ANY
            return guesses >= 0 and advice.move != REDEAL

        advices = (advice for _at, advice in play(start, self._known))
        return list(
            takewhile(has_reason, islice(advices, self._wish.moves + min(self._slack // 2, 8)))
        )

    def _is_a_fork(self, start: Position, most: int) -> Search[bool]:
        """Whether the students part here. What the technique warns of must be a real mistake."""
        key = self._key
        is_warning = self._is_example or key is not Key.CLEAR
        if is_warning and (warned := temptation(start, key)):
            end = reduce(rules.play, warned.moves, start)
            return not warned.moves or (yield from reach(end)) not in (None, most)
        if key in ABOUT_WAITING or (self._is_example and key in (Key.CLEAR, Key.PARENT_FIRST)):
            return False
        return next(moves_without(start, key), None) != next(moves_with(start, key), None)

    def plainer(self, drill: _Drill) -> Search[_Drill]:
        """Takes cards away, and where none can go, moves them about until one can."""
        fewest, random = self._wish.shrunk_to, self._random
        smaller = smaller_tables(drill.start, random)
        for _ in range(_CHANGES * self._care * (1 + self._is_example)):
            yield 0
            if cards_left(drill.start) <= fewest:
                break
            start = packed(next(smaller, None) or rearranged(drill.start, random))
            if start == drill.start or cards_left(start) < fewest:
                continue
            advice = advise(start, self._known)
            is_apt = advice and self._calls_for_it(start, advice)
            if is_apt and (other := (yield from self._at(start))) and other.size <= drill.size:
                drill, smaller = other, smaller_tables(start, random)
        return drill

    def _is_luck_enough(self, drill: _Drill) -> Search[bool]:
        allowed = self._wish.lucky_tries + self._slack
        for left in range(_TRIES, 0, -1):
            if not 0 <= allowed < left:
                break
            moves = careless_moves(drill.start, self._random)
            allowed -= (yield from meets(drill.start, moves, drill.aim, drill.most)) is not False
        return allowed < 0
