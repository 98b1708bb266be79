import pytest

from fan import BOX_FAN, FAN, deal
from fan.dealing.grades import count_wins, grade_of, has_grade
from fan.dealing.tables import tables_of
from tests.coach.tasks import finish

# The first release's wins for deals 1 to 30. If a pin fails, mend the code and not the pin.
RELEASED = {
    FAN: "0 10 37 0 0 0 0 0 0 8 34 0 19 0 0 0 4 5 0 0 9 0 0 0 30 19 0 0 3 0",
    BOX_FAN: "2 24 26 18 0 0 0 0 0 0 7 0 1 25 5 1 0 16 0 0 0 1 5 2 0 0 0 3 3 0",
}
RELEASED_BANDS = {"easy": range(24, 41), "medium": range(8, 20), "hard": range(1)}


def released_wins(variant):
    return enumerate(map(int, RELEASED[variant].split()), 1)


@pytest.mark.parametrize("variant", RELEASED, ids=str)
def test_released_grades_do_not_drift(variant):
    assert tables_of(variant).bands == RELEASED_BANDS
    for number, wins in released_wins(variant):
        assert finish(count_wins(deal(variant, number))) == wins


def test_stopping_early_gives_the_grade_of_all_the_tries():
    for number, wins in released_wins(FAN):
        for grade, band in RELEASED_BANDS.items():
            assert finish(has_grade(deal(FAN, number), grade)) == (wins in band)


def test_a_deal_that_starts_badly_is_soon_given_up():
    tries = {grade: len(list(has_grade(deal(FAN, 1), grade))) for grade in RELEASED_BANDS}
    assert tries == {"easy": 4, "medium": 10, "hard": 40}


def test_a_deal_between_two_grades_is_labelled_with_the_nearer():
    for number, wins in released_wins(FAN):
        expected = "hard" if wins < 4 else "medium" if wins < 22 else "easy"
        assert finish(grade_of(deal(FAN, number))) == expected
