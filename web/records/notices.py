"""Tells the player what has befallen their saves, for as long as it is true."""

from fan.language import _
from fan.modes.scene import Act, Button, Message
from fan.saves.store import Store
from fan.text.notices import notice_words
from web.table.notes import Note


class Notices:
    def __init__(self, store: Store, export: Act) -> None:
        self._store, self._export, self._note = store, export, Note("notice")
        store.on_notice = self._show
        self._show()

    def _show(self) -> None:
        """A failure to save cannot be dismissed."""
        if self._store.is_failing:
            button = Button(_("Export"), self._export)
        else:
            button = Button(_("Dismiss"), self._dismiss, icon="x")
        text = " ".join(map(notice_words, self._store.notices))
        self._note.show(Message(text, (button,), is_large=True) if text else None)

    def _dismiss(self) -> None:
        for notice in list(self._store.notices):
            self._store.withdraw(notice)
