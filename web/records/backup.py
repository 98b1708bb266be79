"""Export and import, in the Settings dialog."""

from collections.abc import Awaitable, Sequence
from typing import Any

from js import URL, File, navigator
from pyodide.ffi import JsException, to_js

from fan.engine.errors import NotationError
from fan.language import _
from fan.saves.backup import check_backup_size, export_backup
from fan.saves.merging import import_backup
from fan.saves.store import StorageError
from fan.session.session import Session
from fan.text.records import import_words
from web.browser import apple
from web.browser.actions import Actions
from web.browser.dom import by_id, make, options, spawn


class Backup:
    def __init__(self, session: Session, actions: Actions) -> None:
        self._session = session
        self._last_export = ""
        self._settings_left: dict[str, Any] = {}
        actions.add({"backup-settings": self._take_settings})

    def export(self) -> None:
        text = export_backup(self._session.store, self._session.players)
        name = f"fan-solitaire-{self._session.clocks.today()}.json"
        file = File.new(to_js([text]), name, options(type="application/json"))
        # An app installed on an iPhone or iPad cannot download.
        if apple.is_installed() and not apple.is_mac():
            self._share(file)
            return
        URL.revokeObjectURL(self._last_export)
        self._last_export = URL.createObjectURL(file)
        make("a", href=self._last_export, download=name).click()
        self._confirm_export(name)

    def _share(self, file: Any) -> None:
        async def follow(sharing: Awaitable[None]) -> None:
            try:
                await sharing
            except JsException as error:
                if error.name == "AbortError":  # the player closed the sheet
                    self._report([_("Nothing was exported.")])
                else:
                    self._report(failure, "error")
            else:
                self._confirm_export(file.name)

        failure = [_("Nothing was exported."), _("This device would not share the file.")]
        if hasattr(navigator, "share"):
            self._report([])
            spawn(follow(navigator.share(options(files=[file]))))  # allowed only within the click
        else:
            self._report(failure, "error")

    def _confirm_export(self, name: str) -> None:
        told = [_("Exported as {name}.").format(name=name)]
        if self._session.store.newer_format:
            told.append(_("The file holds a newer version’s saves, which this one cannot import."))
        self._report(told)

    async def import_chosen(self) -> None:
        chooser = by_id("backup-file")
        if not chooser.files.length:
            return
        file = chooser.files.item(0)
        try:
            check_backup_size(file.size)
            text = await file.text()
            self._session.change_stored(lambda: self._import(text))
        except NotationError as error:
            self._refuse(str(error))
        except StorageError:
            self._refuse(_("This browser cannot store it."))
        except JsException:
            self._refuse(_("The file could not be read."))
        chooser.value = ""  # so that the same file can be chosen again

    def _import(self, text: str) -> None:
        players = self._session.players
        before = players.name
        effects, settings_left = import_backup(self._session.store, players, text)
        told = [_("Imported."), *import_words(effects)]
        if players.name != before:
            told.append(_("Signed in as {name}.").format(name=players.name))
        if settings_left:
            told.append(_("Your settings are unchanged."))
        self._report(told)
        self._settings_left = settings_left
        by_id("backup-settings").hidden = not settings_left

    def _take_settings(self) -> None:
        self._session.change_settings(**self._settings_left)
        by_id("backup-settings").hidden = True
        by_id("backup-import").focus()

    def _refuse(self, reason: str) -> None:
        self._report([_("That file was not imported."), reason], "error")

    def _report(self, sentences: Sequence[str], look: str = "quiet") -> None:
        result = by_id("backup-result")
        result.textContent, result.className = " ".join(sentences), look
        by_id("backup-settings").hidden = True
        result.scrollIntoView(options(block="center"))
