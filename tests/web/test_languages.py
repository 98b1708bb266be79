from threading import Event

import pytest
from playwright.sync_api import expect

from tests.hosting import hosted
from tests.projects import copy_project
from tests.pseudo_language import CODE, add_pseudo_language, stretched
from tests.web.player import PHONE, Player
from tests.web.tour import ENGLISH, UNFIT, Tour
from web.site.assemble import build

SMALLEST = PHONE | {"viewport": {"width": 320, "height": 568}}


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


def choose(player, code):
    player.page.locator('[data-action="settings"]').click()
    with player.page.expect_event("load"):
        player.page.locator("select[name=language]").select_option(code)
    player.ready().page.locator("#settings[open] .close").click()


def test_the_browsers_language_comes_first_and_settings_and_links_override_it(new_page, host):
    page = new_page(locale=CODE, service_workers="allow", reduced_motion="reduce")
    player = Player(page, host.url)
    host.faults["runtime/*.wasm"] = rest = Event()
    page.goto(host.url + "?game=fan&deal=2")
    expect(page.locator("#loading-text")).to_contain_text("%")
    sees_language(page, CODE, stretched("Undo"))
    assert page.evaluate(ENGLISH) == []
    assert host.bytes_before_runtime() <= 150_000
    assert all(CODE in name for name, _ in host.sent if name.startswith("languages/"))
    rest.set()
    player.ready().click("AS")
    piles = player.piles()
    page.wait_for_function("navigator.serviceWorker.controller")

    host.stop()
    choose(player, "en")
    sees_language(page, "en", "Undo")
    assert player.piles() == piles
    player.visit(f"?lang={CODE}")
    sees_language(page, CODE, stretched("Undo"))
    expect(page.locator("#moves")).to_contain_text(stretched("move")[:4])
    page.goto(host.url + "?lang=tlh")
    sees_language(page, "en", "Undo")


def test_a_language_that_does_not_arrive_leaves_english(new_page, host):
    host.faults["languages/*"] = "missing"
    player = Player(new_page(locale=CODE, expected_errors=["404"]), host.url).visit()
    sees_language(player.page, "en", "Undo")


def test_every_screen_is_translated_and_fits_when_stretched(new_page, host):
    page = new_page(locale=CODE, reduced_motion="reduce", **SMALLEST)
    assert Tour(Player(page, host.url).visit(), [ENGLISH, UNFIT]).everything() == {}

    page.locator("#hint span").evaluate("node => node.textContent = 'Unmarked'.repeat(9)")
    page.locator("#hint span").evaluate("node => node.style.whiteSpace = 'nowrap'")
    assert page.evaluate(ENGLISH) and page.evaluate(UNFIT)
