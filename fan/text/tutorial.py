"""The first lesson: a few tiny boards for each game, and what to say at each point of them."""

from itertools import pairwise
from typing import NamedTuple

from fan.course.chapters import rules_taught
from fan.engine import autoplay, rules
from fan.engine.cards import CARDS, KING, SUITS, Card
from fan.engine.moves import HOME, REDEAL, AnyMove, Move, Place, unnumbered
from fan.engine.position import Position, Reserve, unused_reserve
from fan.engine.variant import Building, Space, Variant
from fan.formats.notation import parse_move
from fan.games import VARIANTS
from fan.language import _
from fan.saves.settings import Settings
from fan.text.rules import SPACE_TAKES, limit_words
from fan.text.telling import Telling, tell
from fan.tree import Node

# With this deal number, the redeal of the board that teaches it leaves every fan in order.
_REDEAL_IN_ORDER = 14


class RuleBoard(NamedTuple):
    """In a sentence, {card} and {parent} are those of its move, and {under} lies beneath {card}."""

    start: Position
    steps: dict[str, str]  # each move of the win, and the sentence that asks for it
    moral: list[str]
    bait: tuple[str, str, str] | None = None  # a losing first move, and the words before and after


class Prompt(NamedTuple):
    telling: Telling
    button: str = ""  # the one that the player should press


def rule_boards(variant: Variant) -> dict[str, RuleBoard]:
    """One for each of the game's rules, by name."""
    makers = {
        "home": _home,
        "space": _space,
        "trap": _trap,
        "cells": _cells,
        "redeal": _redeal,
        "draw": _draw,
    }
    return {name: makers.get(name, _building)(variant) for name in rules_taught(variant)}


def first_novelty(variant: Variant) -> str:
    """The first board that would be new to someone who knows the game that leads the list."""
    known = rules_taught(next(iter(VARIANTS.values())))
    return next((name for name in rules_taught(variant) if name not in known), "")


def _home(variant: Variant) -> RuleBoard:
    low = ("2H", "3H KS", "4H") if variant.aces_start_home else ("AH", "2H KS", "4H 3H")
    aim = _("Send every card home, each suit from Ace to King.")
    return RuleBoard(
        _position(variant, *low, "7H 6H 5H", "TH 9H 8H", "KH QH JH"),
        {f"{low[0]}-F": aim, "KS-F": _("The {under} is next, but the {card} covers it.")},
        [
            _("You win when every card is home."),
            *[_("The Aces start at home.")] * variant.aces_start_home,
        ],
    )


def _building(variant: Variant) -> RuleBoard:
    moral = [_("That is how you dig out the cards that go home next.")]
    moral += [limit_words(variant)] * bool(variant.fan_limit)
    moral += [_(SPACE_TAKES[variant.space])] * (variant.space is Space.NOTHING)
    move = _("Move the {card} onto the {parent}.")
    match variant.building:
        case Building.SAME_SUIT:
            rule = _("Build down in suit: a card goes on the next higher one.")
            return RuleBoard(_position(variant, "JH QH", "KH"), {"QH-KH": f"{rule} {move}"}, moral)
        case Building.OTHER_COLOUR:
            rule = _("Build down: red goes on black, and black on red.")
            return RuleBoard(
                _position(variant, "KH JH QH", "KS"), {"QH-KS": f"{rule} {move}"}, moral
            )
        case Building.ONE_APART:
            down, up = _("A card goes on any suit."), _("You can build up as well as down.")
            steps = {"QS-KC": f"{down} {move}", "KH-QS": f"{up} {move}"}
            return RuleBoard(_position(variant, "KC", "KS JS QS", "QH KH"), steps, moral)


def _space(variant: Variant) -> RuleBoard:
    step = _("An empty fan is a space, for a King only. Move the {card} to free the {under}.")
    moral = _("Emptying a fan makes room for a King that is in the way.")
    return RuleBoard(_position(variant, "QC KC"), {"KC-E": step}, [moral])


def _trap(variant: Variant) -> RuleBoard:
    if variant.building is Building.SAME_SUIT:
        start, jack = _position(variant, "8H TH", "9H JH", "KH QH"), "JH"
    else:
        start, jack = _position(variant, "8H TH", "TS 9H JS", "KH QH", "KS QS", "JH"), "JS"
    return RuleBoard(
        start,
        {
            f"{jack}-QH": _("This time move the {card} first, onto the {parent}."),
            f"TH-{jack}": _("Now the {card} will cover no lower heart. Move it onto the {parent}."),
        },
        [_("Before you put a card on a fan, look there for a lower card of its suit.")],
        bait=(
            f"TH-{jack}",
            _("The {under} is next to go home. Try moving the {card} onto the {parent}."),
            _(
                "A trap! The {card} can never move again, so the {under} can never get out."
                " Press Undo."
            ),
        ),
    )


def _cells(variant: Variant) -> RuleBoard:
    return RuleBoard(
        _position(variant, "KH JH QH", "KS JS QS"),
        {
            "QH-C": _("The {card} has no card to land on. Move it to a free cell."),
            "QS-C": _("A cell holds one card. Move the {card} to another."),
        },
        [_("Before you fill a cell, know how that card will get out again.")],
    )


def _redeal(variant: Variant) -> RuleBoard:
    start = _position(variant, "TH", "KH JH QH")
    return RuleBoard(
        start._replace(reserve=unused_reserve(variant, _REDEAL_IN_ORDER)),
        {
            "TH-F": _("First send home all that you can."),
            "R": _("No more cards can go home. Press Redeal."),
        },
        [_("Redeal only when no more cards can go home.")],
    )


def _draw(variant: Variant) -> RuleBoard:
    start = _position(variant, "KH JH QH", "KS")
    return RuleBoard(
        start._replace(reserve=start.reserve._replace(draws=variant.draws)),
        {"JH-F": _("No redeal is left, and the {card} is buried. Press Draw.")},
        [_("You can draw only once, so make it count.")],
    )


def _position(variant: Variant, *fans: str) -> Position:
    """The other fans are empty, every card not named is home, and no redeal or draw is left."""
    piles = tuple(tuple(CARDS[name] for name in fan.split()) for fan in fans)
    left = [card.suit for pile in piles for card in pile]
    homes = tuple(KING - left.count(suit) for suit in SUITS)
    spaces = ((),) * (variant.fan_count - len(piles))
    return Position(variant, piles + spaces, homes, Reserve((None,) * variant.cells))


def prompt(board: RuleBoard, node: Node, settings: Settings) -> Prompt:
    """What to say now. The player is free to play anything, in any order."""
    position, played = node.position, list(map(unnumbered, node.moves))
    if rules.is_won(position):
        return Prompt(tell(position, *board.moral))
    if board.bait:
        bait, before, after = parse_move(board.bait[0]), *board.bait[1:]
        if not played and all(child.move != bait for child in node.children):
            return _ask(position, bait, before, settings)
        if played[:1] == [bait] and isinstance(bait, Move):
            under = _beneath(position, bait.to)
            return Prompt(
                tell(position, after, card=bait.card, parent=bait.to, under=under), "undo"
            )
    steps = {parse_move(written): sentence for written, sentence in board.steps.items()}
    if all(isinstance(move, Move) and (move in steps or move.to == HOME) for move in played):
        for move, sentence in steps.items():
            if move not in played and not rules.refusal(position, move):
                return _ask(position, move, sentence, settings)
    if rest := autoplay.finish(position):
        return _ask(position, rest[0], _("Now send the rest home."), settings)
    astray = _("That is allowed, but the lesson goes another way. Press Undo.")
    return Prompt(tell(position, astray), "undo")


def _ask(position: Position, move: AnyMove, sentence: str, settings: Settings) -> Prompt:
    if not isinstance(move, Move):
        return Prompt(tell(position, sentence, arrows=[REDEAL]))
    how = [_how_to_send_home(settings)] if move.to == HOME else []
    cards = {"card": move.card, "parent": move.to, "under": _beneath(position, move.card)}
    telling = tell(position, sentence, *how, arrows=[move], **cards)
    return Prompt(telling, "draw" if rules.is_draw(position, move) else "")


def _how_to_send_home(settings: Settings) -> str:
    if settings.tap_to_choose:
        return _("Tap the {card}, and then its foundation.")
    return _("Tap the {card}.") if settings.autoplay else _("Drag the {card} to its foundation.")


def _beneath(position: Position, card: Place) -> Card | None:
    pairs = (pair for fan in position.fans for pair in pairwise(fan))
    return next((under for under, over in pairs if over == card), None)
