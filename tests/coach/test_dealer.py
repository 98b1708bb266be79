from itertools import islice

import pytest

from fan import BOX_FAN, FAN, Game, NotationError, deal, is_won
from fan.coach import dealer
from fan.coach.dealer import find_deal
from fan.coach.difficulty import GRADES
from fan.solver import Result
from tests.coach.tasks import finish
from tests.coach.test_difficulty import wins


@pytest.mark.parametrize("variant", [FAN, BOX_FAN], ids=str)
@pytest.mark.parametrize("kind", ["winnable", *GRADES])
def test_finds_a_short_deal_of_the_kind_with_a_line_that_wins(variant, kind):
    numbers = set()
    for seed in range(3):
        number, moves = finish(find_deal(variant, kind, seed))
        game = Game(deal(variant, number))
        for move in moves:
            game.play(move)
        assert is_won(game.position)
        assert kind == "winnable" or wins(game.start) in GRADES[kind]
        assert len(str(number)) <= 9
        numbers.add(number)
    assert len(numbers) == 3


def test_a_seed_gives_the_same_deal_again():
    assert finish(find_deal(FAN, "medium", 2**60)) == finish(find_deal(FAN, "medium", 2**60))


def test_an_undecided_deal_is_never_dealt_and_the_hunt_can_be_paused(monkeypatch):
    def give_up(position, nodes):
        yield from ()
        return Result("unknown", (), nodes, 0.0)

    monkeypatch.setattr(dealer, "search", give_up)
    assert len(list(islice(find_deal(FAN, "winnable", 1), 50))) == 50


def test_an_unknown_kind_is_refused():
    with pytest.raises(NotationError, match='"fiendish" is not a kind of deal'):
        finish(find_deal(FAN, "fiendish", 1))
