"""Nothing is lost: reloads, killed tabs, two tabs, bad storage, backups, and the first paint."""

import json
from threading import Event

from playwright.sync_api import expect

import fan
from fan import BOX_FAN, FAN
from fan.engine.autoplay import click_move
from fan.saves.store import FORMAT
from tests.boards import winning_line
from tests.saves.device import STORAGE_1
from tests.web.player import Player

DEAL = "?game=fan&deal=2"
START = fan.deal(FAN, 2)
LINE = winning_line(FAN, 2)
BOXES = "[...document.querySelectorAll('.card')].map(card => card.getBoundingClientRect().toJSON())"


def another_tab(player, query=""):
    return Player(player.page.context.new_page(), player.site_url).visit(query)


def storing(values):
    """A script that fills the storage before the first visit."""
    text = json.dumps(values)
    return f"if (location.host && !localStorage.length) Object.assign(localStorage, {text})"


def test_a_game_and_its_history_survive_a_reload_and_a_killed_tab(visit):
    player = visit(DEAL)
    position = player.drag_moves(START, LINE[:3])
    player.set("Autoplay", False)
    player.reload().sees(position)
    position = player.drag_moves(position, LINE[3:4])
    # As in a kill, the page gets no chance to save on its way out.
    player.page.evaluate("() => { Storage.prototype.setItem = () => {}; }")
    player.page.close()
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


def test_play_goes_on_whatever_is_wrong_with_the_storage(visit):
    forbidden = """for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get() { throw new DOMException("Denied", "SecurityError"); } }); }"""
    newer = storing({"fan-solitaire:format": str(FORMAT + 1)})
    for script, words in [(forbidden, "blocked"), (newer, "newer")]:
        player = visit(DEAL, before=script)
        expect(player.page.locator("#notice")).to_contain_text(words)
        player.click("AS")
        player.sees_card_in("AS", "foundation-S")
    assert player.page.evaluate("Object.keys(localStorage)") == ["fan-solitaire:format"]


def test_a_notice_shows_for_as_long_as_it_is_true(visit):
    fill = """() => { for (let size = 1 << 22, n = 0; size; ) {
      try { localStorage.setItem(`junk${n++}`, "x".repeat(size)); } catch { size >>= 1; } } }"""
    empty = """() => Object.keys(localStorage).forEach(
      key => key.startsWith("junk") && localStorage.removeItem(key))"""
    damaged = {"fan-solitaire:settings": "{", "fan-solitaire:picture": '{"body":7}'}
    player, position = visit(DEAL, before=storing(damaged)), START
    notice = player.page.locator("#notice")
    expect(notice).to_contain_text("set aside")
    notice.get_by_role("button", name="Dismiss").click()
    for move, script in zip(LINE, [fill, empty, fill, empty], strict=False):
        player.page.evaluate(script)
        position = player.drag_moves(position, [move])
        if script == fill:
            expect(notice).to_contain_text("nothing is saved")
        else:
            expect(notice).to_be_hidden()


def test_export_and_import(visit, tmp_path):
    player = visit(DEAL)
    position = player.drag_moves(START, LINE[:3])
    player.sign_in("Ada")
    player.press("Settings")
    with player.page.expect_download() as download:
        player.press("Export")
    download.value.save_as(backup := tmp_path / "backup.json")
    (huge := tmp_path / "huge.json").write_bytes(b" " * 11_000_000)
    (cut := tmp_path / "cut.json").write_bytes(backup.read_bytes()[:-9])

    player = visit()
    player.press("Settings")
    for file, words in [
        (huge, "larger than 10 MB"),
        (cut, "not valid JSON"),
        (backup, "1 player added. 1 result added. 1 unfinished game added. Signed in as Ada."),
        (backup, "Everything in it was already here."),
    ]:
        with player.page.expect_file_chooser() as chooser:
            player.press("Import")
        chooser.value.set_files(file)
        expect(player.page.locator("#backup-result")).to_contain_text(words)
    player.page.get_by_role("checkbox", name="Sounds").check()
    player.page.locator("#backup-file").set_input_files(backup)
    expect(player.page.locator("#backup-result")).to_contain_text("Your settings are unchanged.")
    player.press("Use the file’s settings")
    expect(player.page.get_by_role("checkbox", name="Sounds")).not_to_be_checked()
    player.press("Close")
    player.sees(position)
    assert player.figures()["Played"] == "1"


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
