"""The calendar of daily boards, with a trophy for each month and a shelf of them."""

from datetime import date

from fan.dealing.daily import FIRST_DAY
from fan.engine.deals import GRADES
from fan.formats.notation import parse_day
from fan.language import _, pgettext
from fan.modes.daily import daily_code
from fan.modes.sharing import share_past_game
from fan.modes.stack import ModeStack
from fan.session.dailies import Dailies, Trophy, days_of_month
from fan.text.dailies import progress_words, result_words, trophy_name
from fan.text.words import board_label
from web.browser import locale
from web.browser.actions import Actions
from web.browser.dom import Element, by_id, make, set_attributes
from web.records.figures import show_figures

_EMBLEMS = ("♠\ufe0e", "♥\ufe0e", "♣\ufe0e", "♦\ufe0e")
_SHAPES = 3  # with the four emblems, each month of the year has a trophy of its own


class Calendar:
    _dailies: Dailies
    _day: date  # the one whose boards are shown, and so the month

    def __init__(self, modes: ModeStack, actions: Actions) -> None:
        self._modes, self._session, self._daily = modes, modes.session, modes.daily
        self._first_weekday = locale.first_weekday()
        actions.add(
            {
                "day": lambda day: self._choose_day(parse_day(day)),
                "month": lambda step: self._show_month(_month_after(self._day, int(step))),
                "shelved": lambda first: self._take_down(parse_day(first)),
                "daily": lambda grade: self._daily.open(self._session.variant, self._day, grade),
                "share-day": self._share,
            }
        )

    @property
    def _today(self) -> date:
        return max(self._session.clocks.today(), FIRST_DAY)

    def _share(self) -> None:
        variant, hardest = self._session.variant, self._daily.grades_won(self._day)[-1]
        share_past_game(self._modes, variant, daily_code(variant, self._day, hardest), self._day)

    def fill(self) -> None:
        self._dailies = dailies = Dailies(self._session.shelf.totals())
        by_id("calendar-game").textContent = _(self._session.variant.title)
        counts = {
            _("Streak"): dailies.streak(self._today),
            _("Best streak"): dailies.best_streak(),
            _("Days won"): len(dailies),
            _("Full weeks"): dailies.full_weeks(self._first_weekday),
        }
        show_figures("streak", {name: locale.number(count) for name, count in counts.items()})
        weekdays = ((self._first_weekday + offset - 1) % 7 + 1 for offset in range(7))
        by_id("weekdays").replaceChildren(*(make("span", locale.weekday(n)) for n in weekdays))
        years = sorted(dailies.years() | {self._today.year}, reverse=True)
        by_id("shelves").replaceChildren(*(part for year in years for part in self._shelf(year)))
        # One who is catching up comes back to the month that they are at.
        day = self._session.round.day
        is_catching_up = day and FIRST_DAY <= day < self._today and dailies.is_won(self._today)
        self._show_month(day if day and is_catching_up else self._today, is_chosen=True)

    # The month

    def _show_month(self, day: date, *, is_chosen: bool = False) -> None:
        """Unless `day` is chosen, the choice is the month's latest day that is still to be won."""
        dailies, days = self._dailies, days_of_month(day)
        first, won = days[0], dailies.won_in(day)
        by_id("month").textContent = locale.month(first)
        by_id("month-back").ariaDisabled = str(first <= FIRST_DAY).lower()
        by_id("month-on").ariaDisabled = str(_month_after(first, 1) > self._today).lower()
        trophy = self._trophy(first)
        set_attributes(
            trophy,
            {"role": "img", "aria-hidden": None, "aria-label": trophy_name(dailies.trophy(first))},
        )
        by_id("month-trophy").replaceChildren(trophy)
        by_id("month-progress").textContent = progress_words(dailies, first)
        by_id("month-meter").style.cssText = f"--won: {won}; --days: {len(days)}"
        cards = [self._card(each) for each in days]
        cards[0].style.gridColumnStart = (first.isoweekday() - self._first_weekday) % 7 + 1
        by_id("days").replaceChildren(*cards)
        if not is_chosen:
            past = (each for each in days if each <= self._today)
            day = max(past, key=lambda each: (not dailies.is_won(each), each))
        self._choose_day(day)

    def _card(self, day: date) -> Element:
        """A day lies face down until it is won, and then shows the hardest grade won as stars."""
        number, spoken, dailies = make("b", str(day.day)), [locale.long_day(day)], self._dailies
        if day > self._today:
            return make("button", number, aria_label=spoken[0], disabled="")
        won, grades = None, []
        if dailies.is_won(day):
            won = "on-time" if dailies.is_on_time(day) else "late"
            grades = self._daily.grades_won(day)
            spoken += [self._status(day), *(board_label("", grade) for grade in grades)]
        if is_in_full_week := dailies.is_in_full_week(day, self._first_weekday):
            spoken.append(_("Full week"))
        return make(
            "button",
            number,
            *map(_stars, grades[-1:]),
            data_action="day",
            data_value=day.isoformat(),
            data_won=won,
            data_full_week="" if is_in_full_week else None,
            aria_label=", ".join(spoken),
            aria_current="date" if day == self._today else None,
        )

    # The day

    def _status(self, day: date) -> str:
        if self._dailies.is_won(day):
            return _("Won on the day") if self._dailies.is_on_time(day) else _("Won later")
        if day == self._today:
            return _("A win at any grade keeps your streak.")
        return _("A late win still counts for the trophy.")

    def _choose_day(self, day: date) -> None:
        self._day = day
        for card in by_id("days").querySelectorAll("[data-value]"):
            card.ariaPressed = str(card.dataset.value == day.isoformat()).lower()
        today = pgettext("the date", "Today")
        by_id("day").textContent = today if day == self._today else locale.long_day(day)
        by_id("day-status").textContent = self._status(day)
        by_id("share-day").hidden = not self._daily.grades_won(day)
        suggested = self._daily.next_grade(day)
        by_id("day-boards").replaceChildren(*(self._board(g, g == suggested) for g in GRADES))

    def _board(self, grade: str, is_suggested: bool) -> Element:
        record = self._daily.result(self._day, grade)
        return make(
            "button",
            _stars(grade),
            make("span", board_label("", grade)),
            make("small", result_words(record)),
            class_="primary" if is_suggested else None,
            data_action="daily",
            data_value=grade,
            data_won="" if record and record.won else None,
        )

    # The trophies

    def _shelf(self, year: int) -> list[Element]:
        months = [date(year, month, 1) for month in range(1, 13)]
        places = [
            make(
                "button",
                self._trophy(first),
                make("span", locale.short_month(first)),
                make(
                    "span", f"{year}, {trophy_name(self._dailies.trophy(first))}", class_="unseen"
                ),
                data_action="shelved",
                data_value=first.isoformat(),
                disabled=None if FIRST_DAY <= first <= self._today else "",
            )
            for first in months
        ]
        title = _("Trophies of {year}").format(year=year)
        return [make("h3", title), make("div", *places, class_="shelf")]

    def _take_down(self, first: date) -> None:
        self._show_month(first)
        by_id("month").focus()
        by_id("calendar").querySelector(".content").scrollTop = 0

    def _trophy(self, month: date) -> Element:
        picture = by_id("trophy").content.firstElementChild.cloneNode(True)
        metal: Trophy = self._dailies.trophy(month)
        picture.dataset.metal, picture.dataset.shape = metal.name.lower(), month.month % _SHAPES
        picture.querySelector("text").textContent = _EMBLEMS[(month.month - 1) % len(_EMBLEMS)]
        return picture


def _stars(grade: str) -> Element:
    return make("i", class_="stars", data_grade=grade)


def _month_after(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, 1)
