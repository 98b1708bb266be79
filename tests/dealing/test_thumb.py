from random import Random

import pytest

from fan import deal, is_won, legal_moves, play
from fan.dealing.thumb import REDEAL_STEP, Player
from fan.engine import rules
from fan.engine.cards import DECK
from fan.engine.moves import HOME, REDEAL, Cell, Move
from fan.games import VARIANTS
from fan.solver.board import move_of
from tests.boards import hasty_game


def as_move(step):
    return REDEAL if step == REDEAL_STEP else move_of(step)


def is_spurned(position, move):
    """The legal moves that the rule of thumb never makes."""
    variant = position.variant
    if move == REDEAL or move.to == HOME or move.card in position.cells:
        return False
    fan = position.fans[position.fan_of(move.card)]
    if len(fan) == 1:
        return isinstance(move.to, Cell) or not any(map(variant.fills_space, DECK))
    return rules.is_draw(position, move) or fan[-2] in variant.parents(move.card)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_the_simulated_player_plays_by_the_engines_rules(variant):
    starts = [deal(variant, number) for number in range(1, 31)]
    starts += [hasty_game(variant, number, most_moves=8).position for number in range(31, 41)]
    outcomes, used = set(), set()
    for position in starts:
        won, steps = Player(position, Random(1).random).play()
        for move in map(as_move, steps):
            if move == REDEAL:
                assert all(is_spurned(position, other) for other in legal_moves(position)[:-1])
            elif move.to != HOME:
                assert all(rules.refusal(position, Move(card, HOME)) for card in position.tops)
            position = play(position, move)
            used |= {"cells"} if any(position.cells) else set()
            used |= {n for n in ("redeals", "draws") if getattr(position, n) < getattr(variant, n)}
        assert won == is_won(position)
        assert all(is_spurned(position, move) for move in legal_moves(position))
        outcomes.add(won)
    assert outcomes == {True, False}
    assert used == {name for name in ("cells", "redeals", "draws") if getattr(variant, name)}
