"""The Settings dialog. Each control is named after its field of `Settings`."""

from fan.session.session import Session
from web.browser.actions import Actions
from web.browser.dom import Element, Event, by_id, listen


class SettingsDialog:
    def __init__(self, session: Session, actions: Actions) -> None:
        self._session = session
        self._dialog = by_id("settings")
        actions.add({"settings": self._open})
        listen(self._dialog, "change", self._changed)

    def update(self) -> None:
        if self._dialog.open:
            self._fill()

    def _open(self) -> None:
        self._fill()
        by_id("backup-result").textContent = ""
        by_id("backup-settings").hidden = True
        self._dialog.showModal()

    def _fill(self) -> None:
        for control in self._dialog.querySelectorAll("[name]"):
            setattr(
                control, _value_property(control), getattr(self._session.settings, control.name)
            )

    def _changed(self, event: Event) -> None:
        if name := event.target.name:
            value = getattr(event.target, _value_property(event.target))
            self._session.change_settings(**{name: value})


def _value_property(control: Element) -> str:
    return "checked" if control.type == "checkbox" else "value"
