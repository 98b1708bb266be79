"""What a player would remember of their games, kept without the tree, the session or the saves."""

from functools import cache, lru_cache, reduce

import fan
from fan.engine.moves import unnumbered
from fan.formats.codec import start_of


@lru_cache(maxsize=4096)
def replayed(start, moves):
    return reduce(fan.play, moves, start)


@cache
def can_be_won(position):
    """None where a quick search does not settle it, or a redeal is left."""
    if position.redeals:
        return None
    return {"won": True, "lost": False}.get(fan.solve(position, nodes=2000).verdict)


def is_mistake(before, after):
    was, still = can_be_won(before), can_be_won(after)
    return None if was is None or still is None else was and not still


def moves_of(turns):
    return tuple(move for turn in turns for move in turn)


class Board:
    """One player's game of one board."""

    def __init__(self, variant, code):
        self.start = start_of(variant, code)
        self.line, self.at = [], 0  # the turns, of which those from `at` on are undone
        self.restarted_from = 0
        self.pointed_at = set()  # each a position, and the move that the coach said to make there
        self.seen_moves = set()  # that any arrow has shown, anywhere
        self.may_know_more = False  # it has been reviewed or explained, in words too
        self.was_helped = self.may_be_helped = self.was_watched = False
        self.credit = {}  # for the turns up to each that was played: True, False or None for either
        self.win = None  # the first: its count of moves, and the least and the most help

    @property
    def turns(self):
        return self.line[: self.at]

    @property
    def moves(self):
        return moves_of(self.turns)

    @property
    def position(self):
        return replayed(self.start, self.moves)

    def go_to(self, turns):
        if turns != self.line[: len(turns)]:
            self.line = list(turns)
        if len(turns) > self.at:
            self.restarted_from = 0
        self.at = len(turns)
        for count in range(1, self.at + 1):
            if (played := tuple(turns[:count])) not in self.credit:
                self.credit[played] = self._earns_credit(played)
        if fan.is_won(self.position) and not self.win and not self.was_watched:
            self.win = len(self.moves), self.was_helped, self.may_be_helped

    def _earns_credit(self, turns):
        move = unnumbered(turns[-1][0])
        if (replayed(self.start, moves_of(turns[:-1])), move) in self.pointed_at:
            return False
        return None if self.may_know_more or move in self.seen_moves else True

    def undo(self):
        self.go_to(self.line[: self.restarted_from or max(self.at - 1, 0)])

    def redo(self):
        self.go_to(self.line[: self.at + 1])

    def restart(self):
        self.restarted_from, self.at = self.at or self.restarted_from, 0

    def begin_again(self):
        self.line, self.at, self.restarted_from = [], 0, 0
