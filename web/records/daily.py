"""The daily board: today's game, the calendar, and the result to share."""

from datetime import date

from js import matchMedia, navigator

from fan.dealing.daily import FIRST_DAY, daily_deal, daily_grade
from fan.formats.links import Link
from fan.formats.notation import parse_day
from fan.language import _
from fan.session.dailies import Dailies, days_of_month
from fan.session.session import Session
from fan.text.dailies import streak_words
from fan.text.records import win_words
from fan.text.words import board_label
from web.browser import locale
from web.browser.actions import Actions
from web.browser.dom import Element, by_id, make, options
from web.flow.address import copy, whole_address
from web.flow.dealer import Dealer
from web.records.figures import show_figures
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
        self._session, self._dealer = session, dealer
        self._players, self._message = players, message
        self._dialog = by_id("calendar")
        self._month = FIRST_DAY
        self._first_weekday = locale.first_weekday()
        actions.add(
            {
                "today": lambda: self._play(self._today),
                "month": lambda step: self._show_month(_month_after(self._month, int(step))),
                "share-today": lambda: self.share(self._today),
            }
        )

    @property
    def _today(self) -> date:
        return self._session.clocks.today()

    def _dailies(self) -> Dailies:
        return Dailies(self._session.shelf.totals())

    def open_today(self) -> None:
        """Today's board; or the calendar, if that board is won or is on the table already."""

        def open_() -> None:
            if self._dailies().is_won(self._today) or self._session.round.day == self._today:
                self._show_calendar()
            else:
                self._play(self._today)

        self._players.require(open_)

    def open_calendar(self) -> None:
        self._players.require(self._show_calendar)

    def play_day(self, day: str) -> None:
        self._play(parse_day(day))

    def _play(self, day: date) -> None:
        variant = self._session.variant
        self._dialog.close()
        if day > self._today:  # from a link, perhaps sent from further east
            words = _("The daily board for {date} is not open yet.")
            self._message.say(words.format(date=locale.long_day(day)), large=True)
            return
        self._players.require(
            lambda: self._dealer.open(variant, str(daily_deal(variant, day)), "daily", day)
        )

    def _show_calendar(self) -> None:
        dailies = self._dailies()
        by_id("calendar-game").textContent = _(self._session.variant.title)
        counts = {
            _("Streak"): dailies.streak(self._today),
            _("Won"): len(dailies),
            _("Full weeks"): dailies.full_weeks(self._first_weekday),
            _("Full months"): dailies.full_months(),
        }
        show_figures("streak", {name: locale.number(count) for name, count in counts.items()})
        weekdays = ((self._first_weekday + offset - 1) % 7 + 1 for offset in range(7))
        by_id("weekdays").replaceChildren(*(make("span", locale.weekday(n)) for n in weekdays))
        by_id("share-today").hidden = not dailies.is_won(self._today)
        by_id("play-today").hidden = dailies.is_won(self._today)
        self._show_month(self._today.replace(day=1))
        self._dialog.showModal()

    def _show_month(self, first: date) -> None:
        self._month, dailies = first, self._dailies()
        by_id("month").textContent = locale.month(first)
        by_id("full-month").hidden = not dailies.is_in_full_month(first)
        by_id("month-back").ariaDisabled = str(first <= FIRST_DAY).lower()
        by_id("month-on").ariaDisabled = str(_month_after(first, 1) > self._today).lower()
        days = [self._day(day, dailies) for day in days_of_month(first)]
        days[0].style.gridColumnStart = (first.isoweekday() - self._first_weekday) % 7 + 1
        by_id("days").replaceChildren(*days)

    def _day(self, day: date, dailies: Dailies) -> Element:
        if day > self._today:
            return make("button", str(day.day), aria_label=locale.long_day(day), disabled="")
        grade = daily_grade(self._session.variant, day)
        spoken, won = [locale.long_day(day), board_label("", grade)], None
        if dailies.is_won(day):
            won = "on-time" if dailies.is_on_time(day) else "late"
            spoken.append(_("Won on the day") if dailies.is_on_time(day) else _("Won later"))
        if is_in_full_week := dailies.is_in_full_week(day, self._first_weekday):
            spoken.append(_("Full week"))
        return make(
            "button",
            str(day.day),
            make("i", data_grade=grade),
            data_action="day",
            data_value=day.isoformat(),
            data_won=won,
            data_full_week="" if is_in_full_week else None,
            aria_label=", ".join(spoken),
            aria_current="date" if day == self._today else None,
        )

    def share(self, day: date | None) -> None:
        variant = self._session.variant
        record = day and self._session.shelf.record(str(daily_deal(variant, day)))
        if not day or not record or not record.won:
            return
        title = _("{game}, daily board for {date}")
        lines = [
            title.format(game=_(variant.title), date=locale.long_day(day)),
            win_words(record),
            streak_words(self._dailies().streak(self._today)),
            whole_address(Link(variant, day=day)),
        ]
        text = "\n".join(lines)
        self._dialog.close()
        if hasattr(navigator, "share") and matchMedia("(pointer: coarse)").matches:
            navigator.share(options(text=text)).catch(lambda _error: None)  # when dismissed
        else:
            copy(text, self._message, _("Copied your result."))


def _month_after(first: date, months: int) -> date:
    year, month = divmod(first.year * 12 + first.month - 1 + months, 12)
    return date(year, month + 1, 1)
