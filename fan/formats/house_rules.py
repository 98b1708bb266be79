"""La Belle Lucie under house rules, written as `la-belle-lucie,spaces=kings,redeals=3`.

Each set of rules has one key. It is a declared game's, if the rules are that game's. Otherwise it
lists the rules that differ from La Belle Lucie's, in the order of `HOUSE_RULES`.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from fan.engine.errors import NotationError, quoted
from fan.engine.variant import Space, Variant
from fan.games import LA_BELLE_LUCIE, VARIANTS
from fan.language import N_, _

_TITLE = N_("La Belle Lucie with house rules")

# Each rule's values as they are written, and the fields of a `Variant` that each value sets.
HOUSE_RULES: dict[str, dict[str, dict[str, Any]]] = {
    "spaces": {"none": {"space": Space.NOTHING}, "kings": {"space": Space.KING}},
    "redeals": {str(count): {"redeals": count} for count in range(6)},
    "draws": {str(count): {"draws": count} for count in range(2)},
    "kings": {"dealt": {"kings_dealt_beneath": False}, "beneath": {"kings_dealt_beneath": True}},
    "aces": {
        "dealt": {"aces_start_home": False, "fan_count": 18},
        "home": {"aces_start_home": True, "fan_count": 16},
    },
}


def house_game(choices: Mapping[str, str]) -> Variant:
    """La Belle Lucie with these values for its rules. Those left out stay as they are."""
    game = LA_BELLE_LUCIE
    for rule, value in choices.items():
        game = game._replace(**_fields(rule, value))
    for declared in VARIANTS.values():
        if declared == game._replace(key=declared.key, title=declared.title):
            return declared
    usual = choices_of(LA_BELLE_LUCIE)
    changes = [
        f"{rule}={value}" for rule, value in choices_of(game).items() if value != usual[rule]
    ]
    return game._replace(key=",".join([game.key, *changes]), title=_TITLE)


def choices_of(variant: Variant) -> dict[str, str]:
    """The value of each rule in a game. Empty if no house rules lead to that game."""
    choices, game = {}, LA_BELLE_LUCIE._replace(key=variant.key, title=variant.title)
    for rule, values in HOUSE_RULES.items():
        for value, fields in values.items():
            if variant._replace(**fields) == variant:
                choices[rule], game = value, game._replace(**fields)
    return choices if game == variant else {}


def is_house_game(variant: Variant) -> bool:
    """Whether no declared game has these rules. Such a game has no daily board."""
    return variant.key not in VARIANTS


def with_house_rules(variant: Variant, written: Sequence[str]) -> Variant:
    """A game changed by rules such as `redeals=3`."""
    if not (choices := choices_of(variant)):
        message = _("{game} has no house rules, so it cannot take {text}.")
        raise NotationError(message.format(game=_(variant.title), text=quoted(written[0])))
    changes: dict[str, str] = {}
    for text in written:
        rule, _equals, value = map(str.strip, text.partition("="))
        if rule in changes:
            message = _("The house rule {text} is given twice.")
            raise NotationError(message.format(text=quoted(rule)))
        _fields(rule, value)
        changes[rule] = value
    return house_game(choices | changes)


def _fields(rule: str, value: str) -> dict[str, Any]:
    if rule not in HOUSE_RULES:
        message = _("{text} is not a house rule. Choose from these: {rules}.")
        raise NotationError(message.format(text=quoted(rule), rules=", ".join(HOUSE_RULES)))
    if value not in (values := HOUSE_RULES[rule]):
        message = _("The house rule {rule} cannot be {text}. Choose one of these: {values}.")
        raise NotationError(
            message.format(rule=quoted(rule), text=quoted(value), values=", ".join(values))
        )
    return values[value]
