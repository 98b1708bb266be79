"""The Settings dialog. Each control is named after its field of `Settings`."""

from fan.session.session import Session
from web.browser import language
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
        settings = self._session.settings
        shown = settings._replace(language=language.in_force(settings.language))
        for control in self._dialog.querySelectorAll("[name]"):
            setattr(control, _value_property(control), getattr(shown, control.name))

    def _changed(self, event: Event) -> None:
        if name := event.target.name:
            value = getattr(event.target, _value_property(event.target))
            self._session.change_settings(**{name: value})
            if name == "language":  # even the stored one, which a link may have outranked
                language.choose(value)
                self._fill()


def _value_property(control: Element) -> str:
    return "checked" if control.type == "checkbox" else "value"
