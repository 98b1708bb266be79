"""What a player has learnt: one JSON object, which travels with them."""

from typing import Any

from fan.saves.fields import typed

Progress = dict[str, Any]


def decode_progress(value: object) -> Progress:
    """Raises NotationError."""
    return typed(value, dict, "progress")


def merge_progress(ours: Progress, theirs: Progress) -> Progress:
    """Joins two tabs' or two devices'. Merging the same again must change nothing."""
    return theirs | ours
