"""Dates and numbers as the player's language and region write them."""

from datetime import date
from typing import Any

from js import Date, Intl, document, navigator

from web.browser.dom import options

_A_MONDAY = date(2024, 1, 1)


def _locale() -> str:
    """The page's language, in the browser's own region if it has one for that language."""
    language = str(document.documentElement.lang)
    return next((tag for tag in navigator.languages if tag.split("-")[0] == language), language)


def today() -> date:
    """The date on the player's own calendar, asked anew each time as they may have travelled."""
    return _day_of(Date.new())


def day_at(milliseconds: int) -> date:
    return _day_of(Date.new(milliseconds))


def _day_of(moment: Any) -> date:
    return date(moment.getFullYear(), moment.getMonth() + 1, moment.getDate())


def number(value: int) -> str:
    return str(value) if value < 1000 else str(Intl.NumberFormat.new(_locale()).format(value))


def percent(share: float) -> str:
    return str(Intl.NumberFormat.new(_locale(), options(style="percent")).format(share))


def _written(day: date, /, **parts: str) -> str:
    moment = Date.new(day.year, day.month - 1, day.day)
    return str(moment.toLocaleDateString(_locale(), options(**parts)))


def long_day(day: date) -> str:
    return _written(day, day="numeric", month="long", year="numeric")


def short_day(day: date) -> str:
    return _written(day, day="numeric", month="short")


def month(day: date) -> str:
    return _written(day, month="long", year="numeric")


def short_month(day: date) -> str:
    return _written(day, month="short")


def weekday(iso_weekday: int) -> str:
    return _written(_A_MONDAY.replace(day=iso_weekday), weekday="short")


def first_weekday() -> int:
    """1 for Monday to 7 for Sunday. Monday where the browser does not say."""
    locale = Intl.Locale.new(_locale())
    week = (
        locale.getWeekInfo()
        if hasattr(locale, "getWeekInfo")
        else getattr(locale, "weekInfo", None)
    )
    return int(week.firstDay) if week else 1
