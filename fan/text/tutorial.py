"""Lessons that are played: a few tiny boards, and what to say at each point of them."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from fan.engine import autoplay, rules
from fan.engine.cards import CARDS, KING, SUITS
from fan.engine.history import Game
from fan.engine.moves import REDEAL, AnyMove, Move, Place, unnumbered
from fan.engine.position import Position, unused_reserve
from fan.engine.variant import Building, Variant
from fan.formats.notation import parse_move
from fan.games import FAN
from fan.language import _
from fan.text.rules import SPACE_TAKES, limit_words
from fan.text.telling import Telling, tell

# With this deal number, the redeal of the board that teaches it leaves every fan in order.
_REDEAL_IN_ORDER = 9


class Board(NamedTuple):
    """In a sentence, {card} and {parent} are those of its move, and {under} lies beneath {card}."""

    start: Position
    steps: dict[str, str]  # each move of the win, and the sentence that asks for it
    moral: list[str]
    bait: tuple[str, str, str] | None = None  # a losing first move, and the words before and after


class Prompt(NamedTuple):
    telling: Telling
    button: str | None = None  # the action that the player should press


def basics() -> list[Board]:
    home = Board(
        _position(FAN, "AH", "2H KS", "4H 3H", "7H 6H 5H", "TH 9H 8H", "KH QH JH"),
        {
            "AH-F": _("Send every card home, each suit from Ace to King. Tap the {card}."),
            "KS-F": _(
                "The {under} is next, but it is covered. Tap the {card} to send it home first."
            ),
        },
        [_("You win when every card is home. The last, easy ones go by themselves.")],
    )
    build = Board(
        _position(FAN, "JH QH", "KH", "QC KC"),
        {
            "QH-KH": _(
                "Build down in suit: a card goes on the next higher one."
                " Move the {card} onto the {parent}."
            ),
            "KC-E": _(
                "An empty pile is a space, for a King only. Move the {card} to free the {under}."
            ),
        },
        [_("That is how you dig out the cards that go home next.")],
    )
    trap = Board(
        _position(FAN, "8H TH", "9H JH", "KH QH"),
        {
            "JH-QH": _("This time move the {card} first, onto the {parent}."),
            "TH-JH": _("Now the {card} buries nothing. Move it onto the {parent}."),
        },
        [_("Before you build on a card, look under it for a lower card of its suit.")],
        bait=(
            "TH-JH",
            _("The {under} is next to go home. Try moving the {card} onto the {parent}."),
            _(
                "A trap! The {card} pins the {parent}, so the {under} can never get out."
                " Press Undo."
            ),
        ),
    )
    return [home, build, trap]


def novelty(variant: Variant) -> Board | None:
    """The board for what a game has that the basics do not show."""
    if variant.draws:
        return _draw(variant)
    if variant.redeals:
        return _redeal(variant)
    if variant.cells:
        return _cells(variant)
    if variant.building is Building.ONE_APART:
        return _up_or_down(variant)
    return _other_colour(variant) if variant.building is Building.OTHER_COLOUR else None


def _draw(variant: Variant) -> Board:
    start = _position(variant, "KH JH QH", "KS")
    return Board(
        start._replace(reserve=start.reserve._replace(redeals=0)),
        {"JH-F": _("No redeal is left, and the {card} is buried. Press Draw, then tap it.")},
        [_("The draw comes only after the last redeal, so make it count.")],
    )


def _redeal(variant: Variant) -> Board:
    start = _position(variant, "TH", "QH JH KH", "QS KS")
    return Board(
        start._replace(reserve=unused_reserve(variant, _REDEAL_IN_ORDER)),
        {
            "TH-F": _("First send home all that you can. Tap the {card}."),
            "R": _("The Kings are stuck, as an empty fan stays empty. Press Redeal."),
        },
        [_("Redeal only when no more cards can go home."), *_aces(variant)],
    )


def _cells(variant: Variant) -> Board:
    return Board(
        _position(variant, "KH JH QH", "KS JS QS"),
        {
            "QH-C": _("The {card} has no card to land on. Move it to a free cell."),
            "QS-C": _("A cell holds one card. Move the {card} to another."),
        },
        [_("Before you fill a cell, know how that card will get out again.")],
    )


def _up_or_down(variant: Variant) -> Board:
    return Board(
        _position(variant, "KC", "KS JS QS", "QH KH"),
        {
            "QS-KC": _("Here a card goes on any suit. Move the {card} onto the {parent}."),
            "KH-QS": _("You can build up as well as down. Move the {card} onto the {parent}."),
        },
        [limit_words(variant)] * bool(variant.fan_limit) + [_(SPACE_TAKES[variant.space])],
    )


def _other_colour(variant: Variant) -> Board:
    return Board(
        _position(variant, "KH JH QH", "KS"),
        {
            "QH-KS": _(
                "Here red goes on black, and black on red. Move the {card} onto the {parent}."
            )
        },
        [_("Keep a card on the table while one that goes on it is still stuck."), *_aces(variant)],
    )


def _aces(variant: Variant) -> list[str]:
    return [_("The Aces start at home.")] * variant.aces_start_home


def _position(variant: Variant, *fans: str) -> Position:
    """The other fans are empty, and every card not named is home."""
    piles = tuple(tuple(CARDS[name] for name in fan.split()) for fan in fans)
    left = [card.suit for pile in piles for card in pile]
    homes = tuple(KING - left.count(suit) for suit in SUITS)
    spaces = ((),) * (variant.fan_count - len(piles))
    return Position(variant, piles + spaces, homes, unused_reserve(variant))


def prompt(board: Board, game: Game) -> Prompt:
    """What to say now. The player is free to play anything, in any order."""
    position, played = game.position, list(map(unnumbered, game.moves))
    if rules.is_won(position):
        return Prompt(tell(position, *board.moral))
    if board.bait:
        bait, before, after = parse_move(board.bait[0]), *board.bait[1:]
        if not played and [turn[0] for turn in game.undone[:1]] != [bait]:
            return _ask(position, bait, before)
        if played[:1] == [bait] and isinstance(bait, Move):
            return Prompt(_told(position, after, bait, beneath=bait.to), "undo")
    for written, sentence in board.steps.items():
        move = parse_move(written)
        is_astray = isinstance(move, Move) and position.fan_of(move.card) != board.start.fan_of(
            move.card
        )
        if move not in played and not is_astray and not rules.refusal(position, move):
            return _ask(position, move, sentence)
    if rest := autoplay.finish(position):
        return _ask(position, rest[0], _("Now send the rest home. Tap the {card}."))
    return Prompt(
        tell(position, _("That is allowed, but the lesson goes another way. Press Undo.")), "undo"
    )


def _ask(position: Position, move: AnyMove, sentence: str) -> Prompt:
    if not isinstance(move, Move):
        return Prompt(tell(position, sentence, arrows=[REDEAL]))
    button = "draw" if rules.is_draw(position, move) else None
    return Prompt(_told(position, sentence, move, move.card, [move]), button)


def _told(
    position: Position, sentence: str, move: Move, beneath: Place, arrows: Sequence[Move] = ()
) -> Telling:
    pairs = (pair for fan in position.fans for pair in pairwise(fan))
    under = next((under for under, over in pairs if over == beneath), None)
    return tell(position, sentence, arrows=arrows, card=move.card, parent=move.to, under=under)
