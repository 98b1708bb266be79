"""The daily board: today's game, the calendar, and the result to share."""

from datetime import date, timedelta

from js import matchMedia, navigator

from fan.coach.daily import FIRST_DAY, daily_deal
from fan.formats.links import Link
from fan.formats.notation import parse_day
from fan.saves.records import Record
from fan.session.session import Session
from fan.session.statistics import daily_streak
from fan.text.words import counted, day_words, duration
from web.browser.actions import Actions
from web.browser.dom import Element, by_id, make, options
from web.flow.address import copy, whole_address
from web.flow.dealer import Dealer
from web.records.players import PlayersDialog
from web.table.notes import Note


class Daily:
    def __init__(
        self,
        session: Session,
        dealer: Dealer,
        players: PlayersDialog,
        message: Note,
        actions: Actions,
    ) -> None:
        self._session, self._dealer, self._players, self._message = (
            session,
            dealer,
            players,
            message,
        )
        self._dialog = by_id("calendar")
        self._month = FIRST_DAY
        self._won: dict[date, Record] = {}
        actions.add(
            {
                "daily": lambda: players.require(self._play_unless_won),
                "calendar": lambda: players.require(self._open_calendar),
                "today": lambda: self._play(self._today),
                "day": lambda day: self._play(parse_day(day)),
                "month": self._turn_month,
                "share": lambda: self._share(session.round.day),
                "share-today": lambda: self._share(self._today),
            }
        )

    @property
    def _today(self) -> date:
        return self._session.clocks.today()

    def _read_wins(self) -> None:
        self._won = {r.day: r for r in self._session.shelf.records().values() if r.day}

    def _play_unless_won(self) -> None:
        record = self._session.shelf.record(
            str(daily_deal(self._session.round.variant, self._today))
        )
        if record and record.day:
            self._open_calendar()
        else:
            self._play(self._today)

    def _play(self, day: date) -> None:
        variant = self._session.round.variant
        self._dialog.close()
        if day > self._today:  # from a link, perhaps sent from further east
            self._message.say(f"The daily board for {day_words(day)} is not open yet.", large=True)
            return
        self._players.require(
            lambda: self._dealer.open(variant, str(daily_deal(variant, day)), "daily", day)
        )

    def _open_calendar(self) -> None:
        self._read_wins()
        streak = counted(daily_streak(self._won.values(), self._today), "day")
        title = self._session.round.variant.title
        record = f"a streak of {streak}, and {len(self._won):,} won in all"
        by_id("streak").textContent = f"{title}: {record if self._won else 'none won yet'}."
        by_id("share-today").hidden = self._today not in self._won
        self._show_month(self._today.replace(day=1))
        self._dialog.showModal()

    def _turn_month(self, step: str) -> None:
        self._show_month(_month_after(self._month, int(step)))

    def _show_month(self, first: date) -> None:
        self._month, following = first, _month_after(first, 1)
        by_id("month").textContent = f"{first:%B} {first.year}"
        by_id("month-back").ariaDisabled = str(first <= FIRST_DAY).lower()
        by_id("month-on").ariaDisabled = str(following > self._today).lower()
        days = [self._day(first + timedelta(n)) for n in range((following - first).days)]
        days[0].style.gridColumnStart = first.isoweekday()
        by_id("days").replaceChildren(*days)

    def _day(self, day: date) -> Element:
        record = self._won.get(day)
        result = "" if record is None else ", won on the day" if record.on_time else ", won later"
        return make(
            "button",
            str(day.day),
            data_action="day",
            data_value=day.isoformat(),
            data_won=None if record is None else "on-time" if record.on_time else "late",
            aria_label=day_words(day) + result,
            aria_current="date" if day == self._today else None,
            disabled="" if day > self._today else None,
        )

    def _share(self, day: date | None) -> None:
        self._read_wins()
        if day is None or day not in self._won:
            return
        record, variant = self._won[day], self._session.round.variant
        streak = daily_streak(self._won.values(), self._today)
        text = (
            f"{variant.title}, daily board for {day_words(day)}\n"
            f"Won in {duration(record.seconds)} and {counted(record.moves, 'move')}, "
            f"{'with' if record.help else 'without'} help. Streak: {counted(streak, 'day')}.\n"
            f"{whole_address(Link(variant, day=day))}"
        )
        self._dialog.close()
        if hasattr(navigator, "share") and matchMedia("(pointer: coarse)").matches:
            navigator.share(options(text=text)).catch(lambda _: None)  # rejected when dismissed
        else:
            copy(text, self._message, "Copied your result.")


def _month_after(first: date, months: int) -> date:
    year, month = divmod(first.year * 12 + first.month - 1 + months, 12)
    return date(year, month + 1, 1)
