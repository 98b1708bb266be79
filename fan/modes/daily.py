"""The daily boards: which one Today opens, the name that they need and the morning's invitation."""

from datetime import date, timedelta
from functools import partial
from typing import TYPE_CHECKING

from fan.dealing.daily import FIRST_DAY, daily_deal, daily_grade
from fan.engine.deals import GRADES
from fan.engine.variant import Variant
from fan.formats.house_rules import is_house_game
from fan.formats.links import Link
from fan.language import _
from fan.modes.scene import Act, Button, Message
from fan.saves.records import Record
from fan.session.dailies import usual_grade
from fan.session.round import Round
from fan.text.dailies import opened_words, ready_words, streak_words, today_label
from fan.text.words import board_label

if TYPE_CHECKING:
    from fan.modes.stack import ModeStack

_SECONDS_TO_CHANGE_GRADE = 8


def grade_of(round_: Round) -> str:
    return daily_grade(round_.variant, round_.day, round_.code) if round_.day else ""


def link_to(round_: Round) -> Link:
    """A daily board goes by its date, and the day's own board needs no grade."""
    if not round_.day:
        return Link(round_.variant, round_.code)
    grade, own = grade_of(round_), daily_grade(round_.variant, round_.day)
    return Link(round_.variant, day=round_.day, grade=None if grade == own else grade)


def daily_code(variant: Variant, day: date, grade: str | None) -> str:
    return str(daily_deal(variant, day, grade))


class Daily:
    def __init__(self, modes: "ModeStack") -> None:
        self._modes, self._session = modes, modes.session
        self._greeted: date | None = None

    @property
    def _today(self) -> date:
        return self._session.clocks.today()

    @property
    def label(self) -> str:
        """Of the daily board on the table."""
        day, grade = self._session.round.day, grade_of(self._session.round)
        if not day or day == self._today:
            return today_label(grade)
        written = self._modes.host.short_day(day)
        return _("{grade}, {date}").format(grade=board_label("", grade), date=written)

    # The player's record of a day, in the game on the table

    def result(self, day: date, grade: str) -> Record | None:
        record = self._session.shelf.record(daily_code(self._session.variant, day, grade))
        return record if record and (not record.won or record.day == day) else None

    def grades_won(self, day: date) -> list[str]:
        return [grade for grade in GRADES if (record := self.result(day, grade)) and record.won]

    def _level(self) -> str:
        totals = self._session.shelf.totals()
        return usual_grade(self._session.settings.shuffle, totals.tried, totals.beaten)

    def next_grade(self, day: date) -> str | None:
        """A board that is under way, or the player's level, or the next after those won."""
        session, won = self._session, self.grades_won(day)
        if session.round.day == day and grade_of(session.round) not in won:
            return grade_of(session.round)
        first = won[-1] if won else self._level()
        in_order = [*GRADES[GRADES.index(first) :], *reversed(GRADES)]
        left = [grade for grade in in_order if grade not in won]
        begun = (g for g in left if (record := self.result(day, g)) and record.is_unfinished)
        return next(begun, left[0] if left else None)

    # Opening

    def is_open(self, variant: Variant, day: date) -> bool:
        """Whether there are boards for that day yet. If not, it says why."""
        if is_house_game(variant):
            refusal = _("A game with house rules has no daily board.")
        elif day < FIRST_DAY:
            refusal, day = _("The first daily board was on {date}."), FIRST_DAY
        elif day > self._today:  # from a link, perhaps sent from further east
            refusal = _("The daily board for {date} is not open yet.")
        else:
            return True
        self._modes.close_dialog()
        self._modes.show(
            Message(refusal.format(date=self._modes.host.long_day(day)), is_large=True)
        )
        return False

    def open(
        self, variant: Variant, day: date, grade: str | None = None, then: Act = lambda: None
    ) -> None:
        """With no grade, the day's own board."""

        def open_() -> None:
            self._modes.dealer.open(variant, daily_code(variant, day, grade), "daily", day, then)

        if self.is_open(variant, day):
            self._with_a_name(Link(variant, day=day, grade=grade), open_)

    def open_today(self) -> None:
        """Today's board; or the calendar, if the day is won or is on the table already."""
        session, modes, today = self._session, self._modes, self._today
        if not self.is_open(session.variant, today):
            return
        if session.players.name is None:
            modes.open_dialog("name")
        elif self.grades_won(today) or (session.round.day == today and modes.top is modes.game):
            modes.open_dialog("calendar")
        else:
            self.open(session.variant, today, self.next_grade(today), self._introduce)

    def _introduce(self) -> None:
        text = opened_words(grade_of(self._session.round))
        others = Button(_("Other grades"), self.open_calendar)
        self._modes.dealer.introduce(text, others, seconds=_SECONDS_TO_CHANGE_GRADE)

    def open_calendar(self) -> None:
        if self.is_open(self._session.variant, self._today):
            self._with_a_name(None, partial(self._modes.open_dialog, "calendar"))

    def _with_a_name(self, link: Link | None, then: Act) -> None:
        if self._session.players.name is None:
            self._modes.open_dialog("name", link, then)
        else:
            then()

    def give_name(self, name: str) -> None:
        """Signs in, and goes on to what the name was asked for. Raises NotationError."""
        session, dialog = self._session, self._modes.dialog
        variant = session.variant
        session.change_stored(partial(session.players.sign_in_as, name))
        session.switch_game(variant)  # a player who is known here may have left off at another
        self._modes.close_dialog()
        ((dialog and dialog.then) or self.open_today)()

    # Leading on

    def onward(self) -> Button | None:
        """From the win of a daily board: to today's if that is still to be won, or the calendar."""
        if not self._session.round.day:
            return None
        if self.grades_won(self._today):
            return Button(_("Calendar"), self.open_calendar, "primary")
        return Button(_("Today’s board"), self.open_today, "primary")

    def note_win(self) -> None:
        """A win just after midnight is not yet old news."""
        self._greeted = self._today

    def greet(self) -> None:
        """Once a day, invites a player who has been at the daily boards to the new one."""
        session, today = self._session, self._today
        if today == self._greeted:
            return
        self._greeted, day = today, session.round.day
        if session.players.name is None or (day and day >= today):
            return
        summary = session.summary(session.variant)
        is_left_over = day and (session.round.is_won or day == today - timedelta(1))
        if (is_left_over or summary.daily_streak) and not summary.today_done:
            play = Button(_("Play it"), self.open_today, "primary")
            streak = (streak_words(summary.daily_streak),) if summary.daily_streak else ()
            text = ready_words(self.next_grade(today) or GRADES[0])
            self._modes.offers.withdraw("today")
            self._modes.game.invite(Message(text, (play,), details=streak))
