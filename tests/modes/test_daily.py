"""The daily boards."""

from datetime import date

import pytest

from fan import BOX_FAN, FAN
from fan.modes.sharing import share_game
from tests.boards import winning_line
from tests.saves.device import sign_in

DEAL = "?game=fan&deal=2"
LINE = winning_line(FAN, 2)

from tests.modes.test_play import finish


def test_a_daily_link_waits_for_a_name_even_over_a_reload(visit):
    table = visit("?game=box-fan&daily=2026-12-24").reload()
    assert (table.scene.dialog, table.address) == ("players", "?game=box-fan&daily=2026-12-24")
    then = table.modes.dialog.then
    sign_in(table.session, "Ada")
    then()
    assert (table.position.variant, table.scene.label) == (BOX_FAN, "Daily, 2026-12-24")
    assert not table.scene.dialog


@pytest.mark.parametrize(
    ("day", "words"),
    [("1999-01-01", "first daily board was on 2026-01-01"), ("2026-12-26", "not open yet")],
)
@pytest.mark.parametrize("more", ["", "&moves=R"])
def test_a_day_with_no_board_is_refused(visit, day, words, more):
    table = visit(f"?game=la-belle-lucie&daily={day}{more}")
    assert words in table.words
    assert (table.scene.mode, table.scene.dialog, table.session.round.day) == ("play", "", None)


@pytest.mark.parametrize(("day", "has_streak"), [(25, True), (20, False)])
def test_only_a_daily_board_of_the_streak_tells_of_it(visit, day, has_streak):
    table = visit()
    sign_in(table.session, "Ada")
    table.modes.dealer.open_daily(FAN, date(2026, 12, day))
    finish(table, winning_line(FAN, int(table.session.round.code)))
    share_game(table.modes, table.session.round)
    for text in (table.words, " ".join(table.host.shared[0])):
        assert ("Daily streak" in text) == has_streak
    assert f"daily=2026-12-{day}" in table.host.shared[0][-1]


def test_today_opens_the_board_and_then_the_calendar(visit):
    table = visit()
    sign_in(table.session, "Ada")
    table.modes.dealer.open_today()
    assert (table.scene.label, table.scene.dialog) == ("Daily", "")
    table.modes.dealer.open_today()
    assert table.scene.dialog == "calendar"
