import pytest
from playwright.sync_api import expect

from fan.site.assemble import build
from tests.hosting import hosted, run_python
from tests.projects import copy_project
from tests.pseudo_language import CODE, add_pseudo_language, stretched
from tests.web.player import Player


@pytest.fixture(scope="module")
def pseudo_site(site, tmp_path_factory):
    project = copy_project(tmp_path_factory.mktemp("pseudo"))
    add_pseudo_language(project)
    build(project.root / "_site", project=project)
    return project.root / "_site"


@pytest.fixture
def host(pseudo_site):
    with hosted(pseudo_site) as host:
        yield host


def sees_language(page, code, undo):
    expect(page.locator("html")).to_have_attribute("lang", code)
    expect(page.get_by_role("button", name=undo, exact=True)).to_be_visible()


def test_basic(new_page, host):
    page = new_page(locale=CODE)
    Player(page, host.url).visit()
    sees_language(page, CODE, stretched("Undo"))
    page.screenshot(path="/tmp/build/p.png")
    with page.expect_event("load"):
        run_python(page, "from web.browser import language as l\nl.install()\nl.follow('en')")
    sees_language(page, "en", "Undo")
