"""Reading a board as people save or type it. docs/command-line.md lists the accepted forms."""

from collections.abc import Container
from contextlib import suppress
from typing import NamedTuple

from fan.engine.deals import is_shaped_as_dealt
from fan.engine.errors import NotationError
from fan.engine.position import Position
from fan.engine.variant import Variant
from fan.formats.reader import checks
from fan.formats.reader.fans import read_fans
from fan.formats.reader.headings import infer_homes, read_homes, read_reserve
from fan.formats.reader.lines import Heading, Sheet, sheet_of_text
from fan.formats.reader.solvitaire import is_solvitaire, sheet_of_json
from fan.games import VARIANTS
from fan.language import _

MAX_BOARD_BYTES = 64 * 1024


class Reading(NamedTuple):
    """A board, and whatever its author should check because it may be a slip."""

    position: Position
    notes: tuple[str, ...]


def parse_board(variant: Variant, text: str | bytes) -> Position:
    """Reads a board: one fan a line, bottom card first. Raises NotationError."""
    return read_board(variant, text).position


def read_board(variant: Variant, text: str | bytes) -> Reading:
    """As `parse_board`, with notes on what was assumed. Show them to whoever typed the board."""
    return _read(variant, _sheet(text, _unused_headings(variant)))


def fresh_deal_of_another_game(variant: Variant, text: str | bytes) -> Position | None:
    """The board in the game that it is a new deal of, unless it is one of `variant` too."""
    try:
        sheet = _sheet(text)
    except NotationError:
        return None

    def unlikeness(game: Variant) -> tuple[bool, int]:
        # Several games share a layout, and only the headings tell their boards apart.
        differ = _unused_headings(game) ^ (set(Heading) - set(sheet.headings))
        return game != variant, len(differ - {Heading.DEAL})

    for game in sorted(VARIANTS.values(), key=unlikeness):
        with suppress(NotationError):
            position = _read(game, sheet).position
            # A redeal lays the cards out as a new deal would, so what has been spent decides.
            if game == variant and position.redeals < variant.redeals:
                return None
            if is_shaped_as_dealt(position):
                return None if game == variant else position
    return None


def _unused_headings(game: Variant) -> set[Heading]:
    counts = {
        Heading.CELLS: game.cells,
        Heading.DEAL: game.redeals,
        Heading.REDEALS: game.redeals,
        Heading.DRAWS: game.draws,
    }
    return {kind for kind, count in counts.items() if not count}


def _sheet(text: str | bytes, unused: Container[Heading] = ()) -> Sheet:
    size = len(text)
    if isinstance(text, str) and size <= MAX_BOARD_BYTES:
        size = len(text.encode(errors="replace"))
    if size > MAX_BOARD_BYTES:
        message = _("This is over {size} KB, too long to be a board.")
        raise NotationError(message.format(size=MAX_BOARD_BYTES // 1024))
    if isinstance(text, bytes):
        from fan.formats.decoding import decode  # not in the page

        text = decode(text)
    if "\0" in text:
        raise NotationError(_("This is not plain text. Save the board as a text or CSV file."))
    return sheet_of_json(text) if is_solvitaire(text) else sheet_of_text(text, unused)


def _read(variant: Variant, sheet: Sheet) -> Reading:
    rows = read_fans(variant, sheet)
    reserve = read_reserve(variant, sheet.headings)
    places = checks.place_cards(variant, sheet, rows, reserve)
    home_line = sheet.headings.get(Heading.FOUNDATIONS)
    if not home_line and not places:
        raise NotationError(_("No cards were found. Write one fan a line, such as: JD KS 4S"))
    homes = read_homes(variant, home_line) if home_line else infer_homes(places)
    fans = tuple(row.cards for row in rows) + ((),) * (variant.fan_count - len(rows))
    position = Position(variant, fans, homes, reserve)
    checks.check_every_card(position, sheet, places)
    notes = checks.doubt_long_fans(position, sheet, rows)
    if not home_line:
        notes += checks.doubt_inferred_homes(position)
    return Reading(position, notes)
