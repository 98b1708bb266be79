"""From text to lines of words, sorted into titles, headings, foundations and fans."""

import re
from collections.abc import Container
from enum import Enum
from typing import NamedTuple

from fan.engine.cards import DECK, Card
from fan.engine.deals import DEALT_LENGTH
from fan.engine.errors import NotationError, quoted
from fan.formats.reader.spelling import RANK_SPELLINGS, cards_in, is_empty, join_suits, suit_named
from fan.language import _

_WORD = r"""[^\s,;:.|/*•·◦▪‣●…"'“”„‘’«»()\[\]]+"""
_LABEL = r"(?i)(?:(?:read )?fan|pile)? ?#?([0-9]{1,2})(?: |$)"
# Among other words, these are likelier to be "as", "Dr", "vs" or "HD" than cards.
_CARD_OR_PROSE = "[Aa][sdh]|(?i:[rdvbhcs]+)|(?i:[hcds]1|1[hcds])"
# Dashes that word processors put in, then characters that no editor shows.
_TIDY = str.maketrans("‐‑–—−", "-----", "\ufeff\u200b\u200e\u200f\u2060\xad\x1a\ufe0e\ufe0f")


class Heading(Enum):
    """The lines that are no fan, each with the pattern of its first words."""

    FOUNDATIONS = "(?:starting )?foundations?|founds?|home|decks|deck(?= [hcds]-)"
    CELLS = "(?:free[- ]?)?cells|fc"
    DEAL = "deal(?: number)?"
    REDEALS = "re-?deals?(?: left)?"
    DRAWS = "draws?(?: left)?"


class Line(NamedTuple):
    number: int  # as an editor shows it
    words: list[str]
    has_colon: bool = False
    starts_with_colon: bool = False
    text: str = ""
    suit: str | None = None  # if it is the row of that suit's foundation

    @property
    def is_blank(self) -> bool:
        return not self.words and not self.has_colon

    def error(self, message: str, **values: object) -> NotationError:
        return NotationError(message.format(line=self.number, **values))


class Sheet(NamedTuple):
    titles: list[Line]
    headings: dict[Heading, Line]  # each without its first words
    homes: list[Line]  # the foundations that have a row each
    fans: list[Line]
    blanks: list[Line]  # those among the fans and next to them, which may stand for empty ones


def sheet_of_text(text: str, unused: Container[Heading] = ()) -> Sheet:
    """Above the fans, a line such as "Draw 3" is a title if its heading is `unused`."""
    sheet = Sheet([], {}, [], [], [])
    lines = _split_lines(text)
    has_whole_deck = _is_whole_deck_in_threes(lines)
    expects_homes = False  # under a bare "Foundations:"
    for line in lines:
        if line.is_blank:
            sheet.blanks.append(line)
            continue
        found = _heading(line)
        if row := _suits_row(line):
            sheet.homes.append(row)
        elif expects_homes and _is_bare_foundation(line, has_whole_deck):
            sheet.homes.append(line)
        elif found and (sheet.fans or not _is_title(*found, unused)):
            _add_heading(sheet, *found)
            expects_homes = found[0] is Heading.FOUNDATIONS and not found[1].words
        elif re.fullmatch("(?i)tableau|fans|piles", " ".join(line.words)):
            expects_homes = False
        elif sheet.fans or _looks_like_fan(line):
            if expects_homes and sheet.homes:
                _check_border(sheet.homes[-1], line)
            sheet.fans.append(line)
            expects_homes = False
        else:
            sheet.titles.append(line)
        if not sheet.fans:
            sheet.blanks.clear()
    # A blank line that sets the foundations apart is no empty fan.
    rows = {line.number for line in sheet.homes}
    return sheet._replace(blanks=[line for line in sheet.blanks if line.number + 1 not in rows])


def _add_heading(sheet: Sheet, kind: Heading, line: Line) -> None:
    first = sheet.headings.setdefault(kind, line)
    if first is line:
        return
    if kind is not Heading.FOUNDATIONS or not line.words:
        message = _("Line {line}: this was already given on line {first}.")
        raise line.error(message, first=first.number)
    sheet.homes.append(line)


def _suits_row(line: Line) -> Line | None:
    """Such as `[♠] A♠ 2♠`, `Hearts: 7` or `[♦]`, without its first word."""
    words = line.words
    is_headed = len(words) > 1 and words[0].lower() == "foundation"
    words = words[is_headed:]
    suit = suit_named(words[0]) if words and not line.starts_with_colon else None
    rest = words[1:]
    if not suit or len({suit_named(word) for word in rest if word.upper() != "D"} - {None}) > 1:
        return None
    if re.search(re.escape(words[0]) + r"\s*[\]:)]", line.text):
        # A row with a slip in it must still count as one.
        rest = join_suits(rest)
        known = [w for w in rest if cards_in(w) or w.upper() in RANK_SPELLINGS or is_empty([w])]
        is_row = 2 * len(known) >= len(rest)
    else:  # it could be a title, or a fan that begins with D ♦
        is_row = bool(rest) and all(map(cards_in, rest))
    return line._replace(words=rest, suit=suit) if is_row else None


def _is_bare_foundation(line: Line, has_whole_deck: bool) -> bool:
    is_height = re.fullmatch(r"(?i)[HCDS♥♣♦♠] ?- ?\w+", " ".join(line.words))
    return not line.has_colon and bool(is_height or (run_from_ace(line) and not has_whole_deck))


def _check_border(home: Line, fan: Line) -> None:
    """A short run straight above the fans, and written as they are, may be the first of them."""
    is_marked = home.suit or fan.has_colon or without_label(fan)[0] is not None
    is_short_run = 0 < len(run_from_ace(home)) <= DEALT_LENGTH and "-" not in home.text
    if is_short_run and not is_marked and fan.number == home.number + 1:
        raise unmarked_foundation(home)


def unmarked_foundation(line: Line) -> NotationError:
    message = _(
        "Line {line} looks like a foundation. Begin each foundation’s row with its suit, "
        "as in [♠] A♠ 2♠, or begin this line with a colon if it is a fan."
    )
    return line.error(message)


def run_from_ace(line: Line) -> list[Card]:
    """The line's cards, if they are a suit's lowest in order."""
    words = [cards_in(word) for word in join_suits(line.words)]
    cards = [card for word in words for card in word]
    is_run = all(card == (rank, cards[0].suit) for rank, card in enumerate(cards, 1))
    return cards if is_run and all(words) else []


def _is_whole_deck_in_threes(lines: list[Line]) -> bool:
    """As a new deal is, whose first fan may happen to look like a foundation."""
    counts = [sum(len(cards_in(word)) for word in join_suits(line.words)) for line in lines]
    return counts.count(DEALT_LENGTH) == len(DECK) // DEALT_LENGTH


def _split_lines(text: str) -> list[Line]:
    text = text.translate(_TIDY).replace("\r\n", "\n").removesuffix("\n")
    lines = []
    for number, line in enumerate(re.split("[\n\r\x85\u2028\u2029]", text), 1):
        words = words_of(line)
        is_comment = words and words[0].startswith(("#", "```")) and not words[0][1:].isdigit()
        if not is_comment:
            lines.append(Line(number, words, ":" in line, line.lstrip().startswith(":"), line))
    return lines


def words_of(text: str) -> list[str]:
    return re.findall(_WORD, text.translate(_TIDY))


def _heading(line: Line) -> tuple[Heading, Line] | None:
    text = " ".join(line.words)
    for kind in Heading:
        if found := re.match(f"(?i)(?:{kind.value})(?: ?=|(?= |$))", text):
            return kind, line._replace(words=text[found.end() :].split())
    return None


def _is_title(kind: Heading, rest: Line, unused: Container[Heading]) -> bool:
    if kind not in unused:
        return not rest.has_colon and any(map(_is_prose, rest.words))
    # Cards in cells, or "Redeals: 2", show a board of another game, which is an error to name.
    is_count = rest.has_colon and len(rest.words) == 1 and rest.words[0].isdigit()
    if kind is Heading.CELLS:
        return not any(map(cards_in, join_suits(rest.words)))
    return kind is Heading.DEAL or not is_count


def _is_prose(word: str) -> bool:
    """Whether it is a word or a date, which no heading is followed by."""
    return re.match(r"[^\W\d]{3}|[0-9]+-[0-9]", word) is not None and not is_empty([word])


def _looks_like_fan(line: Line) -> bool:
    """Tells the first fan from a title. A fan with a slip in it must still count as a fan."""
    if line.starts_with_colon:
        return True
    words = join_suits(without_label(line)[1].words)
    if is_empty(words):
        return line.has_colon or " ".join(words).lower() not in ("", "none")
    cards = [word for word in words if cards_in(word)]
    if len(cards) < len(words):
        cards = [word for word in cards if not re.fullmatch(_CARD_OR_PROSE, word)]
    return 2 * len(cards) >= len(words)


def without_label(line: Line) -> tuple[int | None, Line]:
    """Splits off the fan's number in `7. JD KS` or `Fan 7: JD KS`."""
    text = " ".join(join_suits(line.words))
    label = re.match(_LABEL, text)
    if not label:
        return None, line
    return int(label[1]), line._replace(words=text[label.end() :].split())


def read_cards(line: Line, word: str) -> list[Card]:
    if cards := cards_in(word):
        return cards
    raise not_a_card(line, word)


def not_a_card(line: Line, word: str) -> NotationError:
    message = _("Line {line}: {text} is not a card. Write cards like 7H, 10♠ or QD.")
    return line.error(message, text=quoted(word))
