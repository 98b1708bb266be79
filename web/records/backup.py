"""The Backup section of Settings: a file to download or to send, and one to import."""

import asyncio
import json
from collections import Counter
from collections.abc import Callable, Coroutine, Sequence
from functools import partial
from typing import Any

from js import URL, Array, Blob, File, navigator, window
from pyodide.ffi import JsException, to_js

from fan.engine.errors import NotationError
from fan.language import _
from fan.modes.scene import Button, Message
from fan.modes.stack import ModeStack
from fan.saves.backup import check_backup_size, export_backup, read_backup
from fan.saves.fields import not_json
from fan.saves.merging import Import
from fan.saves.parts import Effect
from fan.saves.safekeeping import Safekeeping
from fan.saves.store import StorageError
from fan.text.records import import_words
from web.browser import apple, language, locale
from web.browser.dom import by_id, make, options, spawn
from web.browser.storage import WebStorage
from web.table.notes import Row

_STORAGE = WebStorage("sessionStorage")
_REPORT_KEY = "imported"  # holds a report while the page reloads in another language


class BackupSection:
    def __init__(self, modes: ModeStack) -> None:
        self._modes, self._session = modes, modes.session
        self._safekeeping = Safekeeping(modes.session.store, modes.session.players)
        self._answers = Row(by_id("backup-answers"))
        self._last_export = ""
        self._is_busy = False

    def open(self) -> None:
        # An app installed on an iPhone or iPad cannot download, so there Export itself shares.
        by_id("backup-send").hidden = not hasattr(navigator, "canShare") or _must_share()
        self._show_last_backup()
        if not self._is_busy:
            self._report([])
        if report := _STORAGE.get(_REPORT_KEY):
            _STORAGE.put(_REPORT_KEY, None)
            self._report_import(*json.loads(report))

    def _show_last_backup(self) -> None:
        day = self._safekeeping.last_backup
        words = _("Last backup: {date}.") if day else _("No backup has been made here yet.")
        by_id("backup-last").textContent = words.format(date=day and locale.long_day(day))

    def _start(self, job: Callable[[], Coroutine[Any, Any, object]]) -> None:
        async def run() -> None:
            try:
                await job()
            finally:
                self._is_busy, by_id("backup-progress").hidden = False, True

        if not self._is_busy:
            self._is_busy = True
            spawn(run())

    async def _show_progress(self, share: float) -> None:
        bar = by_id("backup-progress")
        bar.hidden, bar.value = False, share
        await asyncio.sleep(0)

    # Exporting

    def export(self) -> None:
        self._start(partial(self._export, is_shared=_must_share()))

    def send(self) -> None:
        self._start(partial(self._export, is_shared=True))

    async def _export(self, *, is_shared: bool) -> None:
        session, pieces = self._session, Array.new()
        self._report([])
        async for text, share in export_backup(session.store, session.players):
            pieces.push(Blob.new(to_js([text])))
            await self._show_progress(share)
        # Android shares a text, but not JSON.
        suffix, kind = ("json", "application/json")
        if is_shared and apple.is_installed() is None:
            suffix, kind = ("txt", "text/plain")
        name = f"fan-solitaire-{session.clocks.today()}.{suffix}"
        file = File.new(pieces, name, options(type=kind))
        if is_shared:
            await self._share(file)
        else:
            URL.revokeObjectURL(self._last_export)
            self._last_export = URL.createObjectURL(file)
            make("a", href=self._last_export, download=name).click()
            self._confirm_export(name)

    async def _share(self, file: Any, *, is_second_try: bool = False) -> None:
        try:
            await navigator.share(options(files=[file]))
        except (JsException, AttributeError) as error:
            reason = getattr(error, "name", "")
            if reason == "AbortError":  # the player closed the sheet
                self._report([_("Nothing was exported.")])
            elif reason == "NotAllowedError" and not is_second_try:  # the press is too long ago
                again = Button(_("Share"), lambda: spawn(self._share(file, is_second_try=True)))
                self._report([_("The backup is ready.")], again)
            else:
                told = [_("Nothing was exported."), _("This device would not share the file.")]
                self._report(told, look="error")
        else:
            self._confirm_export(file.name, _("On the other device, press Import and choose it."))

    def _confirm_export(self, name: str, *more: str) -> None:
        told = [_("Exported as {name}.").format(name=name), *more]
        if self._session.store.has_missed_some:
            told.append(_("It lacks whatever the browser would not let this page read."))
        else:
            self._safekeeping.note_backup(self._session.clocks.today())
            self._show_last_backup()
        self._report(told)

    # Importing

    def import_chosen(self) -> None:
        chooser = by_id("backup-file")
        if chooser.files.length:
            self._start(partial(self._read, chooser.files.item(0)))
            chooser.value = ""  # so that the same file can be chosen again

    async def _read(self, file: Any) -> None:
        session = self._session
        try:
            check_backup_size(file.size)
            self._report([_("Importing…")])
            await self._show_progress(0)
            read = await window.readBackup(file)
            backup = read_backup(read.head, [partial(read.part, n) for n in range(read.count)])
        except NotationError as error:
            self._refuse(str(error))
        except JsException as error:
            is_damaged = error.name in ("SyntaxError", "RangeError")
            self._refuse(str(not_json()) if is_damaged else _("The file could not be read."))
        else:
            job = Import(session.store, session.players, backup)
            if job.guest_may_be_the_player:
                self._ask_about_the_guest(job)
            else:
                await self._import(job, guest_is_the_player=False)

    def _ask_about_the_guest(self, job: Import) -> None:
        def answer(label: str, is_the_player: bool, style: str = "") -> Button:
            run = partial(self._import, job, guest_is_the_player=is_the_player)
            return Button(label, partial(self._start, run), style)

        self._report(
            [_("The file has games that were played as a guest. Whose are they?")],
            answer(
                _("Add them to {name}").format(name=self._session.players.name), True, "primary"
            ),
            answer(_("Keep them for the guest"), False),
        )
        self._answers.nodes[0].focus()

    async def _import(self, job: Import, *, guest_is_the_player: bool) -> None:
        session = self._session
        self._report([_("Importing…")])
        try:
            await job.run(self._show_progress, guest_is_the_player=guest_is_the_player)
        except NotationError as error:
            self._refuse(str(error))
        except JsException:  # too deeply nested to be written out again
            self._refuse(str(not_json()))
        except StorageError:
            words = _("This browser cannot store all of it. Make room, and import it again.")
            self._report([words], look="error")
        else:
            before = session.players.current
            effects, settings_left = session.change_stored(job.finish)
            counts = {effect.name: count for effect, count in effects.items()}
            report = counts, session.players.current != before, settings_left
            self._report_import(*report)
            if language.is_changing():
                _STORAGE.put(_REPORT_KEY, json.dumps(report))

    def _report_import(
        self, counts: dict[str, int], has_signed_in: bool, settings_left: dict[str, Any]
    ) -> None:
        told = [_("Imported."), *import_words(Counter({Effect[e]: n for e, n in counts.items()}))]
        if has_signed_in:
            told.append(_("Signed in as {name}.").format(name=self._session.players.name))
        if settings_left:
            take = Button(_("Use the file’s settings"), partial(self._take, settings_left))
            self._report([*told, _("Your settings are unchanged.")], take)
        else:
            self._report(told)

    def _take(self, settings: dict[str, Any]) -> None:
        self._session.change_settings(**settings)
        self._show_answers(())

    def _refuse(self, reason: str) -> None:
        self._report([_("That file was not imported."), reason], look="error")

    def _show_answers(self, answers: Sequence[Button]) -> None:
        if self._answers.element.matches(":focus-within"):
            by_id("backup-import").focus()
        self._answers.show(answers)

    def _report(self, sentences: Sequence[str], *answers: Button, look: str = "quiet") -> None:
        text, result = " ".join(sentences), by_id("backup-result")
        result.textContent, result.className = text, look
        self._show_answers(answers)
        if text and by_id("settings").open:
            result.scrollIntoView(options(block="center"))
        elif text:
            self._modes.show(Message(text, answers))


def _must_share() -> bool:
    return bool(apple.is_installed()) and not apple.is_mac()
