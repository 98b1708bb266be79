"""From text to lines of words, sorted into titles, headings and fans. It knows no game."""

import re
from collections.abc import Container
from enum import Enum
from typing import NamedTuple

from fan.engine.cards import CARDS, HOME_RANKS, KING, SUIT_NAMES, Card
from fan.engine.errors import NotationError, quoted
from fan.formats.notation import plain_suits
from fan.language import _

RANK_SPELLINGS = {letter: rank for rank, letter in enumerate(HOME_RANKS)} | {
    str(rank): rank for rank in range(KING + 1)
}
_EMPTY_MARKS = {"-", "--", "empty", "none"}
_WORD = r"""[^\s,;:.|/*•·◦▪‣●…"'“”„‘’«»()\[\]]+"""
_LABEL = r"(?i)(?:fan|pile)? ?#?([0-9]{1,2})(?: |$)"
# Dashes that word processors put in, then characters that no editor shows.
_TIDY = str.maketrans("‐‑–—−", "-----", "\ufeff\u200b\u200e\u200f\u2060\xad\x1a")


class Heading(Enum):
    """The lines that are no fan, each with the pattern of its first words."""

    FOUNDATIONS = "foundations?|founds?|home|decks|deck(?= [hcds]-)"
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

    @property
    def is_blank(self) -> bool:
        return not self.words and not self.has_colon

    def error(self, message: str, **values: object) -> NotationError:
        return NotationError(message.format(line=self.number, **values))


class Sheet(NamedTuple):
    titles: list[Line]
    headings: dict[Heading, Line]  # each without its first words
    fans: list[Line]
    blanks: list[Line]  # those among the fans and next to them, which may stand for empty ones


def sheet_of_text(text: str, unused: Container[Heading] = ()) -> Sheet:
    """Above the fans, a line such as "Draw 3" is a title if its heading is `unused`."""
    sheet = Sheet([], {}, [], [])
    for line in _split_lines(text):
        if line.is_blank:
            sheet.blanks.append(line)
            continue
        found = _heading(line)
        if found and (sheet.fans or not _is_title(*found, unused)):
            kind, rest = found
            if first := sheet.headings.get(kind):
                raise line.error(
                    _("Line {line}: this was already given on line {first}."), first=first.number
                )
            sheet.headings[kind] = rest
        elif sheet.fans or _looks_like_fan(line):
            sheet.fans.append(line)
        else:
            sheet.titles.append(line)
        if not sheet.fans:
            sheet.blanks.clear()
    return sheet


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
    return re.findall(_WORD, plain_suits(text))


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
        cards = [word for word in cards if word not in ("as", "As", "ad", "Ad", "ah", "Ah")]
    return 2 * len(cards) >= len(words)


def without_label(line: Line) -> tuple[int | None, Line]:
    """Splits off the fan's number in `7. JD KS` or `Fan 7: JD KS`."""
    text = " ".join(join_suits(line.words))
    label = re.match(_LABEL, text)
    if not label:
        return None, line
    return int(label[1]), line._replace(words=text[label.end() :].split())


def is_empty(words: list[str]) -> bool:
    return all(word.lower() in _EMPTY_MARKS for word in words)


def join_suits(words: list[str]) -> list[str]:
    """Closes the gap in `10 ♥`."""
    joined: list[str] = []
    for word in words:
        if joined and word.upper() in SUIT_NAMES and joined[-1].upper() in RANK_SPELLINGS:
            joined[-1] += word
        else:
            joined.append(word)
    return joined


def cards_in(word: str) -> list[Card]:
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


def read_cards(line: Line, word: str) -> list[Card]:
    if cards := cards_in(word):
        return cards
    message = _("Line {line}: {text} is not a card. Write cards like 7H, 10♠ or QD.")
    raise line.error(message, text=quoted(word))
