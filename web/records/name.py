"""The one question that the daily boards ask: a name to keep the streak under."""

from fan.modes.stack import ModeStack
from web.browser.actions import Actions
from web.browser.dom import by_id, make
from web.browser.forms import on_submit


class NameQuestion:
    def __init__(self, modes: ModeStack, actions: Actions) -> None:
        self._players, self._field = modes.session.players, by_id("name-field")
        on_submit("name-form", "name-error", lambda: modes.daily.give_name(self._field.value))
        actions.add({"known-name": modes.daily.give_name})

    def fill(self) -> None:
        """Those who have played on this device need not type."""
        buttons = [
            make("button", make("bdi", name), data_action="known-name", data_value=name)
            for name in self._players.names().values()
        ]
        by_id("known-names").replaceChildren(*buttons)
        self._field.value = by_id("name-error").textContent = ""
        (buttons[0] if buttons else self._field).focus()
