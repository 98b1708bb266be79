"""Every kind of link, opened by somebody who has another game on the table."""

import pytest

from fan import BOX_FAN, FAN
from fan.modes import commands
from tests.modes.table import Table
from tests.modes.test_hints import follow_hint
from tests.saves.device import Device

OVER = {
    "nothing": lambda table: table,
    "review": lambda table: follow_hint(table).do(commands.review),
}


def opened_elsewhere(table):
    friend = Table(Device(), "?game=fan&deal=2")
    return Table(friend.device, table.address, friend.session.tab)


@pytest.mark.parametrize("over", OVER)
@pytest.mark.parametrize(
    "opening", [(commands.learn, "home"), (commands.learn, "pin.small"), (commands.puzzles,)]
)
def test_an_exercise_brings_its_game_to_the_table(visit, opening, over):
    table = OVER[over](visit("?game=box-fan&deal=617").do(*opening))
    friend = opened_elsewhere(table)
    assert (friend.address, friend.session.variant) == (table.address, BOX_FAN)


@pytest.mark.parametrize("opening", [(commands.edit,), (commands.trace, None)])
def test_so_does_a_mode_over_the_game(visit, opening):
    table = visit("?game=box-fan&deal=617").do(*opening)
    friend = opened_elsewhere(table)
    assert (friend.scene.mode, friend.session.variant) == (table.scene.mode, BOX_FAN)


def test_the_review_of_a_game_leaves_the_table_alone(visit):
    friend = opened_elsewhere(OVER["review"](visit("?game=box-fan&deal=617")))
    assert (friend.position.variant, friend.session.variant) == (BOX_FAN, FAN)
