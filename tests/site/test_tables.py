import runpy
import sys

import pytest

from fan.cli.console import CommandError
from fan.dealing.tables import tables_of
from fan.games import TREFOIL, VARIANTS
from web.site import tables as maker


def run(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", ["tables", *arguments])
    maker.main()


def test_it_writes_a_module_whose_boards_are_those_that_the_game_has(monkeypatch, tmp_path):
    small = {"DEALS_FOR_BANDS": 3, "DAYS": 12, "SHORT_SURVEY": 10, "FULL_SURVEY": 30}
    for name, value in small.items():
        monkeypatch.setattr(maker, name, value)
    kept, path = tables_of(TREFOIL), tmp_path / "trefoil.py"
    monkeypatch.setattr(maker, "bands_from", lambda wins: kept.bands)
    monkeypatch.setattr(maker, "path_of", lambda variant: path)
    run(monkeypatch, "trefoil", "--jobs", "1")
    made = runpy.run_path(path)["TABLES"]
    assert 0 < made.won < made.surveyed == 30
    assert made.first_deals == kept.first_deals
    assert made.daily_choices == kept.daily_choices[:12]
    assert made.daily_grades == kept.daily_grades[:12]


def test_a_deal_that_an_earlier_day_has_is_passed_over(monkeypatch):
    monkeypatch.setattr(maker, "DAYS", 2)
    monkeypatch.setattr(maker, "candidate", lambda variant, index, attempt: attempt + 1)
    days = maker._daily_boards(TREFOIL, tables_of(TREFOIL).bands, jobs=1)
    assert [attempt for attempt, _ in days] == [0, 1]


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_no_module_was_edited_since(variant):
    assert maker.source_of(variant, tables_of(variant)) == maker.path_of(variant).read_text()


def test_it_never_replaces_a_games_boards(monkeypatch, capsys):
    with pytest.raises(SystemExit, match="2"):
        run(monkeypatch, "fan")
    assert "fan.py exists" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("wins", "hard", "medium", "easy"),
    [
        ([0] * 10 + [40] * 10, range(1), range(8, 20), 24),
        ([0] * 17 + [12, 13, 40], range(1), range(4, 10), 12),
        ([0, 5] + [6] * 8 + [40] * 10, range(7), range(12, 21), 24),
    ],
    ids=["the usual", "a hard game", "an easy game"],
)
def test_easy_and_hard_each_take_a_tenth_of_the_deals(wins, hard, medium, easy):
    assert maker.bands_from(wins) == {"easy": range(easy, 41), "medium": medium, "hard": hard}


@pytest.mark.parametrize("wins", [0, 40])
def test_a_game_whose_deals_are_all_alike_is_refused(wins):
    with pytest.raises(CommandError, match="cannot tell"):
        maker.bands_from([wins] * 20)
