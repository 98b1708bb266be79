"""Export and import, in the Settings dialog."""

from js import URL, Blob
from pyodide.ffi import JsException, to_js

from fan.engine.errors import NotationError
from fan.saves.backup import check_backup_size, export_backup
from fan.saves.merging import Effect, import_backup
from fan.saves.store import StorageError
from fan.session.session import Session
from fan.text.words import counted
from web.browser.actions import Actions
from web.browser.dom import by_id, listen, make, options, spawn


class Backup:
    def __init__(self, session: Session, actions: Actions) -> None:
        self._session = session
        self._chooser = by_id("backup-file")
        self._last_export = ""
        actions.add({"export": self._export, "import": lambda: self._chooser.click()})
        listen(self._chooser, "change", lambda _: spawn(self._import_chosen()))

    def _export(self) -> None:
        text = export_backup(self._session.store, self._session.players)
        URL.revokeObjectURL(self._last_export)
        self._last_export = URL.createObjectURL(
            Blob.new(to_js([text]), options(type="application/json"))
        )
        name = f"fan-solitaire-{self._session.clocks.today()}.json"
        make("a", href=self._last_export, download=name).click()
        self._report(f"Exported as {name}.")

    async def _import_chosen(self) -> None:
        if not self._chooser.files.length:
            return
        file = self._chooser.files.item(0)
        try:
            check_backup_size(file.size)
            text = await file.text()
            self._session.change_stored(lambda: self._import(text))
        except NotationError as error:
            self._report(f"That file was not imported. {error}", failed=True)
        except StorageError:
            self._report("That file was not imported. This browser cannot store it.", failed=True)
        except JsException:
            self._report("That file could not be read.", failed=True)
        self._chooser.value = ""  # so that the same file can be chosen again

    def _import(self, text: str) -> None:
        added = import_backup(self._session.store, self._session.players, text).effects
        players, results = added[Effect.NEW_PLAYER], added[Effect.NEW_RESULT]
        news = f"{counted(players, 'new player')} and {counted(results, 'new result')}"
        self._report(f"Imported, with {news}.")

    def _report(self, text: str, *, failed: bool = False) -> None:
        result = by_id("backup-result")
        result.textContent, result.className = text, "error" if failed else "quiet"
        result.scrollIntoView(options(block="nearest"))
