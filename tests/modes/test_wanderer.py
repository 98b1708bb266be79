"""Features meet: each mode is interrupted at random, and the screen must stay truthful."""

import pytest

from fan.modes.mode import Mode
from fan.session.round import Round
from fan.tree import Node
from tests.modes.wanderer import Wanderer

MODES = ("play", "lesson", "review", "puzzle", "tutorial", "drill", "editor")
INTERRUPTIONS = ("change_player", "back", "change_tab", "reload", "use_the_toolbar")


def test_no_mode_is_upset_by_anything_that_a_player_or_a_browser_does():
    unmet = {mode: list(INTERRUPTIONS) for mode in MODES}
    for seed in range(8):
        Wanderer(seed).run(250, unmet)
    assert unmet == {mode: [] for mode in MODES}


@pytest.mark.parametrize(
    ("owner", "name"), [(Node, "note_shown"), (Round, "note_help"), (Mode, "undo")]
)
def test_it_notices_a_part_that_does_nothing(monkeypatch, owner, name):
    monkeypatch.setattr(owner, name, lambda *arguments: None)
    with pytest.raises(AssertionError):
        for seed in range(12):
            Wanderer(seed).run(250)
