import runpy
import sys

import pytest

from fan.dealing.tables import tables_of
from fan.games import TREFOIL, VARIANTS
from web.site import tables as maker


def run(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", ["tables", *arguments])
    maker.main()


@pytest.fixture
def made(monkeypatch, tmp_path):
    """Makes a small module for Trefoil, and reads it back."""
    small = {"DAYS": 12, "FEWEST_OF_A_GRADE": 0, "SURVEYED": 30}
    for name, value in (small | {"EASY_DEALS_PER_FIRST_DEAL": 1, "DEALS_IN_THE_DIGEST": 1}).items():
        monkeypatch.setattr(maker, name, value)
    path = tmp_path / "trefoil.py"
    monkeypatch.setattr(maker, "path_of", lambda variant: path)

    def make(*options):
        if options:
            path.touch()
        run(monkeypatch, "trefoil", "--jobs", "1", *options)
        return runpy.run_path(path)["TABLES"]

    return make


def test_it_writes_a_module_whose_boards_are_those_that_the_game_has(made):
    new, kept = made(), tables_of(TREFOIL)
    assert 0 < new.won < new.surveyed == 30
    assert (new.daily_choices, new.daily_grades) == (
        kept.daily_choices[:12],
        kept.daily_grades[:12],
    )


def test_regrading_keeps_each_days_own_board_and_adds_the_spares_that_are_needed(made, monkeypatch):
    monkeypatch.setattr(maker, "FEWEST_OF_A_GRADE", 5)
    new, kept = made("--regrade"), tables_of(TREFOIL)
    assert (new.won, new.daily_choices[:12]) == (kept.won, kept.daily_choices[:12])
    assert min(map(new.daily_grades.count, "emh")) == 5
    assert len(new.daily_choices) == len(new.daily_grades) >= 15


def test_a_new_survey_changes_only_the_counts(made, monkeypatch):
    monkeypatch.setattr(maker, "_verdict", lambda _, number: ("won", "unknown")[number % 4 == 0])
    assert made("--survey") == tables_of(TREFOIL)._replace(won=7500, undecided=2500)


def test_a_game_whose_deals_are_all_alike_is_refused(made, monkeypatch, capsys):
    monkeypatch.setattr(maker, "FEWEST_OF_A_GRADE", 1)
    monkeypatch.setattr(maker, "_grade", lambda *_: "medium")
    monkeypatch.setattr(maker, "_first_proved", lambda *_: 0)
    with pytest.raises(SystemExit):
        made("--regrade")
    assert "too few of this game's deals are easy" in capsys.readouterr().err


def test_a_deal_that_an_earlier_day_has_is_passed_over(monkeypatch):
    monkeypatch.setattr(maker, "DAYS", 2)
    monkeypatch.setattr(maker, "candidate", lambda variant, index, attempt: attempt + 1)
    assert maker._own_boards(TREFOIL, jobs=1) == [0, 1]


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_the_students_still_play_as_they_did_when_they_graded_the_tables(variant):
    advice = "The method's first techniques have changed: see Grades in docs/deals.md."
    assert maker.students_digest(variant) == tables_of(variant).graded_by, advice


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_no_module_was_edited_since(variant):
    assert maker.source_of(variant, tables_of(variant)) == maker.path_of(variant).read_text()


def test_it_never_replaces_a_games_boards(monkeypatch, capsys):
    with pytest.raises(SystemExit, match="2"):
        run(monkeypatch, "fan")
    assert "fan.py exists" in capsys.readouterr().err
