"""A player's go at one board: their place in its tree, their clock and their result."""

from datetime import date
from functools import cached_property

from fan.coach.circling import may_be_circling
from fan.engine import autoplay, rules
from fan.engine.deals import GRADES, is_shaped_as_dealt
from fan.engine.position import Position
from fan.engine.variant import Variant
from fan.formats.codec import is_deal, start_of
from fan.saves.records import Help, Record
from fan.saves.rounds import SavedRound, graft, with_tree
from fan.session.clocks import Clocks, Stopwatch
from fan.tree import Cursor, Node

_MOVES_AS_ADVICE = 10
_PROVED_KINDS = ("winnable", *GRADES, "daily")


class Round:
    def __init__(self, variant: Variant, saved: SavedRound, clocks: Clocks) -> None:
        """Raises NotationError."""
        self.variant, self.code = variant, saved.board
        self.root = Node(start_of(variant, saved.board))
        self._clocks = clocks
        self._is_attended = False
        self.take_in(saved)

    def take_in(self, saved: SavedRound) -> None:
        """Goes to where `saved` stands. Turns that it lacks stay in the tree, as tries."""
        self.cursor = graft(self.root, saved)
        self.stored = saved  # as this tab last wrote or read it
        self._touched = saved.touched
        self.kind, self.day = saved.kind, saved.day
        self.opened_on_its_day = saved.opened_on_its_day
        self.help, self.moves_watched = saved.help, saved.watched
        self.is_first_try = saved.first_try  # neither Undo nor Restart has been used
        self.is_lost = saved.lost  # known to have no future where it stands
        self.line, self.rival = saved.line, saved.rival
        self.stopwatch = Stopwatch(self._clocks.steady, saved.ms)
        self._before_restart = (saved.played_before_restart, saved.ms_before_restart)
        self._run_clock()

    # What it is

    @property
    def node(self) -> Node:
        return self.cursor.node

    @property
    def is_begun(self) -> bool:
        return self.cursor.end is not self.root

    @property
    def is_won(self) -> bool:
        return rules.is_won(self.node.position)

    @property
    def is_finished(self) -> bool:
        """It stays so when the win is merely undone."""
        return rules.is_won(self.cursor.end.position)

    @property
    def is_in_progress(self) -> bool:
        return self.is_begun and not self.is_finished

    @cached_property
    def counts(self) -> bool:
        """Whether statistics count it. A half-played or arranged board would set false records."""
        is_whole = is_deal(self.code) or _looks_shuffled(self.root.position)
        return is_whole and not self.is_redealt_by_hand

    @property
    def is_redealt_by_hand(self) -> bool:
        """Then each layout is entered as a board of its own, and no one of them is the game."""
        return self.kind == "real" and bool(self.variant.redeals) and not is_deal(self.code)

    @property
    def milliseconds(self) -> int:
        return self.stopwatch.milliseconds

    # Playing

    def play(self, node: Node) -> None:
        """Goes to a node by a move of the player's, which begins a new try after a Restart."""
        self._before_restart = (0, 0)
        self.go_to(node)

    def go_to(self, node: Node) -> None:
        """Going on with a try that was restarted brings its time back."""
        if not self.node.leads_to(node):
            self.is_first_try = self.is_lost = False
        elif node is not self.node:
            self._resume_time()
        node.note_played()
        self.cursor.go_to(node)
        self._touched = max(int(self._clocks.wall() * 1000), self._touched + 1)
        self._run_clock()

    @property
    def can_restart(self) -> bool:
        """Whether this try has begun. With every move undone, it still has its time."""
        return self.node is not self.root or self.milliseconds > 0

    def restart(self) -> None:
        self._before_restart = (self.node.depth, self.milliseconds)
        self.stopwatch.stop_at(0)
        self.go_to(self.root)

    @property
    def can_undo_restart(self) -> bool:
        return any(self._before_restart)

    def undo_restart(self) -> None:
        node = self.cursor.end.path[: self._before_restart[0] + 1][-1]
        self._resume_time()
        self.go_to(node)

    def begin_again(self) -> None:
        """For a board that was won. The win stays in the tree, but Redo does not lead to it."""
        self.stopwatch.stop_at(0)
        self.play(self.root)
        self.cursor = Cursor(self.root)

    def _resume_time(self) -> None:
        if self.can_undo_restart:
            self.stopwatch.stop_at(self.milliseconds + self._before_restart[1])
            self._before_restart = (0, 0)

    def attend(self, attended: bool) -> None:
        """The clock runs only while the player can see the table, and has a move to make."""
        self._is_attended = attended
        self._run_clock()

    def _run_clock(self) -> None:
        is_over = self.is_won or rules.is_stuck(self.node.position)
        self.stopwatch.run(self._is_attended and self.can_restart and not is_over)

    # Help

    def note_help(self) -> None:
        if not self.is_won:
            self.help = max(self.help, Help.ADVICE)

    def is_given_away_at(self, node: Node) -> bool:
        """Whether one more watched move, to `node`, shows the solution rather than advice."""
        return self.moves_watched >= _MOVES_AS_ADVICE or rules.is_descending(node.position)

    def note_watched(self, node: Node) -> None:
        if not self.is_won:
            self.help = max(self.help, Help.WATCHED if self.is_given_away_at(node) else Help.ADVICE)
            self.moves_watched += 1

    # What is stored

    def make_daily(self, day: date) -> None:
        self.kind, self.day = "daily", day
        self.opened_on_its_day |= day == self._clocks.today()

    @property
    def is_on_time(self) -> bool:
        """A daily board opened on its day may be finished after midnight, but not days later."""
        is_recent = self.day is not None and (self._clocks.today() - self.day).days <= 1
        return self.opened_on_its_day and is_recent

    @property
    def _grade(self) -> str:
        if self.day:
            # Imported late: the table of daily boards is large, and few visits start on one.
            from fan.dealing.daily import daily_grade

            return daily_grade(self.variant, self.day, self.code)
        return self.kind if self.kind in GRADES else ""

    def result(self) -> Record:
        """The result as it now stands."""
        record = Record(
            int(self._clocks.wall() * 1000),
            help=self.help,
            verdict="won" if self.kind in _PROVED_KINDS else "",
            grade=self._grade,
            is_uncounted=not self.counts,
        )
        if not self.is_won or self.help is Help.WATCHED:
            return record
        return record._replace(
            won=True,
            seconds=self.milliseconds // 1000,
            moves=self.node.move_count,
            verdict="won",
            day=self.day,
            on_time=self.is_on_time,
            first_try=self.is_first_try and not self.help,
        )

    def saved(self) -> SavedRound:
        position = self.node.position
        saved = SavedRound(
            self.code,
            self.kind,
            help=self.help,
            watched=self.moves_watched,
            ms=self.milliseconds,
            ms_before_restart=self._before_restart[1],
            played_before_restart=self._before_restart[0],
            day=self.day,
            opened_on_its_day=self.opened_on_its_day,
            first_try=self.is_first_try,
            finished=self.is_finished,
            lost=self.is_lost,
            line="" if self.is_won else self.line,
            rival=self.rival,
            stuck=self.is_lost and (rules.is_stuck(position) or may_be_circling(position)),
            touched=self._touched,
        )
        return with_tree(saved, self.cursor)


def _looks_shuffled(start: Position) -> bool:
    """A shuffle leaves five fans in six out of order, and fewer than a third almost never."""
    unsorted = sum(not rules.is_descending(start._replace(fans=(fan,))) for fan in start.fans)
    is_mixed = unsorted * 3 >= len(start.fans) and not autoplay.finish(start)
    return is_mixed and is_shaped_as_dealt(start)
