"""What a player must be told about their saves."""

from fan.language import N_, _
from fan.saves.store import Notice

_NOTICES = {
    Notice.UNSAVED: N_(
        "This browser’s storage is full or blocked. You can play on, but nothing is saved."
    ),
    Notice.NEWER: N_(
        "Your saved games are from a newer version and have been left untouched. "
        "You can play on, but nothing is saved until this page updates."
    ),
    Notice.DAMAGED: N_("Some saved data was damaged and has been set aside. The rest is safe."),
    Notice.RECOVERED: N_("Saved games without a player were found. They are now under Players."),
    Notice.DROPPED: N_("You have many unfinished games, so the oldest has been dropped."),
}


def notice_words(notice: Notice) -> str:
    return _(_NOTICES[notice])
