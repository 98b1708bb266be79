"""A game's own page, as a player meets it."""

import re
from threading import Event

from playwright.sync_api import expect

from fan import BOX_FAN, FAN, deal
from tests.web.player import Player
from tests.web.test_languages import choose, sees_language
from tests.web.test_offline import clear_http_cache


def test_a_games_page_opens_it_follows_the_table_and_shares_saves_and_the_offline_copy(
    new_page, host
):
    page = new_page(service_workers="allow", reduced_motion="reduce")
    player, rules = Player(page, host.url), page.locator("#help [data-about]:visible")
    host.faults["runtime/*.wasm"] = rest = Event()
    page.goto(host.url + "fr/box-fan/?deal=617")
    expect(page.locator("#loading-text")).to_contain_text("%")
    assert host.bytes_before_runtime() <= 150_000
    page.locator("#early-help").click()
    expect(rules).to_have_attribute("data-about", "box-fan")
    page.keyboard.press("Escape")
    rest.set()
    player.ready().sees(deal(BOX_FAN, 617))
    sees_language(page, "fr", "Annuler")
    page.locator("#hint").click()
    player.click(page.locator('[data-hint="from"]').get_attribute("data-card"))
    expect(page.locator("#moves")).to_have_text("1 coup")
    played = player.piles()
    page.wait_for_function("navigator.serviceWorker.controller")
    assert host.bytes_sent() <= 5_000_000

    host.stop()
    clear_http_cache(page)
    sees_language(player.reload().page, "fr", "Annuler")
    choose(player, "en")
    page.wait_for_function("history.state.startsWith('0|')")
    expect(page).to_have_url(re.compile(f"^{host.url}box-fan/"))
    assert player.piles() == played
    expect(page).to_have_title(re.compile("^Box Fan"))

    page.locator("#game").click()
    page.locator('[data-action="game"][data-value="trefoil"]').click()
    expect(page).to_have_url(re.compile(f"^{host.url}trefoil/"))
    expect(page).to_have_title(re.compile("^Trefoil"))
    page.keyboard.press("?")
    expect(rules).to_have_attribute("data-about", "trefoil")

    assert player.visit("de/box-fan").piles() == played
    sees_language(page, "de", "Zurück")
    player.visit("?deal=2").sees(deal(FAN, 2))


def test_a_change_of_language_holds_for_the_history_under_it(visit_alone):
    player = visit_alone("?game=fan&deal=2&lang=de")
    choose(player, "es")
    player.page.wait_for_function("history.state.startsWith('0|')")
    sees_language(player.reload().page, "es", "Deshacer")


def test_a_query_outranks_the_pages_game_and_language(new_page, site_url):
    page = new_page()
    page.goto(site_url + "fr/box-fan/?game=fan&deal=2&lang=en", wait_until="commit")
    page.wait_for_url(lambda url: "/fr/" not in url)
    Player(page, site_url).ready().sees(deal(FAN, 2))
    sees_language(page, "en", "Undo")
    page.keyboard.press("?")
    expect(page.locator("#help [data-about]:visible")).to_have_attribute("data-about", "fan")


def test_without_scripts_it_reads_as_that_games_rules(new_page, site_url):
    page = new_page(java_script_enabled=False)
    page.goto(site_url + "box-fan/")
    expect(page.get_by_role("heading", name="How often can Box Fan be won?")).to_be_visible()
    page.get_by_role("link", name="Trefoil").click()
    expect(page.get_by_role("heading", name=re.compile("^How often"))).to_contain_text("Trefoil")
