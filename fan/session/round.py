"""One go at one board: its history, its clock, and what its result will have to say."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import cached_property
from typing import Self

from fan.engine import rules
from fan.engine.deals import is_shaped_as_dealt
from fan.engine.errors import NotationError
from fan.engine.history import Turn, common_length
from fan.engine.moves import AnyMove
from fan.engine.position import Position
from fan.engine.variant import Variant
from fan.formats.codec import board_code, is_deal, start_of
from fan.saves.records import GRADES, Help, Record
from fan.saves.rounds import SavedRound, read_line, replay, with_abandoned, write_line, write_turn
from fan.session.clocks import Clocks, Stopwatch

_MOVES_AS_ADVICE = 10
_UNPROVED_KINDS = ("any", "chosen")


class Round:
    def __init__(self, start: Position, saved: SavedRound, clocks: Clocks) -> None:
        """Replays `saved` from `start`. Raises NotationError."""
        self.variant = start.variant
        self.code, self.kind = saved.board, saved.kind
        self.game = replay(start, saved.turns)
        self.is_finished = self.is_won  # it stays so when the win is merely undone
        self.game.go_to(saved.played)
        self.help, self.moves_watched = saved.help, saved.watched
        self.shown = set(saved.shown)  # turns whose move was the coach's, and no test of skill
        self.day, self.opened_on_its_day = saved.day, saved.opened_on_its_day
        self.is_first_try = saved.first_try  # neither Undo nor Restart has been used
        self.is_lost = saved.lost  # known to have no future where it stands
        self.is_exercise = False
        self.stopwatch = Stopwatch(clocks.steady, saved.ms)
        self._clocks = clocks
        self._is_attended = False
        self._before_restart = (saved.played_before_restart, saved.ms_before_restart)
        self._line, self._abandoned = saved.line, saved.abandoned

    @classmethod
    def of(cls, variant: Variant, saved: SavedRound, clocks: Clocks) -> Self:
        return cls(start_of(variant, saved.board), saved, clocks)

    @classmethod
    def exercise(cls, position: Position, clocks: Clocks) -> Self:
        round_ = cls(position, SavedRound(board_code(position), first_try=True), clocks)
        round_.is_exercise = True
        return round_

    # What it is

    @property
    def is_begun(self) -> bool:
        return bool(self.game.turns or self.game.undone)

    @property
    def is_won(self) -> bool:
        return rules.is_won(self.game.position)

    @property
    def is_in_progress(self) -> bool:
        return self.is_begun and not self.is_finished

    @property
    def counts(self) -> bool:
        """Whether statistics count it. A half-played position would set false records."""
        return not self.is_exercise and self._is_whole_deal

    @cached_property
    def _is_whole_deal(self) -> bool:
        return is_deal(self.code) or is_shaped_as_dealt(self.game.start)

    @property
    def milliseconds(self) -> int:
        return self.stopwatch.milliseconds

    # Playing

    def play(self, turn: Turn, *, from_solution: bool = False) -> None:
        """Raises RefusedError, and then nothing has changed."""
        replaced = self._written_turns() if self.game.undone else None
        self.game.play(turn[0], turn[1:])
        if replaced:
            self._abandoned = with_abandoned(self._abandoned, write_line(replaced))
        self.is_finished = self.is_won
        self._before_restart = (0, 0)
        if from_solution:
            seen = self.is_given_away_at(self.game.position)
            self.help = max(self.help, Help.WATCHED if seen else Help.ADVICE)
            self.moves_watched += 1
            self.shown.add(len(self.game.turns) - 1)
        self._run_clock()

    def go_to(self, turns_played: int) -> bool:
        """Undoes or redoes. Going on with a try that was restarted brings its time back."""
        before = len(self.game.turns)
        if not self.game.go_to(turns_played):
            return False
        if turns_played < before:
            self.is_first_try = self.is_lost = False
        elif turns_played > before:
            self._resume_time()
        self._run_clock()
        return True

    def go_along(self, turns: Sequence[Turn]) -> None:
        """Makes `turns`, from the start, the ones played. Raises RefusedError."""
        shared = common_length(self.game.turns + self.game.undone, turns)
        self.go_to(shared)
        for turn in turns[shared:]:
            self.play(turn)

    @property
    def can_restart(self) -> bool:
        """Whether this try has begun. With every move undone, it still has its time."""
        return bool(self.game.turns or self.milliseconds)

    def restart(self) -> bool:
        if not self.can_restart:
            return False
        self._before_restart = (len(self.game.turns), self.milliseconds)
        self.stopwatch.stop_at(0)
        return self.go_to(0)

    @property
    def can_undo_restart(self) -> bool:
        return any(self._before_restart)

    def undo_restart(self) -> bool:
        if not self.can_undo_restart:
            return False
        turns_played = self._before_restart[0]
        self._resume_time()
        return self.go_to(turns_played)

    def _resume_time(self) -> None:
        if self.can_undo_restart:
            self.stopwatch.stop_at(self.milliseconds + self._before_restart[1])
            self._before_restart = (0, 0)

    def attend(self, attended: bool) -> None:
        """The clock runs only while the player can see the table."""
        self._is_attended = attended
        self._run_clock()

    def _run_clock(self) -> None:
        self.stopwatch.run(self._is_attended and self.can_restart and not self.is_won)

    # What the coach leaves with it

    def note_help(self) -> bool:
        """False if that changes nothing."""
        if self.help or self.is_won:
            return False
        self.help = Help.ADVICE
        return True

    def note_shown(self) -> bool:
        turn = len(self.game.turns)
        is_new = turn not in self.shown
        self.shown.add(turn)
        return is_new

    def note_lost(self) -> bool:
        was_lost, self.is_lost = self.is_lost, True
        return not was_lost

    def is_given_away_at(self, position: Position) -> bool:
        """Whether one more watched move, to `position`, shows the solution rather than advice."""
        return self.moves_watched >= _MOVES_AS_ADVICE or rules.is_descending(position)

    def keep_line(self, line: Turn) -> bool:
        """Keeps the coach's line from the present position."""
        before, self._line = self._line, " ".join(map(str, (*self.game.moves, *line)))
        return self._line != before

    @property
    def line(self) -> list[AnyMove]:
        """The line last kept, from the start of the game. Each call replays it."""
        return [move for turn in self._replayed([self._line]) for move in turn]

    @property
    def abandoned(self) -> list[list[Turn]]:
        """The lines that were taken back and replaced, each from the start, the oldest first."""
        present = write_line(self._written_turns())
        lines = (read_line(line) for line in self._abandoned if not present.startswith(line))
        return [turns for turns in map(self._replayed, lines) if turns]

    def _replayed(self, turns: list[str]) -> list[Turn]:
        """Checked only when wanted. The game is worth more than these, so a bad one is let go."""
        with suppress(NotationError):
            return replay(self.game.start, turns).turns
        return []

    # What is stored

    def make_daily(self, day: date) -> None:
        self.kind, self.day = "daily", day
        self.opened_on_its_day |= day == self._clocks.today()

    @property
    def _grade(self) -> str:
        if self.day:
            # Imported late: the table of daily boards is large, and few visits start on one.
            from fan.dealing.daily import daily_grade

            return daily_grade(self.variant, self.day)
        return self.kind if self.kind in GRADES else ""

    def result(self) -> Record:
        """The result as it now stands."""
        record = Record(
            int(self._clocks.wall() * 1000),
            help=self.help,
            verdict="" if self.kind in _UNPROVED_KINDS else "won",
            grade=self._grade,
        )
        if not self.is_won or self.help is Help.WATCHED:
            return record
        return record._replace(
            won=True,
            seconds=self.milliseconds // 1000,
            moves=len(self.game.moves),
            verdict="won",
            day=self.day,
            on_time=is_on_time(self.saved(), self._clocks.today()),
            first_try=self.is_first_try and not self.help,
        )

    def saved(self) -> SavedRound:
        return SavedRound(
            self.code,
            self.kind,
            self._written_turns(),
            played=len(self.game.turns),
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
            line=self._line,
            abandoned=self._abandoned,
            shown=tuple(sorted(self.shown)),
        )

    def _written_turns(self) -> tuple[str, ...]:
        return tuple(map(write_turn, self.game.turns + self.game.undone))


def is_on_time(saved: SavedRound, today: date) -> bool:
    """A daily board opened on its day may be finished after midnight, but not days later."""
    return saved.opened_on_its_day and saved.day is not None and (today - saved.day).days <= 1
