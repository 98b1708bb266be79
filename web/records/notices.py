"""Tells the player what has befallen their saves, for as long as it is true."""

from fan.saves.store import Notice, Store
from fan.text.notices import notice_words
from web.table.notes import Note


class Notices:
    def __init__(self, store: Store, note: Note) -> None:
        self._store, self._note = store, note
        self._shown = list(store.notices)
        store.on_notice = self._changed
        self._show()

    def _changed(self, notice: Notice) -> None:
        unread = self._shown if self._note.is_open else []
        self._shown = [other for other in self._store.notices if other in (notice, *unread)]
        self._show()

    def _show(self) -> None:
        if self._shown:
            self._note.say(" ".join(map(notice_words, self._shown)))
        else:
            self._note.close()
