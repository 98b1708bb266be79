"""A game on the table: its history, with what the clock and the statistics need to know."""

from datetime import date

from fan.engine import rules
from fan.engine.deals import is_shaped_as_dealt
from fan.engine.errors import NotationError
from fan.engine.history import Game
from fan.engine.position import Position
from fan.engine.rules import RefusedError
from fan.engine.variant import Variant
from fan.formats.links import is_deal, start_of
from fan.formats.notation import parse_move
from fan.saves.fields import one_of, optional_day, typed, whole
from fan.saves.records import Help, Record, decode_help
from fan.saves.settings import SHUFFLES, UNPROVED_KINDS
from fan.session.clocks import Clocks

# How the board was come by. "chosen" is by number, link or paste.
_KINDS = (*SHUFFLES, "daily", "chosen")
_MOVES_AS_ADVICE = 10


class Round:
    def __init__(self, variant: Variant, code: str, kind: str = "chosen") -> None:
        self.variant = variant
        self.code = code
        self.kind = kind
        self.game = Game(start_of(variant, code))
        self.help = Help.NONE
        self.moves_watched = 0  # played by Show solution
        self.milliseconds = 0
        self.milliseconds_before_restart = 0  # come back if Redo resumes the earlier try
        self.day: date | None = None  # of a daily board
        self.opened_on_its_day = False

    @property
    def is_proved_winnable(self) -> bool:
        return self.kind not in UNPROVED_KINDS

    @property
    def is_begun(self) -> bool:
        return bool(self.game.turns or self.game.undone)

    @property
    def is_won(self) -> bool:
        return rules.is_won(self.game.position)

    @property
    def is_in_progress(self) -> bool:
        return self.is_begun and not self.is_won

    @property
    def is_worth_keeping(self) -> bool:
        """Help taken before the first move is remembered too."""
        return bool(self.is_begun or self.help) and not self.is_won

    @property
    def counts(self) -> bool:
        """Whether statistics count it. A half-played position would set false records."""
        return is_deal(self.code) or is_shaped_as_dealt(self.game.start)

    def is_given_away_at(self, position: Position) -> bool:
        """Whether one more watched move, to `position`, shows the solution rather than advice."""
        return self.moves_watched >= _MOVES_AS_ADVICE or rules.is_descending(position)

    def note_watched_move(self) -> None:
        seen = self.is_given_away_at(self.game.position)
        self.help = max(self.help, Help.WATCHED if seen else Help.ADVICE)
        self.moves_watched += 1

    def result(self, clocks: Clocks) -> Record:
        """The result as it now stands."""
        started = int(clocks.wall() * 1000)
        if not self.is_won or self.help is Help.WATCHED:
            return Record(started, help=self.help, verdict="won" if self.is_proved_winnable else "")
        # A board opened on its day may be finished after midnight, but not days later.
        late = self.day is None or (clocks.today() - self.day).days > 1
        return Record(
            started,
            won=True,
            help=self.help,
            seconds=self.milliseconds // 1000,
            moves=len(self.game.moves),
            verdict="won",
            day=self.day,
            on_time=self.opened_on_its_day and not late,
        )

    def encode(self) -> dict[str, object]:
        return {
            "board": self.code,
            "kind": self.kind,
            "turns": [" ".join(map(str, turn)) for turn in self.game.turns + self.game.undone],
            "played": len(self.game.turns),
            "help": self.help,
            "watched": self.moves_watched,
            "ms": self.milliseconds,
            "ms_before_restart": self.milliseconds_before_restart,
            "day": self.day.isoformat() if self.day else None,
            "opened_on_its_day": self.opened_on_its_day,
        }


def decode_round(variant: Variant, value: object) -> Round:
    """Replays a saved game in full through the rules."""
    saved = typed(value, dict, "A saved game")
    code = typed(saved.get("board"), str, "A saved game's board")
    round_ = Round(variant, code, one_of(saved.get("kind"), _KINDS, "A saved game's kind"))
    turns = typed(saved.get("turns"), list, "A saved game's list of moves")
    for turn in turns:
        first, *rest = map(parse_move, typed(turn, str, "A saved move").split(" "))
        try:
            round_.game.play(first, rest)
        except RefusedError:
            raise NotationError("A saved game has an illegal move.") from None
    round_.game.go_to(whole(saved.get("played"), "A saved game's move count", len(turns)))
    round_.help = decode_help(saved.get("help"))
    round_.moves_watched = whole(saved.get("watched"), "The moves watched")
    round_.milliseconds = whole(saved.get("ms"), "A saved game's time")
    round_.milliseconds_before_restart = whole(saved.get("ms_before_restart"), "An earlier time")
    round_.day = optional_day(saved.get("day"))
    round_.opened_on_its_day = typed(saved.get("opened_on_its_day"), bool, "A streak mark")
    return round_
