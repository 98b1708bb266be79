"""The daily board's streak and rewards, in words."""

from datetime import date

from fan.language import _, ngettext
from fan.session.dailies import Dailies


def streak_words(days: int) -> str:
    words = ngettext("Daily streak: {count} day.", "Daily streak: {count} days.", days)
    return words.format(count=days)


def reward_words(dailies: Dailies, day: date, first_weekday: int) -> str | None:
    """What the win of `day`'s board has completed."""
    if dailies.is_in_full_month(day):
        return _("A full month of daily boards!")
    return (
        _("A full week of daily boards!") if dailies.is_in_full_week(day, first_weekday) else None
    )
