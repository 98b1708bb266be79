"""The daily boards, their streak and their trophies, in words."""

from datetime import date

from fan.language import _, ngettext
from fan.saves.records import Record
from fan.session.dailies import Dailies, Trophy
from fan.text.scores import brief_score
from fan.text.words import duration


def streak_words(days: int) -> str:
    words = ngettext("Daily streak: {count} day.", "Daily streak: {count} days.", days)
    return words.format(count=days)


def today_label(grade: str) -> str:
    return {"easy": _("Easy daily"), "medium": _("Medium daily"), "hard": _("Hard daily")}[grade]


def ready_words(grade: str) -> str:
    return {
        "easy": _("Today’s Easy board is ready."),
        "medium": _("Today’s Medium board is ready."),
        "hard": _("Today’s Hard board is ready."),
    }[grade]


def opened_words(grade: str) -> str:
    return {
        "easy": _("This is today’s Easy board."),
        "medium": _("This is today’s Medium board."),
        "hard": _("This is today’s Hard board."),
    }[grade]


def result_words(record: Record | None) -> str:
    """Where one of a day's boards stands, in the few letters that fit under its grade."""
    if not record:
        return _("Play")
    if record.won:
        return _("Won in {time}").format(time=duration(record.seconds))
    if record.is_unfinished:
        return _("Resume")
    return brief_score(record) if record.home else _("Not won")


def trophy_name(trophy: Trophy) -> str:
    return (_("No trophy"), _("Bronze trophy"), _("Silver trophy"), _("Gold trophy"))[trophy]


def progress_words(dailies: Dailies, month: date) -> str:
    """How far the month's next trophy is."""
    trophy = dailies.trophy(month)
    if trophy is Trophy.GOLD:
        return _("Every day won!")
    count = Trophy(trophy + 1).days_needed(month) - dailies.won_in(month)
    words = (
        ngettext("Win {count} more day for bronze.", "Win {count} more days for bronze.", count),
        ngettext("Win {count} more day for silver.", "Win {count} more days for silver.", count),
        ngettext("Win {count} more day for gold.", "Win {count} more days for gold.", count),
    )
    return words[trophy].format(count=count)


def reward_words(dailies: Dailies, day: date, first_weekday: int) -> str | None:
    """What the first win of `day` has completed."""
    trophy = dailies.trophy(day)
    if trophy and dailies.won_in(day) == trophy.days_needed(day):
        return (
            _("You have earned the month’s bronze trophy!"),
            _("You have earned the month’s silver trophy!"),
            _("A full month: you have earned its gold trophy!"),
        )[trophy - 1]
    return (
        _("A full week of daily boards!") if dailies.is_in_full_week(day, first_weekday) else None
    )
