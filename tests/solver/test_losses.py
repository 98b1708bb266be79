"""What is said of a loss is so in every position that a plain search can reach."""

from itertools import islice, pairwise

from fan import FAN, Card, deal, solve
from fan.engine.cards import KING, SUITS
from fan.games import VARIANTS
from fan.solver import Loss, never
from tests.solver.plain import plain_search, snapshot
from tests.solver.positions import RULE_SETS, each_of, last_deal, run, small_cases


def places(fans, cells, *_):
    """Each card that is not home, with what it lies on."""
    on_cards = {pair for fan in fans for pair in pairwise(("table", *fan))}
    return on_cards | {("cell", card) for card in cells}


def check_loss(position, loss):
    verdict, seen = plain_search(position, 10**6)
    assert verdict == "lost"
    highest = map(max, zip(*(homes for _, _, homes, _ in seen), strict=True))
    left = [Card(rank + 1, suit) for suit, rank in zip(SUITS, highest, strict=True) if rank < KING]
    assert loss.card == min(left, default=None), position
    assert bool(loss.rivals) == (not left), position
    for _, _, homes, _ in seen if loss.rivals else ():
        assert any(homes[SUITS.index(suit)] < rank for rank, suit in loss.rivals), position
    if loss.holder:
        stuck = places(*snapshot(position)).intersection(*(places(*s) for s in seen))
        assert loss.holder in {card for _, card in stuck} & set(position.covers(loss.card))


@each_of(RULE_SETS)
def test_the_card_is_the_lowest_that_never_gets_home_and_its_holder_never_moves(variant):
    losses = (position for position, verdict in small_cases(variant) if verdict == "lost")
    holders = 0
    for position in islice(losses, 80):
        loss = run(never(position, nodes=100_000))[1]
        check_loss(position, loss)
        holders += bool(loss.holder)
    assert holders == 0 if variant.draws else holders > 5


@each_of([FAN, *(variant for variant in VARIANTS.values() if variant.redeals)])
def test_every_lost_deal_names_cards(variant):
    deals = (last_deal(variant, number) for number in range(1, 61))
    losses = [run(never(p))[1] for p in deals if solve(p).verdict == "lost"]
    assert len(losses) > 20
    assert all(loss.card or loss.rivals for loss in losses)


def test_nothing_is_said_of_a_position_that_can_be_won():
    assert run(never(deal(FAN, 2)))[1] == Loss(None)


@each_of([variant for variant in VARIANTS.values() if variant.redeals])
def test_nothing_is_said_while_a_redeal_is_left(variant):
    assert run(never(deal(variant, 1)))[1] == Loss(None)


def test_a_search_that_is_cut_off_claims_no_more_than_it_proved():
    position = deal(FAN, 1)
    whole = run(never(position))[1]
    assert whole.card
    assert whole.holder
    cut = [run(never(position, nodes=nodes))[1] for nodes in range(0, 400, 20)]
    assert {loss.card for loss in cut} == {None, whole.card}


def test_the_cards_to_ask_about_first_come_before_a_lower_one():
    position, king = deal(FAN, 1), Card(KING, "S")
    assert run(never(position))[1].card < king
    assert run(never(position, first=[Card(2, "C"), king]))[1].card == king
