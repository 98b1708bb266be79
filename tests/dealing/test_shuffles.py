from itertools import count, islice

import pytest

from fan import BOX_FAN, FAN, Game, NotationError, deal, is_won, solve, variant_named
from fan.dealing import shuffles
from fan.dealing.grades import grade_of
from fan.dealing.shuffles import find_deal, winning_line
from fan.engine.deals import GRADES
from fan.games import VARIANTS
from fan.solver import Result, redeals
from tests.coach.tasks import finish
from tests.solver.test_redeals import tied

KINDS = ["winnable", *GRADES]
STRICTEST = variant_named("la-belle-lucie,redeals=0")
KINDEST = variant_named("trefoil,spaces=kings,redeals=5,draws=1,kings=beneath")


@pytest.mark.parametrize("variant", [*VARIANTS.values(), STRICTEST, KINDEST], ids=lambda v: v.key)
@pytest.mark.parametrize("kind", KINDS)
def test_finds_a_short_deal_of_the_kind_with_a_line_that_wins(variant, kind):
    number, moves = finish(find_deal(variant, kind, 100))
    game = Game(deal(variant, number))
    for move in moves:
        game.play(move)
    assert is_won(game.position)
    assert kind == "winnable" or finish(grade_of(game.start)) == kind
    assert len(str(number)) <= 9


@pytest.mark.parametrize("variant", [FAN, BOX_FAN], ids=["fan", "box-fan"])
def test_a_seed_gives_the_winnable_deal_that_it_gave_in_the_first_release(variant):
    assert finish(find_deal(variant, "winnable", 7))[0] == 323832765


def test_other_seeds_give_other_deals():
    assert len({finish(find_deal(FAN, "winnable", 2**60 + seed)) for seed in range(5)}) == 5


def test_a_deal_that_is_won_only_by_the_luckier_of_two_ends_is_never_dealt(monkeypatch):
    lucky = next(
        position
        for number in count(1)
        for position in tied(number)
        if solve(position).verdict == "won" and not finish(redeals.always_wins(position))
    )
    assert finish(winning_line(lucky)) == ()
    monkeypatch.setattr(shuffles, "deal", lambda variant, number: lucky)
    assert len(list(islice(find_deal(lucky.variant, "winnable", 1), 200))) == 200


def test_an_undecided_deal_is_never_dealt_and_the_hunt_can_be_paused(monkeypatch):
    def give_up(position, nodes):
        yield from ()
        return Result("unknown", (), nodes, 0.0)

    monkeypatch.setattr(shuffles, "search", give_up)
    assert len(list(islice(find_deal(FAN, "winnable", 1), 50))) == 50


def test_an_unknown_kind_is_refused():
    with pytest.raises(NotationError, match='"fiendish" is not a kind of deal'):
        finish(find_deal(FAN, "fiendish", 1))
