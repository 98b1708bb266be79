"""Tells the player what has befallen their saves, for as long as it is true."""

from fan.modes.scene import Message
from fan.saves.store import Notice, Store
from fan.text.notices import notice_words
from web.table.notes import Note


class Notices:
    def __init__(self, store: Store) -> None:
        self._store, self._note = store, Note("notice", lambda: self._show([]))
        store.on_notice = self._changed
        self._show(list(store.notices))

    def _changed(self, notice: Notice) -> None:
        self._show([other for other in self._store.notices if other in (notice, *self._unread)])

    def _show(self, notices: list[Notice]) -> None:
        self._unread = notices
        text = " ".join(map(notice_words, notices))
        self._note.show(Message(text, is_large=True) if notices else None)
