"""A player's choices. One that this version does not understand stays stored, and is not used."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

from fan.engine.deals import GRADES
from fan.engine.errors import NotationError
from fan.formats.notation import variant_named
from fan.games import FAN
from fan.saves.fields import typed

SHUFFLES = ("winnable", *GRADES, "any")
PACES = {"slow": 1.7, "normal": 1.0, "fast": 0.55, "instant": 0.0}  # of a card's usual time
_CHOICES = {
    "shuffle": SHUFFLES,
    "theme": ("system", "light", "dark", "indigo", "claret", "walnut"),
    "faces": ("", "classic", "bold"),
    "speed": tuple(PACES),
}
_LANGUAGE = re.compile(r"([a-z]{2,3}([-_][A-Za-z0-9]{2,8})*)?")


class Settings(NamedTuple):
    game: str = FAN.key
    house_rules: str = ""  # the key of the house game last played
    shuffle: str = "easy"  # the kind of deal that New deal repeats
    beginner: bool = True  # the shuffle is still ours, and moves on after the first few wins
    offered: tuple[str, ...] = ()  # the one-time offers already made
    autoplay: bool = True
    auto_complete: bool = True
    safe_home: bool = False
    tap_to_choose: bool = False
    practice: bool = False
    language: str = ""  # empty for the browser's
    theme: str = "system"  # the table
    faces: str = ""  # empty for those that suit the screen
    large_print: bool = False  # it has faces of its own
    four_colours: bool = False
    left_handed: bool = False
    hide_counts: bool = False
    speed: str = "normal"
    sounds: bool = False
    letter_keys: bool = True


# What a new player takes over from the one before.
LOOK = Settings._fields[Settings._fields.index("language") :]
# What the game notes by itself, unlike what is chosen in Settings.
AUTOMATIC = Settings._fields[: Settings._fields.index("autoplay")]


def decode_settings(value: object) -> dict[str, Any]:
    return typed(value, dict, "settings")


def settings_of(stored: dict[str, Any]) -> Settings:
    fields = {name: value for name, value in stored.items() if _is_understood(name, value)}
    fields["offered"] = tuple(fields.get("offered", ()))
    return Settings(**fields)


def _is_understood(name: str, value: object) -> bool:
    if name in _CHOICES:
        return value in _CHOICES[name]
    if name in ("game", "house_rules"):
        with suppress(NotationError):
            return isinstance(value, str) and bool(variant_named(value))
        return False
    if name == "language":
        return isinstance(value, str) and _LANGUAGE.fullmatch(value) is not None
    if name == "offered":
        return isinstance(value, list | tuple) and all(isinstance(offer, str) for offer in value)
    return name in Settings._fields and isinstance(value, bool)
