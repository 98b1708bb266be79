"""The Settings dialog. Each control is named after its field of `Settings`."""

from fan.session.session import Session
from web.browser import language
from web.browser.dom import Element, Event, by_id, listen


class SettingsDialog:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._dialog = by_id("settings")
        listen(self._dialog, "change", self._changed)

    def open(self) -> None:
        self.fill()
        by_id("backup-result").textContent = ""
        by_id("backup-settings").hidden = True

    def fill(self) -> None:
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
                self.fill()


def _value_property(control: Element) -> str:
    return "checked" if control.type == "checkbox" else "value"
