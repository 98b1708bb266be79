import pytest

from fan import BOX_FAN, FAN, LA_BELLE_LUCIE, deal, is_won, method, play, variant_named
from fan.dealing.grades import grade_of, has_grade, students, wins
from fan.engine.deals import GRADES
from fan.formats.house_rules import house_game
from fan.games import VARIANTS
from tests.coach.tasks import finish


def end_of_game(position, known):
    for before, advice in method.play(position, known):
        position = play(before, advice.move)
    return position


@pytest.mark.parametrize(
    ("variant", "newest"),
    [(FAN, ["pin", "trace", "compare"]), (BOX_FAN, ["trace", "count", "clear"])],
    ids=["fan", "box-fan"],
)
def test_each_student_knows_one_more_technique(variant, newest):
    assert [method.techniques(variant)[known - 1].key for known in students(variant)] == newest


@pytest.mark.parametrize("variant", [FAN, LA_BELLE_LUCIE], ids=lambda variant: variant.key)
def test_stopping_early_gives_the_grade_of_all_three_whole_games(variant):
    met = set()
    for position in (deal(variant, number) for number in range(1, 21)):
        won = sum(is_won(end_of_game(position, known)) for known in students(variant))
        expected = ("hard", "medium", "medium", "easy")[won]
        assert finish(grade_of(position)) == expected
        assert [grade for grade in GRADES if finish(has_grade(position, grade))] == [expected]
        met.add(expected)
    assert met == set(GRADES)


def test_a_win_that_takes_a_fourth_deal_is_not_counted():
    variant, met = variant_named("la-belle-lucie,spaces=kings,redeals=5"), set()
    known = students(variant)[0]
    for position in (deal(variant, number) for number in range(1, 16)):
        end = end_of_game(position, known)
        assert finish(wins(position, known)) == (is_won(end) and end.deal_count <= 3)
        met |= {end.deal_count} if is_won(end) else set()
    assert met >= {3, 4}


def test_every_student_knows_a_technique_that_the_game_has():
    for variant in (*VARIANTS.values(), house_game({"redeals": "0"})):
        assert students(variant)[-1] <= len(method.techniques(variant))
