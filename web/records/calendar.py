"""The calendar of daily boards."""

from datetime import date

from fan.dealing.daily import FIRST_DAY, daily_deal, daily_grade
from fan.formats.notation import parse_day
from fan.language import _
from fan.modes.sharing import share_past_game
from fan.modes.stack import ModeStack
from fan.session.dailies import Dailies, days_of_month
from fan.text.words import board_label
from web.browser import locale
from web.browser.actions import Actions
from web.browser.dom import Element, by_id, make
from web.records.figures import show_figures


class Calendar:
    def __init__(self, modes: ModeStack, actions: Actions) -> None:
        self._modes, self._session = modes, modes.session
        self._month = FIRST_DAY
        self._first_weekday = locale.first_weekday()
        actions.add(
            {
                "day": lambda day: self._play(parse_day(day)),
                "play-today": lambda: self._play(self._today),
                "month": lambda step: self._show_month(_month_after(self._month, int(step))),
                "share-today": self._share_today,
            }
        )

    @property
    def _today(self) -> date:
        return self._session.clocks.today()

    def _dailies(self) -> Dailies:
        return Dailies(self._session.shelf.totals())

    def _play(self, day: date) -> None:
        self._modes.dealer.open_daily(self._session.variant, day)

    def _share_today(self) -> None:
        variant = self._session.variant
        share_past_game(self._modes, variant, str(daily_deal(variant, self._today)), self._today)

    def fill(self) -> None:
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


def _month_after(first: date, months: int) -> date:
    year, month = divmod(first.year * 12 + first.month - 1 + months, 12)
    return date(year, month + 1, 1)
