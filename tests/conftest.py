import pytest

from tests.modes.table import OPEN_HOSTS
from tests.projects import copy_project
from tests.saves.device import Device
from web.site.assemble import build
from web.site.project import Project


@pytest.fixture(scope="session")
def site(tmp_path_factory, request):
    """The built site's folder. Under xdist, the first worker to get here builds it for all."""
    shared = tmp_path_factory.getbasetemp()
    if hasattr(request.config, "workerinput"):
        shared = shared.parent
    with Project(shared).locked():
        if not (shared / "site").exists():
            build(shared / "site")
    return shared / "site"


@pytest.fixture
def project(site, tmp_path):
    """A copy of the checkout to change. It asks for `site` so that the build's cache is warm."""
    return copy_project(tmp_path / "checkout")


@pytest.fixture
def device():
    return Device()


@pytest.fixture
def session(device):
    return device.tab()


@pytest.fixture(autouse=True)
def close_hosts():
    yield
    while OPEN_HOSTS:
        OPEN_HOSTS.pop().close()
