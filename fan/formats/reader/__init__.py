"""Reading a board as people save or type it. docs/command-line.md lists the accepted forms."""

from collections.abc import Container
from contextlib import suppress
from typing import NamedTuple

from fan.engine.cards import DECK, SUITS
from fan.engine.deals import is_shaped_as_dealt
from fan.engine.errors import NotationError
from fan.engine.position import Position
from fan.engine.variant import Variant
from fan.formats.faults import impossible_builds, infer_homes
from fan.formats.reader import checks
from fan.formats.reader.checks import Layout
from fan.formats.reader.fans import read_fans
from fan.formats.reader.headings import read_reserve, require_counts
from fan.formats.reader.homes import read_homes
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
    layout, notes = _read(variant, _sheet(_plain_text(text), _unused_headings(variant)))
    if layout.position.cards_home < len(DECK):
        require_counts(layout.position, layout.sheet.headings)
    return Reading(layout.position, notes)


def likelier_game(variant: Variant, text: str | bytes) -> Variant | None:
    """Another game, if the board fits that one without a flaw, and better than `variant`."""
    try:
        text = _plain_text(text)
        sheet = _sheet(text)
    except NotationError:
        return None
    fitting: dict[Variant, Position] = {}
    for game in (variant, *(game for game in VARIANTS.values() if game != variant)):
        with suppress(NotationError):
            own = _sheet(text, _unused_headings(game)) if game == variant else sheet
            layout = _read(game, own)[0]
            if _fits(layout, has_deal=bool(variant.redeals)):
                fitting[game] = layout.position

    def unlikeness(game: Variant) -> tuple[bool, bool, int]:
        # Several games share a layout, and only the headings tell their boards apart.
        differ = _unused_headings(game) ^ (set(Heading) - set(sheet.headings))
        return not is_shaped_as_dealt(fitting[game]), game != variant, len(differ - {Heading.DEAL})

    best = min(fitting, key=unlikeness, default=variant)
    return None if best == variant else best


def _fits(layout: Layout, has_deal: bool) -> bool:
    """Whether nothing in a board that can be read speaks against its game."""
    game = layout.position.variant
    # Other programs write an empty Freecells line for any game, and "Deal: 617" may be a title.
    foreign = _unused_headings(game) - {Heading.CELLS} - (set() if has_deal else {Heading.DEAL})
    # Programs that begin each fan with a colon write the empty ones too.
    marks_spaces = any(line.starts_with_colon for line in layout.sheet.fans)
    return (
        foreign.isdisjoint(layout.sheet.headings)
        and not (marks_spaces and len(layout.rows) < game.fan_count)
        and not any(impossible_builds(layout.position))
    )


def _unused_headings(game: Variant) -> set[Heading]:
    counts = {
        Heading.CELLS: game.cells,
        Heading.DEAL: game.redeals,
        Heading.REDEALS: game.redeals,
        Heading.DRAWS: game.draws,
    }
    return {kind for kind, count in counts.items() if not count}


def _plain_text(text: str | bytes) -> str:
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
    return text


def _sheet(text: str, unused: Container[Heading] = ()) -> Sheet:
    return (sheet_of_json if is_solvitaire(text) else sheet_of_text)(text, unused)


def _read(variant: Variant, sheet: Sheet) -> tuple[Layout, tuple[str, ...]]:
    rows = read_fans(variant, sheet)
    reserve = read_reserve(variant, sheet.headings)
    mentions = checks.find_mentions(sheet, rows)
    checks.check_spelling(mentions)
    homes = read_homes(sheet)
    if homes is not None:  # a suit left out is as it was dealt
        ranks = tuple(homes[s].rank if s in homes else variant.starting_rank for s in SUITS)
    elif mentions:
        ranks = infer_homes({mention.card for mention in mentions})
    else:
        raise checks.no_cards(sheet)
    fans = tuple(row.cards for row in rows) + ((),) * (variant.fan_count - len(rows))
    layout = Layout(Position(variant, fans, ranks, reserve), sheet, rows, homes, mentions)
    checks.check_board(layout)
    notes = checks.doubt_long_fans(layout)
    if homes is None:
        notes += checks.doubt_inferred_homes(layout.position)
    return layout, notes
