"""The form for house rules. Each of its fields is named after a rule."""

from contextlib import suppress

from fan.engine.errors import NotationError
from fan.engine.variant import Variant
from fan.formats.house_rules import HOUSE_RULES, choices_of, house_game
from fan.formats.notation import variant_named
from fan.language import _
from fan.modes.stack import ModeStack
from fan.text.rules import house_line
from web.browser.dom import by_id, listen, make
from web.browser.forms import on_submit


class HouseRulesDialog:
    def __init__(self, modes: ModeStack) -> None:
        self._session, form = modes.session, by_id("house-form")
        self._fields = {rule: form.elements.namedItem(rule) for rule in HOUSE_RULES}
        self._fields["redeals"].append(*(make("option", n) for n in HOUSE_RULES["redeals"]))
        listen(form, "change", lambda _event: self._describe())
        on_submit("house-form", "house-error", lambda: modes.dealer.switch_game(self._game))

    @property
    def _game(self) -> Variant:
        return house_game({rule: field.value for rule, field in self._fields.items()})

    def fill(self) -> None:
        """With the house rules last played by, so that going back to them takes one press."""
        game = house_game({})
        with suppress(NotationError):
            game = variant_named(self._session.settings.house_rules)
        for rule, value in choices_of(game).items():
            self._fields[rule].value = value
        self._describe()

    def _describe(self) -> None:
        by_id("house-name").textContent = _(self._game.title)
        by_id("house-line").textContent = " ".join(house_line(self._game))
