"""Nothing is lost: reloads, killed tabs, two tabs, bad storage, backups, and the first paint."""

import json
from contextlib import suppress
from threading import Event

from playwright.sync_api import Error, expect

import fan
from fan import BOX_FAN, FAN
from fan.engine.autoplay import click_move
from fan.saves.backup import LARGEST_BACKUP
from fan.saves.store import FORMAT
from tests.boards import winning_line
from tests.saves.device import (
    BACKUP_2,
    STORAGE_1,
    STORAGE_2,
    Device,
    backup_of,
    bring_in,
    played_on_in_version_2,
    win,
)
from tests.web.player import Player
from tests.web.stored import choose_file, storing, wait_until_saved

DEAL = "?game=fan&deal=2"
START = fan.deal(FAN, 2)
LINE = winning_line(FAN, 2)
BOXES = "[...document.querySelectorAll('.card')].map(card => card.getBoundingClientRect().toJSON())"
# From here on the page's writes fail as on a full disk, until `self.isFull` is false.
FILL_UP = """() => {
  const { put } = IDBObjectStore.prototype;
  self.isFull = true;
  IDBObjectStore.prototype.put = function (...values) {
    if (self.isFull) throw new DOMException("Full", "QuotaExceededError");
    return put.apply(this, values);
  };
}"""


def another_tab(player, query=""):
    return Player(player.page.context.new_page(), player.site_url).visit(query)


def kill(player):
    """Its process ends at once, with no chance to save on its way out."""
    with player.page.expect_event("crash"), suppress(Error):
        player.page.goto("chrome://kill")


def exported(player, scope):
    with player.page.expect_download() as download:
        player.page.locator(scope).get_by_role("button", name="Export", exact=True).click()
    return download.value.path().read_text()


def test_a_game_and_its_history_survive_a_reload_and_a_killed_tab(visit):
    player = visit(DEAL)
    position = player.drag_moves(START, LINE[:3])
    player.set("Autoplay", False)
    player.reload().sees(position)
    player.page.evaluate("() => { savedGames.commit = () => new Promise(() => {}); }")
    position = player.drag_moves(position, LINE[3:4])
    kill(player)
    player = another_tab(player)
    player.sees(position)
    player.press("Undo", "Undo", "Undo", "Undo")
    player.sees(START)
    player.press("Settings")
    expect(player.page.get_by_role("checkbox", name="Autoplay")).not_to_be_checked()
    player.press("Close")

    # The page closes while Auto complete's cards are still in the air.
    position, line = START, list(LINE)
    while not fan.is_descending(fan.play(position, line[0])):
        position = player.drag_moves(position, [line.pop(0)])
    player.page.emulate_media(reduced_motion="no-preference")
    player.drag_moves(position, line[:1])
    player.page.close()
    assert another_tab(player).figures()["Won"] == "1"


def test_the_clock_stops_while_the_page_is_hidden(visit):
    skip = """const now = performance.now.bind(performance);
      performance.now = () => now() + (self.skip ?? 0);"""
    player = visit(DEAL, before=skip)
    player.click("AS")
    show = """([hidden, skip]) => {
      self.skip = skip;
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    player.page.evaluate(show, [True, 600_000])
    player.page.evaluate(show, [False, 7_200_000])
    assert player.page.locator("#clock").inner_text().startswith("10:")


def test_tabs_follow_one_game_but_each_keeps_its_own_player_and_board(visit):
    first = visit(before=storing(STORAGE_1))
    expect(first.page.locator("#moves")).to_have_text("4 moves")
    expect(first.page.locator("#notice")).to_be_hidden()
    second = another_tab(first)
    first.press("Redo")
    expect(second.page.locator("#moves")).to_have_text("5 moves")
    piles = first.piles()
    assert second.piles() == piles

    second.sign_in("Bo")
    second.open_deal(7)
    expect(second.page.locator("#player")).to_have_text("Bo")
    second.page.close()
    first.reload()
    expect(first.page.locator("#player")).to_have_text("Zoë <b>")
    assert first.piles() == piles

    first.visit("?game=box-fan&deal=9").sees(fan.deal(BOX_FAN, 9))
    first.page.go_back()
    assert first.ready().piles() == piles


def test_version_2_moves_into_the_database_and_its_open_tab_loses_nothing(visit):
    player = visit(before=storing(STORAGE_2))
    expect(player.page.locator("#moves")).to_have_text("5 moves")
    expect(player.page.locator("#notice")).to_be_hidden()
    player.page.wait_for_function(
        "() => !Object.keys(localStorage).some(k => /:(round|record):/.test(k))"
    )

    old_tab = player.page.context.new_page()
    old_tab.goto(player.site_url + "licences.html")
    old_tab.evaluate("entry => localStorage.setItem(...entry)", played_on_in_version_2(9))
    expect(player.page.locator("#moves")).to_have_text("9 moves")
    player.reload().choose_game(FAN)
    assert player.figures()["Won"] == "3"


def test_a_failure_to_save_shows_until_it_is_over_and_overwrites_no_other_tab(visit):
    first = visit(DEAL)
    position = first.drag_moves(START, LINE[:1])
    second, notice = another_tab(first), first.page.locator("#notice")
    first.page.evaluate(FILL_UP)
    aside = next(move for move in fan.legal_moves(position) if move != LINE[1])
    first.drag_moves(position, [aside])
    expect(notice).to_contain_text("not being saved")
    expect(notice.get_by_role("button")).to_have_text(["Export"])
    bring_in(rescued := Device().tab(), exported(first, "#notice"))
    assert rescued.round.node.moves == (LINE[0], aside)

    position = second.drag_moves(position, LINE[1:6])
    wait_until_saved(second.page, journals=1)
    first.page.evaluate("() => { self.isFull = false; }")
    expect(notice).to_be_hidden()
    expect(first.page.locator("#moves")).to_have_text("6 moves")
    first.sees(position)
    second.press("Settings")
    bring_in(rescued := Device().tab(), exported(second, "#settings"))
    assert {node.move for node in rescued.round.node.path[1].children} == {aside, LINE[1]}


def test_a_database_that_the_browser_wipes_or_a_later_version_takes_is_noticed(visit):
    player = visit(DEAL)
    page, notice = player.page, player.page.locator("#notice")
    position = player.drag_moves(START, LINE[:2])
    wait_until_saved(page)
    wipe = {"origin": page.evaluate("location.origin"), "storageTypes": "indexeddb"}
    page.context.new_cdp_session(page).send("Storage.clearDataForOrigin", wipe)
    expect(notice).to_contain_text("not being saved")
    expect(notice).to_be_hidden()
    player.reload().sees(position)

    page.evaluate(f"void indexedDB.open('fan-solitaire', {FORMAT + 1})")
    expect(notice).to_contain_text("newer version")
    player.sees(player.drag_moves(position, LINE[2:3]))


def test_play_goes_on_and_can_be_exported_where_all_storage_is_forbidden(visit):
    forbidden = """for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
      Object.defineProperty(window, name, {
        get() { throw new DOMException("Denied", "SecurityError"); } }); }"""
    player = visit(DEAL, before=forbidden)
    expect(player.page.locator("#notice")).to_contain_text("blocked")
    player.click("AS")
    player.sees_card_in("AS", "foundation-S")
    bring_in(rescued := Device().tab(), exported(player, "#notice"))
    assert rescued.round.node.move_count == 1


def test_damage_is_told_until_it_is_dismissed(visit):
    damaged = {"fan-solitaire:settings": "{", "fan-solitaire:picture": '{"body":7}'}
    notice = visit(DEAL, before=storing(damaged)).page.locator("#notice")
    expect(notice).to_contain_text("set aside")
    notice.get_by_role("button", name="Dismiss").click()
    expect(notice).to_be_hidden()


def test_export_and_import(visit, tmp_path):
    player = visit("?game=box-fan&deal=617")
    position = player.drag_moves(fan.deal(BOX_FAN, 617), winning_line(BOX_FAN, 617)[:3])
    player.sign_in("Ada")
    player.press("Settings")
    expect(player.page.locator("#backup-last")).to_contain_text("No backup")
    text = exported(player, "#settings")
    expect(player.page.locator("#backup-last")).to_contain_text("Last backup")
    with (tmp_path / "huge").open("wb") as huge:
        huge.truncate(LARGEST_BACKUP + 1)
    (tmp_path / "cut").write_text(text[:-9])
    (tmp_path / "deep").write_text("[" * 10**6 + "]" * 10**6)
    (tmp_path / "whole").write_text(text)
    (tmp_path / "edited").write_text(json.dumps(json.loads(text), indent=2), "utf-8-sig")

    player = visit()
    player.press("Settings")
    for name, words in [
        ("huge", "larger than 500 MB"),
        ("cut", "not valid JSON"),
        ("whole", "1 player added. 1 result added. 1 unfinished game added. Signed in as Ada."),
        ("deep", "That file was not imported."),
        ("edited", "Everything in it was already here."),
    ]:
        with player.page.expect_file_chooser() as chooser:
            player.press("Import")
        chooser.value.set_files(tmp_path / name)
        expect(player.page.locator("#backup-result")).to_contain_text(words)
    player.page.get_by_role("checkbox", name="Sounds").check()
    choose_file(player, text)
    expect(player.page.locator("#backup-result")).to_contain_text("Your settings are unchanged.")
    player.press("Use the file’s settings")
    expect(player.page.get_by_role("checkbox", name="Sounds")).not_to_be_checked()

    win(guest := Device().tab())
    choose_file(player, backup_of(guest))
    player.press("Add them to Ada")
    expect(player.page.locator("#backup-result")).to_contain_text("1 result added.")
    player.press("Close")
    player.sees(position)
    player.choose_game(FAN)
    assert player.figures()["Won"] == "1"


def test_a_new_phone_takes_one_share_and_one_open_even_in_another_language(visit):
    share = """navigator.canShare = () => true;
      navigator.share = async ({ files }) => { self.shared = await files[0].text(); };"""
    old = visit(before=share)
    old.press("Settings")
    choose_file(old, BACKUP_2.replace('"language":""', '"language":"fr"'))
    expect(old.page.locator("html")).to_have_attribute("lang", "fr")
    expect(old.ready().page.locator("#backup-result")).to_contain_text("Zoë <b>")
    old.page.locator("#backup-send").click()
    session = Device().tab()
    bring_in(session, old.page.wait_for_function("() => self.shared").json_value())
    assert (session.players.name, session.variant, session.round.code) == (
        "Zoë <b>",
        BOX_FAN,
        "617",
    )


def test_the_table_is_painted_before_python_and_early_input_is_honoured(new_page, host):
    def load_slowly():
        host.faults["*.wasm"] = gate = Event()
        player.page.goto(host.url)
        expect(player.page.locator("[data-pile]")).to_have_count(52)
        player.sees_state("loading")
        return gate

    player = Player(new_page(viewport={"width": 390, "height": 844}), host.url)
    player.page.context.route("**/*.wasm", lambda route: route.continue_())  # keeps it uncached
    gate = load_slowly()
    position = fan.deal(FAN, int(player.page.locator("body").get_attribute("data-first-deal")))
    player.sees(position)
    move = fan.solve(position).moves[0]
    player.page.mouse.dblclick(*player.point(move.card))
    player.page.get_by_role("link", name="How to play").click()
    expect(player.page.get_by_role("dialog")).to_contain_text("send all 52 cards home")
    player.press("Close")
    gate.set()
    position = fan.play(position, click_move(position, move.card))
    player.ready().sees(position)
    expect(player.page.locator("#moves")).to_have_text("1 move")

    player.set("Left-handed layout", True)
    gate = load_slowly()
    player.sees(position)
    painted = player.page.evaluate(BOXES)
    gate.set()
    player.ready()
    assert player.page.evaluate(BOXES) == painted


def test_the_rules_read_without_any_script(new_page, site_url):
    page = new_page(java_script_enabled=False)
    page.goto(site_url)
    for heading in ("The Fan", "Box Fan", "Common questions"):
        expect(page.get_by_role("heading", name=heading, exact=True)).to_be_visible()
