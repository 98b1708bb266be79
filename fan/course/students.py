"""Simulated students, by whom a board is shown to need a technique."""

from collections.abc import Iterator
from random import Random

from fan.course.chapters import level_of
from fan.engine import rules
from fan.engine.moves import HOME, REDEAL, AnyMove, Move
from fan.engine.position import Position
from fan.method import Key, Objection, advise, objection, play

_LONGEST_TRY = 150

# These say what not to do yet. The method holds back even before it has learnt them.
ABOUT_WAITING = (Key.HOME, Key.REDEAL, Key.DRAW)


def hasty_move(position: Position, key: Key) -> AnyMove | None:
    """What a beginner does who has not learnt to wait."""
    if key is Key.REDEAL:
        return REDEAL if position.redeals else None
    if key is Key.DRAW:
        return next((move for move in rules.draws(position) if move.to == HOME), None)
    homeward = (Move(card, HOME) for card in position.free_cards if key is Key.HOME)
    return next((move for move in homeward if not rules.refusal(position, move)), None)


def moves_with(position: Position, key: Key) -> Iterator[AnyMove]:
    """The play of a student who has just learnt this technique."""
    return (advice.move for _at, advice in play(position, level_of(position.variant, key)))


def moves_without(position: Position, key: Key) -> Iterator[AnyMove]:
    """The play of a student who knows only the techniques before it."""
    known = level_of(position.variant, key) - 1
    for _ in range(_LONGEST_TRY * (position.redeals + 1)):
        if not (advice := advise(position, known)):
            return
        is_spent = advice.is_sure and key is not Key.HOME
        move = (not is_spent and hasty_move(position, key)) or advice.move
        yield move
        position = rules.play(position, move)


def temptation(position: Position, key: Key) -> Objection | None:
    """What the technique has against the play of a student who lacks it."""
    known = level_of(position.variant, key)
    if (advice := advise(position, known)) and advice.rival and key not in ABOUT_WAITING:
        return advice.rival
    theirs = hasty_move(position, key) or next(moves_without(position, key), None)
    if key is Key.CLEAR and isinstance(theirs, Move) and advice and theirs != advice.move:
        return Objection(key, (theirs,), (theirs.card,))  # it only adds chains, and warns of none
    found = objection(position, theirs, known) if theirs else None
    return found if found and found.technique is key else None


def example_moves(position: Position, key: Key) -> Iterator[AnyMove]:
    """The whole of the first chain, with no stop for free moves, and then the method's play."""
    advice = advise(position, level_of(position.variant, key))
    for move in advice.chain.moves if advice and advice.chain else ():
        yield move
        position = rules.play(position, move)
    yield from moves_with(position, key)


def careless_moves(position: Position, random: Random) -> Iterator[AnyMove]:
    """Home if it fits, or else anywhere, within this deal."""
    for _ in range(_LONGEST_TRY // 2):
        moves = [move for move in rules.legal_moves(position) if isinstance(move, Move)]
        if not moves:
            return
        yield (move := random.choice([move for move in moves if move.to == HOME] or moves))
        position = rules.play(position, move)
