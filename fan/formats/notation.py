"""Reading cards, moves, games, deal numbers and dates. `str()` writes them."""

import re
from datetime import date

from fan.engine.cards import CARDS, SUIT_SYMBOLS, Card
from fan.engine.deals import FIRST_MERSENNE_DEAL, check_deal_number
from fan.engine.errors import NotationError, quoted
from fan.engine.moves import HOME, REDEAL, AnyMove, Cell, EmptyFan, Move
from fan.engine.variant import Variant
from fan.formats.house_rules import with_house_rules
from fan.games import VARIANTS
from fan.language import _

_SUIT_LETTERS = str.maketrans(
    {symbol: suit for suit, symbol in SUIT_SYMBOLS.items()}
    | {"♡": "H", "♧": "C", "♢": "D", "♤": "S", "❤": "H"}
    # Phones follow a suit symbol with one of these to choose between text and emoji.
    | {"\ufe0e": "", "\ufe0f": ""}
)


def plain_suits(text: str) -> str:
    """`text` with each suit symbol turned into its letter."""
    return text.translate(_SUIT_LETTERS)


def parse_card(text: str) -> Card:
    """Reads `TH`, `10h` or `10♥`."""
    card = CARDS.get(text) or CARDS.get(plain_suits(text).strip().upper().replace("10", "T"))
    if card is None:
        raise NotationError(f"{quoted(text)} is not a card.")
    return card


def parse_move(text: str) -> AnyMove:
    """Reads `7H-F`, `7H-8H`, `KS-E`, `KS-E7`, `7H-C`, `7H-C2` or `R`."""
    first, dash, place = text.strip().upper().partition("-")
    if not dash and first == str(REDEAL):
        return REDEAL
    if not dash:
        raise NotationError(f"{quoted(text)} is not a move. Write 7H-F, 7H-8H, KS-E, 7H-C or R.")
    card = parse_card(first)
    if place == "F":
        return Move(card, HOME)
    if empty := re.fullmatch(r"E([1-9][0-9]?)?", place):
        return Move(card, EmptyFan(int(empty[1]) if empty[1] else None))
    if cell := re.fullmatch(r"C([1-9])?", place):
        return Move(card, Cell(int(cell[1]) if cell[1] else None))
    return Move(card, parse_card(place))


def variant_named(text: str) -> Variant:
    """Reads a game's key, and any house rules after it: `la-belle-lucie,spaces=kings`."""
    key, *rules = map(str.strip, text.lower().split(","))
    if key not in VARIANTS:
        message = _("{text} is not a game. Choose one of these: {games}.")
        raise NotationError(message.format(text=quoted(key), games=", ".join(VARIANTS)))
    rules = [rule for rule in rules if rule]
    return with_house_rules(VARIANTS[key], rules) if rules else VARIANTS[key]


def parse_deal_number(text: str) -> int:
    """Reads a deal number as people type it: `11982`, `#11,982`, `No. 11 982`, `#ms11982`."""
    # A separator counts only between groups of three digits, so that 1.5 is not deal 15.
    digits = r"[0-9]+|[0-9]{1,3}(?:[,.'’_\s][0-9]{3})+"
    found = len(text) <= 80 and re.fullmatch(
        rf"(?:(?:deal|game)\s*)?(?:(?:#|№|nr?[o°º]?\.?)\s*)?(ms\s*)?({digits})",
        text.strip(),
        re.IGNORECASE,
    )
    if not found:
        message = _("{text} is not a deal number. Try one such as 617.")
        raise NotationError(message.format(text=quoted(text)))
    number = check_deal_number(int(re.sub(r"\D", "", found[2])))
    # PySolFC marks Microsoft's shuffle with "ms". For a low number, that is the ordinary deal.
    if found[1] and number >= FIRST_MERSENNE_DEAL:
        message = _(
            "From ms{first} up, PySolFC uses another shuffle, which this game does not have. "
            "Paste that deal as a board instead."
        )
        raise NotationError(message.format(first=FIRST_MERSENNE_DEAL))
    return number


def parse_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise NotationError(_("{text} is not a date.").format(text=quoted(text))) from None
