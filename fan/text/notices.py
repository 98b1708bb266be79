"""What a player must be told about their saves."""

from fan.language import N_, _
from fan.saves.store import Notice

_NOTICES = {
    Notice.UNSAVED: N_(
        "Your games are not being saved: this browser’s storage is full or blocked. "
        "Free some space, or export them to keep them."
    ),
    Notice.NEWER: N_(
        "Your saved games are from a newer version and have been left untouched. "
        "You can play on, but nothing is saved until this page updates."
    ),
    Notice.DAMAGED: N_("Some saved data was damaged and has been set aside. The rest is safe."),
    Notice.RECOVERED: N_("Saved games without a player were found. They are now under Players."),
}


def notice_words(notice: Notice) -> str:
    return _(_NOTICES[notice])
