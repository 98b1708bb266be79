"""Reading a board as people save or type it. docs/command-line.md lists the accepted forms."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from fan.engine.cards import ACE, CARDS, DECK, HOME_RANKS, KING, SUIT_NAMES, SUITS, Card
from fan.engine.errors import NotationError, quoted
from fan.engine.position import Fan, Position
from fan.engine.variant import Variant
from fan.formats.notation import plain_suits

MAX_BOARD_BYTES = 64 * 1024
_DEALT_LENGTH = 3
_MOST_CARDS_NAMED = 6

# Patterns stay strings: `re` compiles each on first use, and a tidy board needs few of them.
_RANK = "(?:10|[2-9ATJQK])"
_WORD = r"""[^\s,;:.|/*•"'“”‘’()\[\]]+"""
_HEADING = "(?i)(foundations?|founds?|home)|(free-?cells|fc)"
_LABEL = r"(?i)(?:fan|pile)? ?#?([0-9]{1,2})(?: |$)"
_EMPTY_MARKS = {"-", "--", "empty"}
_RANK_SPELLINGS = {letter: rank for rank, letter in enumerate(HOME_RANKS)} | {
    str(rank): rank for rank in range(KING + 1)
}
# Dashes that word processors put in, then characters that no editor shows.
_TIDY = str.maketrans("‐‑–—−", "-----", "\ufeff\u200b\u200e\u200f\u2060\x1a")


class Reading(NamedTuple):
    """A board, and whatever its author should check because it may be a slip."""

    position: Position
    notes: tuple[str, ...]


class _Line(NamedTuple):
    number: int
    words: list[str]
    has_colon: bool
    starts_with_colon: bool

    def error(self, message: str) -> NotationError:
        return NotationError(f"Line {self.number}: {message}")


class _Row(NamedTuple):
    line: _Line
    cards: Fan


def parse_board(variant: Variant, text: str | bytes) -> Position:
    """Reads a board: one fan a line, bottom card first. Raises NotationError."""
    return read_board(variant, text).position


def read_board(variant: Variant, text: str | bytes) -> Reading:
    """As `parse_board`, with notes on what was assumed. Show them to whoever typed the board."""
    titles, home_line, fan_lines = _sort_lines(_split_lines(_decode(text)))
    rows = _read_fans(variant, fan_lines)
    if home_line is None and not any(row.cards for row in rows):
        raise NotationError("No cards were found. Write one fan a line, such as: JD KS 4S")
    places = _place_cards(variant, rows)
    homes = _read_homes(variant, home_line) if home_line else _infer_homes(places)
    fans = tuple(row.cards for row in rows) + ((),) * (variant.fan_count - len(rows))
    position = Position(variant, fans, homes)
    _check_every_card(position, places, home_line, titles)
    notes = _doubt_long_fans(position, rows)
    if home_line is None:
        notes += _doubt_inferred_homes(position)
    return Reading(position, notes)


# From bytes to lines of words


def _decode(text: str | bytes) -> str:
    size = len(text)
    if isinstance(text, str) and size <= MAX_BOARD_BYTES:
        size = len(text.encode(errors="replace"))
    if size > MAX_BOARD_BYTES:
        raise NotationError(f"This is over {MAX_BOARD_BYTES // 1024} KB, too long to be a board.")
    if isinstance(text, bytes):
        data = text
        try:
            text = data.decode(_encoding(data))
        except UnicodeDecodeError:
            # An older code page. Beyond ASCII it can hold only a title's letters and odd spaces.
            text = data.decode("latin-1").replace("\x85", " ")
    if "\0" in text:
        raise NotationError("This is not plain text. Save the board as a text or CSV file.")
    return text


def _encoding(data: bytes) -> str:
    if data.startswith((b"\xff\xfe\0\0", b"\0\0\xfe\xff")):
        return "utf-32"
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return "utf-16"
    # Without a byte-order mark, UTF-16 shows by the zero half of each Latin letter.
    if data.count(0) > len(data) // 4:
        return "utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"
    return "utf-8"


def _split_lines(text: str) -> list[_Line]:
    """The lines that say something, each with the number that an editor shows for it."""
    text = plain_suits(text).translate(_TIDY).replace("\r\n", "\n")
    lines = []
    for number, line in enumerate(re.split("[\n\r\x85\u2028\u2029]", text), 1):
        words = re.findall(_WORD, line)
        is_comment = words and words[0].startswith(("#", "```")) and not words[0][1:].isdigit()
        if (words or ":" in line) and not is_comment:
            lines.append(_Line(number, words, ":" in line, line.lstrip().startswith(":")))
    return lines


def _sort_lines(lines: list[_Line]) -> tuple[list[_Line], _Line | None, list[_Line]]:
    """The title's lines, the Foundations line without its heading, and the fans' lines."""
    titles: list[_Line] = []
    fans: list[_Line] = []
    home_line = None
    for line in lines:
        heading = re.fullmatch(_HEADING, line.words[0]) if line.words else None
        rest = line._replace(words=line.words[1:])
        if heading and heading[2]:
            if set(rest.words) - _EMPTY_MARKS:
                raise line.error("this game has no free cells.")
        elif heading and (fans or line.has_colon or not _is_prose(rest)):
            if home_line:
                raise line.error(f"the foundations were already given on line {home_line.number}.")
            home_line = rest
        elif fans or _looks_like_fan(line):
            fans.append(line)
        else:
            titles.append(line)
    return titles, home_line, fans


def _is_prose(line: _Line) -> bool:
    return any(len(word) > len("H-10") for word in line.words)


def _looks_like_fan(line: _Line) -> bool:
    """Tells the first fan from a title. A fan with a slip in it must still count as a fan."""
    if line.starts_with_colon:
        return True
    words = _join_suits(_without_label(line)[1].words)
    if _is_empty_fan(words):
        return line.has_colon or bool(words)
    cards = [word for word in words if _cards_in(word)]
    if len(cards) < len(words):
        cards = [word for word in cards if word not in ("as", "As", "ad", "Ad", "ah", "Ah")]
    return 2 * len(cards) >= len(words)


# Fans


def _without_label(line: _Line) -> tuple[int | None, _Line]:
    """Splits off the fan's number in `7. JD KS` or `Fan 7: JD KS`."""
    text = " ".join(_join_suits(line.words))
    label = re.match(_LABEL, text)
    if not label:
        return None, line
    return int(label[1]), line._replace(words=text[label.end() :].split())


def _is_empty_fan(words: list[str]) -> bool:
    return all(word.lower() in _EMPTY_MARKS for word in words)


def _join_suits(words: list[str]) -> list[str]:
    """Closes the gap in `10 ♥`."""
    joined: list[str] = []
    for word in words:
        if joined and word.upper() in SUIT_NAMES and joined[-1].upper() in _RANK_SPELLINGS:
            joined[-1] += word
        else:
            joined.append(word)
    return joined


def _cards_in(word: str) -> list[Card]:
    """The cards of `7H`, `H7`, `7H8S10D` or `7H-8S`; none if the word is anything else."""
    if word in CARDS:
        return [CARDS[word]]
    if not word.isascii():
        return []
    word = word.upper().replace("10", "T").replace("-", "")
    pairs = [word[at : at + 2] for at in range(0, len(word), 2)]
    for names in (pairs, [pair[::-1] for pair in pairs]):
        if all(name in CARDS for name in names):
            return [CARDS[name] for name in names]
    return []


def _read_cards(line: _Line) -> Fan:
    if _is_empty_fan(line.words):
        return ()
    cards = []
    has_bullet = line.words[0] == "-"
    for word in _join_suits(line.words[has_bullet:]):
        if not (found := _cards_in(word)):
            raise line.error(f"{quoted(word)} is not a card. Write cards like 7H, 10♠ or QD.")
        cards += found
    return tuple(cards)


def _read_fans(variant: Variant, lines: list[_Line]) -> list[_Row]:
    labelled = [_without_label(line) for line in lines]
    labels = [label for label, line in labelled if label is not None or line.words]
    # A number on only a few lines is no label, but a card that has lost its suit.
    if 2 * labels.count(None) >= len(labels):
        labelled = [(None, line) for line in lines]
    first_label = 0 if labelled and labelled[0][0] == 0 else 1
    rows: list[_Row] = []
    for label, line in labelled:
        index = len(rows) if label is None else label - first_label
        cards = _read_cards(line)
        if index < len(rows):
            raise line.error(f"fan {label} is given twice or out of order.")
        if index >= variant.fan_count:
            which = f"the fan with {cards[0]}" if cards else "this empty fan"
            raise line.error(
                f"too many fans. {variant.title} has {variant.fan_count}, "
                f"and {which} would be number {index + 1}."
            )
        rows += [_Row(line, ())] * (index - len(rows)) + [_Row(line, cards)]
    return rows


def _place_cards(variant: Variant, rows: list[_Row]) -> dict[Card, _Line]:
    """The line that each card is on."""
    places: dict[Card, _Line] = {}
    for line, cards in rows:
        for card in cards:
            if card in places:
                where = places[card].number
                other = "on this line" if where == line.number else f"here and on line {where}"
                raise line.error(f"{_named(card)} appears twice, {other}.{_suspect(rows)}")
            if card.rank <= _starting_rank(variant):
                raise line.error(
                    f"{_named(card)} is in a fan, but in {variant.title} the Aces start "
                    "on the foundations. Is this a board of another game?"
                )
            places[card] = line
    return places


def _suspect(rows: list[_Row]) -> str:
    """A card given twice is often a slip for another, which is then missing."""
    present = {card for row in rows for card in row.cards}
    lowest = _infer_homes(present)
    gaps = [c for c in DECK if c not in present and c.rank > lowest[SUITS.index(c.suit)]]
    return f" Should one of them be {gaps[0]}, which is missing?" if len(gaps) == 1 else ""


# Foundations


def _starting_rank(variant: Variant) -> int:
    return ACE if variant.aces_start_home else 0


def _read_homes(variant: Variant, line: _Line) -> tuple[int, ...]:
    """Reads `H-0 C-A S-10`, or the top cards: `AC 10S`. A suit left out is as it was dealt."""
    text = re.sub(" ?[-=] ?", "-", " ".join(line.words))
    entry = f"(?i)([{SUITS}])[- ]?([0-9]+|[ATJQK])(?= |$)|({_RANK}) ?([{SUITS}])(?= |$)|[^ ]+"
    ranks: dict[str, int] = {}
    for found in re.finditer(entry, text, re.ASCII):
        if not found[0].strip("-") or found[0].lower() in ("empty", "none"):
            continue
        rank = _RANK_SPELLINGS.get((found[2] or found[3] or "").upper())
        if rank is None:
            raise line.error(f"{quoted(found[0])} is not a foundation. Write H-0, H-A or H-7.")
        suit = (found[1] or found[4]).upper()
        if suit in ranks and not (found[3] and rank == ranks[suit] + 1):
            raise line.error(f"{quoted(found[0])} gives the {SUIT_NAMES[suit]} a second time.")
        if rank < _starting_rank(variant):
            raise line.error(
                f"{quoted(found[0])} cannot be, since in {variant.title} the Aces start "
                "on the foundations."
            )
        ranks[suit] = rank
    return tuple(ranks.get(suit, _starting_rank(variant)) for suit in SUITS)


def _infer_homes(present: Collection[Card]) -> tuple[int, ...]:
    """Takes each suit to be home up to its lowest card in the fans."""
    return tuple(
        min((card.rank - 1 for card in present if card.suit == suit), default=KING)
        for suit in SUITS
    )


# Checks on the whole board


def _check_every_card(
    position: Position, places: dict[Card, _Line], home_line: _Line | None, titles: list[_Line]
) -> None:
    for card, line in places.items():
        if home_line and position.is_home(card):
            raise line.error(
                f"{_named(card)} appears twice, here and on the foundations "
                f"(line {home_line.number})."
            )
    if missing := [card for card in DECK if card not in places and not position.is_home(card)]:
        numbers = [line.number for line in (*places.values(), home_line) if line]
        first, last = min(numbers), max(numbers)
        where = f"line {first}" if first == last else f"lines {first} to {last}"
        title = f" Line {titles[-1].number} was taken for a title." if titles else ""
        raise NotationError(f"Missing from {where}: {_listed(missing)}.{title}")


def _gone_home(position: Position) -> list[Card]:
    start = _starting_rank(position.variant)
    return [card for card in DECK if card.rank > start and position.is_home(card)]


def _doubt_inferred_homes(position: Position) -> tuple[str, ...]:
    """A low card that was forgotten looks like one that went home, so never assume it silently."""
    gone = _gone_home(position)
    if not gone:
        return ()
    line = str(position).partition("\n")[0]
    if len(gone) == 1 and all(len(fan) <= _DEALT_LENGTH for fan in position.fans):
        # A new deal but for one card: a slip is likelier than a game that is one move old.
        raise NotationError(
            f'Missing from the fans: {_named(gone[0])}. If it has gone home, add the line "{line}".'
        )
    return (f'The low cards that are in no fan were taken to be home: "{line}".',)


def _doubt_long_fans(position: Position, rows: list[_Row]) -> tuple[str, ...]:
    """Two fans typed on one line would pass for one fan and an empty one that was left out."""
    variant = position.variant
    if len(rows) == variant.fan_count:
        return ()
    for line, cards in rows:
        for under, card in pairwise(cards[_DEALT_LENGTH - 1 :]):
            if under not in variant.parents(card):
                doubt = line.error(
                    f"neither the deal nor a move could put {card} on {under}. "
                    "Each fan needs a line of its own."
                )
                if not _gone_home(position):
                    raise doubt
                return (str(doubt),)
    return ()


def _named(card: Card) -> str:
    return f"{card} (the {card.name})"


def _listed(cards: Sequence[Card]) -> str:
    if len(cards) == 1:
        return _named(cards[0])
    more = len(cards) - _MOST_CARDS_NAMED
    return ", ".join(map(str, cards[:_MOST_CARDS_NAMED])) + (f" and {more} more" * (more > 0))
