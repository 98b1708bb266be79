from datetime import date

import pytest

from fan import BOX_FAN, FAN
from fan.cli import daily
from fan.dealing.daily import daily_deal
from fan.dealing.shuffles import winning_line
from fan.games import VARIANTS


def test_prints_the_days_deal_number(fan):
    expected = daily_deal(BOX_FAN, date(2027, 1, 31))
    assert fan("daily", "box-fan", "2027-01-31") == (0, f"{expected}\n", "")


def test_each_grade_has_a_board_and_one_of_them_is_the_days_own(fan):
    command = ("daily", "fan", "2027-01-31")
    boards = {fan(*command, "--grade", grade).out for grade in ("easy", "Medium", "hard")}
    assert len(boards) == 3 and fan(*command).out in boards
    status, _, error = fan(*command, "--grade", "fiendish")
    assert status == 2 and "fiendish" in error


def test_the_proof_is_of_the_grade_asked_for(fan, monkeypatch):
    monkeypatch.setattr(daily, "daily_deal", lambda _, day, grade: 1 if grade == "hard" else 2)
    command = ("daily", "fan", "9999-12-31", "--prove", 1, "--jobs", 1, "--grade")
    assert [fan(*command, grade)[0] for grade in ("easy", "hard")] == [0, 1]


def test_the_day_is_today_unless_given(fan):
    before = date.today()
    number = int(fan("daily", "fan").out)
    assert number in {daily_deal(FAN, before), daily_deal(FAN, date.today())}


def test_a_house_game_has_no_daily_board(fan):
    assert fan("daily", "trefoil,redeals=1") == (
        2,
        "",
        "fan: a game with house rules has no daily board.\n",
    )


def test_proves_a_year(fan):
    status, out, _ = fan("daily", "fan", "--prove", 1, "2028-01-01")
    assert status == 0
    assert "2028-01-01 to 2028-12-31: 366 of 366 daily boards won" in out


@pytest.mark.parametrize("game", VARIANTS)
def test_proves_the_boards_of_every_game(fan, game):
    status, out, _ = fan("daily", game, "9999-12-29", "--prove", 1, "--jobs", 1)
    assert status == 0
    assert "3 of 3 daily boards won" in out


def test_a_board_that_cannot_be_won_fails_the_proof(fan, monkeypatch):
    monkeypatch.setattr(daily, "daily_deal", lambda _, day, grade: 1 if day.day == 30 else 2)
    status, out, _ = fan("daily", "fan", "9999-12-29", "--prove", 1, "--jobs", 1)
    assert status == 1
    assert out.startswith("Not proved: 9999-12-30, deal 1\n")
    assert "2 of 3 daily boards" in out


@pytest.mark.parametrize("kept", [slice(1, None), slice(-1)], ids=["illegal", "unfinished"])
def test_the_proof_does_not_trust_the_solver(fan, monkeypatch, kept):
    def cheat(position):
        return (yield from winning_line(position))[kept]

    monkeypatch.setattr(daily, "winning_line", cheat)
    status, out, _ = fan("daily", "fan", "9999-12-31", "--prove", 1)
    assert status == 1
    assert "0 of 1 daily board " in out
