import gzip
from pathlib import Path

import pytest

from fan import deal
from fan.dealing import tables
from fan.dealing.grades import has_grade
from fan.dealing.shuffles import winning_line
from fan.dealing.tables import first_deals, module_name
from fan.games import VARIANTS
from tests.coach.tasks import finish

MODULES = [path for path in Path(tables.__file__).parent.glob("*.py") if path.stem != "__init__"]


def test_each_game_has_its_tables_and_together_they_are_small():
    assert {path.stem for path in MODULES} == set(map(module_name, VARIANTS.values()))
    assert sum(len(gzip.compress(path.read_bytes())) for path in MODULES) < 5_000 * len(MODULES)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_first_deals_are_winnable_and_easy(variant):
    numbers = first_deals(variant)
    assert len(set(numbers)) == len(numbers) >= 4
    for position in (deal(variant, number) for number in numbers):
        assert finish(winning_line(position))
        assert finish(has_grade(position, "easy"))
