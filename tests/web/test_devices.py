"""What differs from one browser to the next, against stand-ins."""

import json

from playwright.sync_api import expect

from fan import FAN, deal
from tests.boards import winning_line
from tests.web.player import PHONE

DEAL = "?game=fan&deal=2"
MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Safari/605.1.15"
INSTALLED = """navigator.standalone = true;
navigator.share = ({ files }) => new Promise((resolve, reject) => {
  self.sheet = { files, resolve, reject: name => reject(new DOMException("", name)) };
});"""
SAFARI = """navigator.standalone = false;
self.asked = 0;
if (navigator.storage) navigator.storage.persist = async () => ++self.asked < 0;"""


def test_an_installed_iphone_app_exports_by_the_share_sheet(visit_alone):
    player = visit_alone(DEAL, before=INSTALLED, **PHONE)
    page, result = player.page, player.page.locator("#backup-result")
    player.press("Settings")
    for end, words in [
        ("sheet.reject('AbortError')", "Nothing was exported."),
        ("sheet.reject('DataError')", "would not share the file."),
        ("sheet.reject('NotAllowedError')", "The backup is ready."),  # for a second press
        ("sheet.resolve()", "Exported as fan-solitaire-"),
    ]:
        page.evaluate("self.sheet = null")
        while not page.evaluate("Boolean(self.sheet)"):  # a quick second press is ignored
            player.press("Export")
        expect(result).to_be_empty()
        page.evaluate(end)
        expect(result).to_contain_text(words)
    assert json.loads(page.evaluate("sheet.files[0].text()"))


def test_wins_bring_the_offer_of_lasting_storage_and_then_a_macs_install_steps(visit_alone):
    player = visit_alone(DEAL, before=SAFARI, user_agent=MAC)
    page, offer = player.page, player.page.locator("#offer")
    player.finish(deal(FAN, 2), winning_line(FAN, 2))
    player.sees_state("won")
    player.open_deal(4)
    expect(offer).to_contain_text("may erase your wins")
    assert page.evaluate("asked") == 0
    player.press("Keep them")
    expect(offer).to_contain_text("made no promise")
    player.finish(deal(FAN, 4), winning_line(FAN, 4))
    player.sees_state("won")
    player.open_deal(5)
    expect(offer).to_contain_text("Add to Dock")
    assert page.evaluate("asked") == 1


def test_new_deal_deals_in_a_browser_that_forbids_workers(visit):
    forbid = "self.Worker = function () { throw new DOMException('', 'SecurityError'); }"
    player = visit(DEAL, before=forbid)
    player.press("New deal")
    expect(player.message).to_contain_text("no promise of a win")
    expect(player.page.locator("#board-label")).to_have_text("Any shuffle")
    assert player.deal_number() != 2
    assert player.page.locator("[data-card]").evaluate_all("all => all.every(c => !c.translate)")


def test_a_browser_without_has_is_told_which_it_needs(new_page, site_url):
    page = new_page()
    page.add_init_script("CSS.supports = condition => !condition.includes(':has')")
    page.goto(site_url)
    expect(page.locator("#failure-reason")).to_contain_text("Firefox 121")


def test_settings_shows_the_language_of_a_link_and_can_leave_it(visit_alone):
    player = visit_alone(DEAL + "&lang=de")
    page, language = player.page, player.page.locator("select[name=language]")
    page.locator('[data-action="settings"]').click()
    expect(language).to_have_value("de")
    with page.expect_event("load"):
        language.select_option("")  # which is what was stored all along
    player.ready()
    expect(language).to_be_visible()
    expect(language).to_have_value("")
    assert "lang" not in page.url
