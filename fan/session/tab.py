"""What one tab remembers for itself, so that a reload shows its own player and board."""

from datetime import date
from typing import NamedTuple

from fan.engine.errors import NotationError
from fan.engine.variant import Variant
from fan.formats.codec import check_code
from fan.formats.notation import variant_named
from fan.saves.fields import one_of, optional_day, row
from fan.saves.players import decode_id
from fan.saves.rounds import KINDS


class Tab(NamedTuple):
    player: str
    variant: Variant
    code: str
    kind: str  # this and the next deal the board again, if another tab has let it go unplayed
    day: date | None

    def __str__(self) -> str:
        return f"{self.player} {self.variant.key} {self.code} {self.kind} {self.day or ''}"


def parse_tab(text: str | None) -> Tab | None:
    """None for a tab that is new, or whose memory is damaged."""
    try:
        player, game, code, kind, day = row((text or "").split(" "), len(Tab._fields), "tab")
        variant = variant_named(game)
        code, kind = check_code(variant, code), one_of(kind, KINDS, "kind")
        return Tab(decode_id(player), variant, code, kind, optional_day(day or None))
    except NotationError:
        return None
