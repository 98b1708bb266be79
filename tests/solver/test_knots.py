"""A knot is true, small, and proves the loss with no help from the solver."""

from itertools import combinations

import pytest

from fan import BOX_FAN, FAN, Card, Position, parse_card
from fan.engine.cards import KING, SUITS
from fan.solver import Block, Wait, knot
from tests.solver.positions import reference_positions, small_cases, unplayed_cases

both_games = pytest.mark.parametrize("variant", [FAN, BOX_FAN], ids=lambda variant: variant.key)


def check_proof(position, blocks):
    """Every fact is so, and the facts shut every way out of every card in the knot."""
    stuck = {block.card for block in blocks}

    def buries(under, card):
        fan = position.fans[position.fan_of(card)]
        return under in stuck and under in fan[fan.index(card) + 1 :]

    for card, waits in blocks:
        assert not position.is_home(card)
        (_, lower, under), *others = waits
        assert waits[0].way == "home"
        assert lower.suit == card.suit
        assert lower.rank < card.rank
        assert buries(under, lower) or (under == lower and lower in stuck)
        if card.rank == KING:
            assert others == [Wait("space", None, None)]
            assert all(stuck.intersection(fan) for fan in position.fans)
            continue
        assert [wait[:2] for wait in others] == [
            ("parent", parent) for parent in position.variant.parents(card)
        ]
        for _, parent, under in others:
            assert buries(under, parent) if under else position.is_home(parent)


def holds(position, stuck):
    """Whether these cards alone keep each other from moving."""
    buried = {
        card
        for fan in position.fans
        for depth, card in enumerate(fan)
        if stuck.intersection(fan[depth + 1 :])
    }
    no_space = all(stuck.intersection(fan) for fan in position.fans)
    return all(
        any(Card(rank, card.suit) in buried | stuck for rank in range(1, card.rank))
        and all(p in buried or position.is_home(p) for p in position.variant.parents(card))
        and (card.rank != KING or no_space)
        for card in stuck
    )


@both_games
def test_a_knot_proves_the_loss(variant):
    explained = 0
    for position, verdict in small_cases(variant) + reference_positions(variant):
        if blocks := knot(position):
            assert verdict != "won", position
            check_proof(position, blocks)
            explained += 1
    assert explained > 500


@both_games
def test_a_position_that_can_be_won_has_no_knot(variant):
    assert not any(knot(position) for position, _ in unplayed_cases(variant)[:200])


@both_games
def test_no_smaller_knot_is_missed(variant):
    for position, verdict in small_cases(variant)[:150]:
        if verdict == "lost":
            cards = [card for fan in position.fans for card in fan]
            for size in range(1, min(len(knot(position)) or 4, 4)):
                assert not any(holds(position, set(some)) for some in combinations(cards, size))


def test_a_card_over_its_parent_and_a_lower_card_is_a_knot_alone():
    nine, ten, jack, queen, king = map(parse_card, ["9H", "TH", "JH", "QH", "KH"])
    fans = ((jack, nine, ten), (king, queen), *[()] * 16)
    position = Position(FAN, fans, tuple(8 if suit == "H" else 13 for suit in SUITS))
    assert knot(position) == (Block(ten, (Wait("home", nine, ten), Wait("parent", jack, ten))),)
