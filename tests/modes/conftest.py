from functools import partial

import pytest

from tests.modes.table import Table


@pytest.fixture
def visit(device):
    return partial(Table, device)
