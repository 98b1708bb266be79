import pytest

from fan import FAN, LA_BELLE_LUCIE, SHAMROCKS, variant_named
from fan.text.rules import house_line, rules_of, set_up


@pytest.mark.parametrize(
    ("variant", "words"),
    [
        (FAN, "Deal numbers match PySolFC’s."),
        (LA_BELLE_LUCIE, "but the redeals differ"),
        (SHAMROCKS, "its numbered deals differ"),
        (variant_named("la-belle-lucie,kings=beneath"), "its numbered deals differ"),
    ],
    ids=str,
)
def test_what_is_said_of_deal_numbers_follows_from_the_rules(variant, words):
    assert words in set_up(variant)[-1]


def test_house_rules_are_told_as_they_are():
    variant = variant_named("la-belle-lucie,spaces=kings,redeals=0,draws=1")
    assert house_line(variant)[1:] == ["No redeal.", "One draw per game.", "Kings fill spaces."]
    assert "redeal" not in " ".join(rules_of(variant))
