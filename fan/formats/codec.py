"""Board codes: a position in one word, for links, saves and the worker.

A code is a deal number, or a board written as `2A00-JDKS4S-0-...`: the foundations in the order
H C D S, then each fan, with 0 for none. A game that has them ends with its cells (`C7H0`), the
deal number and redeals left (`N617-R1`), and the draws left (`D1`).

A position has exactly one code, and nothing is forgiven: `reader` is for what people type.
"""

import re

from fan.engine.cards import CARDS, DECK, HOME_RANKS, SUITS
from fan.engine.deals import deal
from fan.engine.errors import NotationError
from fan.engine.position import Position, Reserve
from fan.engine.rules import is_won
from fan.engine.variant import Variant
from fan.language import _

_DEAL_NUMBER = "[1-9][0-9]{0,19}"
_LONGEST_CODE = 200


def board_code(position: Position) -> str:
    variant, reserve = position.variant, position.reserve
    parts = ["".join(HOME_RANKS[rank] for rank in position.foundations)]
    parts += ["".join(map(str, fan)) or "0" for fan in position.fans]
    if variant.cells:
        parts.append("C" + "".join(str(card or 0) for card in reserve.cells))
    if variant.redeals:
        parts += [f"N{reserve.deal_number}", f"R{reserve.redeals}"]
    if variant.draws:
        parts.append(f"D{reserve.draws}")
    return "-".join(parts)


def board_of(variant: Variant, code: str) -> Position:
    """The inverse of `board_code`."""
    return _read(variant, code, is_draft=False)


def draft_of(variant: Variant, code: str) -> Position:
    """As `board_of`, for a board that is still being entered, and so may lack cards."""
    return _read(variant, code, is_draft=True)


def _read(variant: Variant, code: str, *, is_draft: bool) -> Position:
    try:
        position = _decode(variant, code[:_LONGEST_CODE])
        if board_code(position) == code and _keeps_the_rules(position, is_draft):
            return position
    except (LookupError, ValueError):
        pass
    raise NotationError(
        _("The board is not a whole board of {game}.").format(game=_(variant.title))
    )


def is_deal(code: str) -> bool:
    return re.fullmatch(_DEAL_NUMBER, code) is not None


def start_of(variant: Variant, code: str) -> Position:
    """The position that a deal number or a board names, which must leave something to play."""
    if is_deal(code):
        return deal(variant, int(code))
    position = board_of(variant, code)
    if is_won(position):
        raise NotationError(_("Every card of that board is already home."))
    return position


def check_code(variant: Variant, code: str) -> str:
    if not is_deal(code):
        start_of(variant, code)
    return code


def _decode(variant: Variant, code: str) -> Position:
    """Skips what it does not expect. Writing the position again shows whether there was any."""
    homes, *parts = code.split("-")
    fans = tuple(
        tuple(CARDS[part[at : at + 2]] for at in range(0, len(part) - 1, 2))
        for part in parts[: variant.fan_count]
    )
    extras = {part[0]: part[1:] for part in parts[variant.fan_count :]}
    cells = re.findall("0|..", extras["C"]) if variant.cells else ()
    reserve = Reserve(
        cells=tuple(map(CARDS.get, cells)),
        redeals=int(extras.get("R", 0)),
        draws=int(extras.get("D", 0)),
        deal_number=int(extras.get("N", 1)),
    )
    return Position(variant, fans, tuple(map(HOME_RANKS.index, homes)), reserve)


def _keeps_the_rules(position: Position, is_draft: bool) -> bool:
    variant, reserve = position.variant, position.reserve
    shape = (len(position.foundations), len(position.fans), len(reserve.cells))
    if shape != (len(SUITS), variant.fan_count, variant.cells):
        return False
    homes = dict(zip(SUITS, position.foundations, strict=True))
    in_play = [card for pile in (*position.fans, reserve.cells) for card in pile if card]
    due = [card for card in DECK if card.rank > homes[card.suit]]
    return (
        sorted(in_play) == sorted(card for card in due if not is_draft or card in in_play)
        and min(position.foundations) >= variant.starting_rank
        and max(map(len, position.fans)) <= (variant.fan_limit or len(DECK))
        and reserve.redeals <= variant.redeals
        and reserve.draws <= variant.draws
        and (reserve.draws == variant.draws or not reserve.redeals)
        and is_deal(str(reserve.deal_number))
    )
