"""A knot is true, small, and proves the loss with no help from the solver."""

from itertools import combinations

from fan import BOX_FAN, FAN, Card, Position, deal, parse_card
from fan.engine.cards import KING, SUITS
from fan.engine.position import unused_reserve
from fan.games import VARIANTS
from fan.solver import Block, Wait, knot
from tests.solver.positions import RULE_SETS, each_of, small_cases, unplayed_cases

both_games = each_of([FAN, BOX_FAN])


def check_wait(position, card, wait, stuck):
    """The way is one of the card's, and is shut if the `stuck` cards never move."""
    variant, (way, needs, under) = position.variant, wait
    if way == "space":
        assert all(stuck.intersection(fan) for fan in position.fans)
    elif way == "cell":
        assert stuck.issuperset(position.cells)
    elif way == "home":
        assert needs.suit == card.suit
        assert needs.rank < card.rank
        assert under in stuck & {needs, *position.covers(needs)}
    else:
        assert needs in variant.parents(card)
        if under is None:
            assert position.is_home(needs)
        elif under == needs:
            assert under in stuck
            tall = [fan[variant.fan_limit - 1 :] for fan in position.fans if variant.fan_limit]
            assert any(needs in cards for cards in (position.cells, *tall))
        else:
            assert under in stuck.intersection(position.covers(needs))


def check_proof(position, blocks):
    """Every fact is so, and the facts shut every way out of every card in the knot."""
    variant, stuck = position.variant, {block.card for block in blocks}
    for card, waits in blocks:
        assert not position.is_home(card)
        ways = [("parent", parent) for parent in variant.parents(card)]
        ways += [("space", None)] * variant.fills_space(card)
        ways += [("cell", None)] * bool(variant.cells)
        assert waits[0].way == "home"
        assert [wait[:2] for wait in waits[1:]] == ways
        for wait in waits:
            check_wait(position, card, wait, stuck)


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


@each_of([variant for variant in RULE_SETS if not variant.draws])
def test_a_knot_proves_the_loss(variant):
    explained = 0
    for position, verdict in small_cases(variant)[:500]:
        if blocks := knot(position):
            assert verdict != "won", position
            check_proof(position, blocks)
            explained += 1
    assert explained > 5


@each_of([variant for variant in VARIANTS.values() if variant.redeals])
def test_there_is_a_knot_only_once_the_redeals_and_the_draw_are_spent(variant):
    knots = 0
    for number in range(1, 10):
        position = deal(variant, number)
        for redeals, draws in (1, 0), (0, 1), (0, 0):
            reserve = position.reserve._replace(redeals=redeals, draws=draws)
            if blocks := knot(position._replace(reserve=reserve)):
                assert not redeals + draws
                check_proof(position, blocks)
                knots += 1
    assert knots


@both_games
def test_a_position_that_can_be_won_has_no_knot(variant):
    assert not any(knot(position) for position, _ in unplayed_cases(variant)[:100])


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
    position = Position(
        FAN, fans, tuple(8 if suit == "H" else 13 for suit in SUITS), unused_reserve(FAN)
    )
    assert knot(position) == (Block(ten, (Wait("home", nine, ten), Wait("parent", jack, ten))),)
