"""The choices that hold for everyone on a device."""

from typing import Any, NamedTuple

from fan.games import FAN, VARIANTS
from fan.saves.fields import one_of, typed

SETTINGS_KEY = "settings"
SHUFFLES = ("winnable", "easy", "medium", "hard", "any")
UNPROVED_KINDS = ("any", "chosen")
_CHOICES = {"game": tuple(VARIANTS), "shuffle": SHUFFLES, "theme": ("system", "light", "dark")}


class Settings(NamedTuple):
    game: str = FAN.key
    shuffle: str = "winnable"  # the kind of deal that New deal repeats
    autoplay: bool = True
    auto_complete: bool = True
    safe_home: bool = False
    tap_to_choose: bool = False
    show_verdict: bool = False
    theme: str = "system"
    four_colours: bool = False
    left_handed: bool = False
    hide_counts: bool = False
    sounds: bool = False
    letter_keys: bool = True


def decode_settings(value: object) -> Settings:
    stored = typed(value, dict, "The list of settings")
    fields: dict[str, Any] = {}
    for name in stored.keys() & Settings._fields:
        what = f"The setting {name}"
        if name in _CHOICES:
            fields[name] = one_of(stored[name], _CHOICES[name], what)
        else:
            fields[name] = typed(stored[name], bool, what)
    return Settings(**fields)
