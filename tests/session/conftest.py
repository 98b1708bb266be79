import pytest

from tests.saves.device import Device


@pytest.fixture
def device():
    return Device()


@pytest.fixture
def session(device):
    return device.tab()
