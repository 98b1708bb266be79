"""Features meet: each mode is interrupted at random, and the screen must stay truthful."""

from collections import Counter

import pytest

from fan.modes.mode import Mode
from fan.session.round import Round
from fan.tree import Node
from tests.modes.wanderer import Wanderer

MODES = ("play", "lesson", "review", "puzzle", "tutorial", "drill", "editor")
INTERRUPTIONS = ("back", "reload", "use_the_toolbar", "change_tab", "change_player")


def test_no_mode_is_upset_by_anything_that_a_player_or_a_browser_does():
    met = sum((Wanderer(seed).run(250).met for seed in range(8)), Counter())
    assert [(m, act) for m in MODES for act in INTERRUPTIONS if not met[m, act]] == []


@pytest.mark.parametrize(
    ("owner", "name"), [(Node, "note_shown"), (Round, "note_help"), (Mode, "undo")]
)
def test_it_notices_a_part_that_does_nothing(monkeypatch, owner, name):
    monkeypatch.setattr(owner, name, lambda *arguments: None)
    with pytest.raises(AssertionError):
        for seed in range(12):
            Wanderer(seed).run(250)
