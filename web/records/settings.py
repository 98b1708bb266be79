"""The Settings dialog. Each control but the cards is named after its field of `Settings`."""

from fan.session.session import Session
from web.browser import language
from web.browser.dom import Element, Event, by_id, listen


class SettingsDialog:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._dialog = by_id("settings")
        listen(self._dialog, "change", self._changed)
        # A press on the faces that the screen chose changes nothing, but makes them the player's.
        listen(self._dialog.querySelector(".faces"), "click", self._changed)

    def fill(self) -> None:
        settings = self._session.settings
        faces = "large" if settings.large_print else settings.faces
        faces = faces or by_id("table").dataset.faces  # the screen's choice
        shown = settings._asdict() | {
            "language": language.in_force(settings.language),
            "cards": f"{faces} four" if settings.four_colours else faces,
        }
        for control in self._dialog.querySelectorAll("[name]"):
            if control.type == "radio":
                control.checked = control.value == shown[control.name]
            else:
                setattr(control, _value_property(control), shown[control.name])

    def _changed(self, event: Event) -> None:
        if name := event.target.getAttribute("name"):
            value = getattr(event.target, _value_property(event.target))
            self._session.change_settings(**(_cards(value) if name == "cards" else {name: value}))
            if name == "language":  # even the stored one, which a link may have outranked
                language.choose(value)
                self.fill()


def _cards(picture: str) -> dict[str, object]:
    """One picture, such as "bold four", stands for three fields."""
    faces, *four = picture.split()
    is_large = faces == "large"
    return {
        "faces": "bold" if is_large else faces,
        "large_print": is_large,
        "four_colours": bool(four),
    }


def _value_property(control: Element) -> str:
    return "checked" if control.type == "checkbox" else "value"
