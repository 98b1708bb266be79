import json
import shutil

import pytest
from playwright.sync_api import expect

from fan import BOX_FAN, FAN, deal
from tests.hosting import hosted
from tests.projects import append, copy_project
from tests.web.player import Player
from web.site.assemble import build

WINNABLE = "?game=fan&deal=2"
DELETE_CACHES = "caches.keys().then(names => Promise.all(names.map(n => caches.delete(n))))"
SIZE_OF_PICTURE = """async src => {
  const picture = Object.assign(new Image(), { src });
  await picture.decode();
  return `${picture.naturalWidth}x${picture.naturalHeight}`;
}"""
ALL_SETTLED = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  while (registration.installing || registration.waiting) {
    await new Promise(resolve => setTimeout(resolve, 50));
  }
}"""
LIST_WORKERS = """window.workers = [];
window.Worker = class extends Worker {
  constructor(...given) { super(...given); workers.push(this); }
};"""
OLD_FILES_DROPPED = """async name => {
  const cache = await caches.open(name);
  for (let tries = 0; tries < 600; tries++) {
    if ((await cache.keys()).filter(({ url }) => url.includes("/runtime/app-")).length == 1) return;
    dispatchEvent(new Event("online"));
    await new Promise(resolve => setTimeout(resolve, 100));
  }
  throw new Error("The old version's files are still kept");
}"""
# Resolves with the state in which the update's attempt to install ends.
LOOK_FOR_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  const found = new Promise(resolve => registration.addEventListener("updatefound", resolve));
  document.dispatchEvent(new Event("visibilitychange"));
  await found;
  const worker = registration.installing;
  await new Promise(resolve => worker.addEventListener("statechange", resolve));
  return worker.state;
}"""


@pytest.fixture(scope="module")
def next_site(site, tmp_path_factory):
    """A later release, in which both the page and the Python have changed."""
    project = copy_project(tmp_path_factory.mktemp("next"))
    append(project.web / "main.py", "\nimport js\njs.document.body.dataset.python = 'next'\n")
    append(project.root / "index.html", '<meta name="release" content="next">')
    build(project.root / "_site", project=project)
    return project.root / "_site"


def first_visit(new_page, host, **options):
    player = Player(new_page(service_workers="allow", **options), host.url).visit(WINNABLE)
    player.press("Dismiss")  # the offer of a lesson, behind which ours would wait
    player.page.wait_for_function("navigator.serviceWorker.controller")
    return player


def clear_http_cache(page):
    """So that what follows comes from the offline copy or the server, and not by luck."""
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def release(page):
    python = page.locator("body").get_attribute("data-python") or "first"
    markup = "next" if page.locator("meta[name=release]").count() else "first"
    assert python == markup, "two releases are mixed"
    return python


def test_after_one_visit_everything_works_with_the_server_gone(new_page, host):
    player = first_visit(new_page, host)
    player.follow_hint()
    assert host.bytes_sent() <= 5_000_000
    expect(player.button("Update")).to_have_count(0)

    clear_http_cache(player.page)
    host.sent.clear()
    player.reload().follow_hint()
    assert host.bytes_sent() < 20_000, host.sent

    host.stop()
    clear_http_cache(player.page)
    for variant in (BOX_FAN, FAN):
        player.visit(f"?game={variant.key}&deal=4").sees(deal(variant, 4))
        player.follow_hint()
        expect(player.page.locator("#moves")).to_have_text("1 move")

    label = player.page.locator("#board-label")
    before = label.inner_text()
    player.choose("Deals", "Winnable")
    expect(label).not_to_have_text(before)
    player.sign_in("Ada")
    player.page.locator("#today-button").click()
    expect(label).to_contain_text("daily")
    player.page.goto(host.url + "licences.html")
    expect(player.page.get_by_role("heading", name="Licences")).to_be_visible()


def test_the_site_can_be_installed(new_page, host):
    page = first_visit(new_page, host).page
    session = page.context.new_cdp_session(page)
    manifest = session.send("Page.getAppManifest")
    assert manifest["errors"] == []
    obstacles = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {obstacle["errorId"] for obstacle in obstacles} <= {"in-incognito"}

    app = json.loads(manifest["data"])
    icons = [icon for icon in app["icons"] if icon["type"] == "image/png"]
    assert "maskable" in [icon.get("purpose") for icon in icons]
    assert {shot["form_factor"] for shot in app["screenshots"]} == {"narrow", "wide"}
    assert [shortcut["url"] for shortcut in app["shortcuts"]] == ["./?open=today", "./?open=learn"]
    apple = page.locator("link[rel=apple-touch-icon]").get_attribute("href")
    for picture in [*icons, *app["screenshots"], {"src": apple, "sizes": "180x180"}]:
        assert page.evaluate(SIZE_OF_PICTURE, picture["src"]) == picture["sizes"]


def test_an_update_waits_for_the_player_and_keeps_the_game(new_page, host, next_site):
    player = first_visit(new_page, host)
    page = player.page
    page.evaluate("caches.open('another-project-precache-v2').then(() => {})")
    player.follow_hint()
    page.context.add_init_script(LIST_WORKERS)
    other_tab = Player(page.context.new_page(), host.url).visit()
    page.bring_to_front()

    host.site = next_site
    clear_http_cache(page)
    host.sent.clear()
    assert page.evaluate(LOOK_FOR_UPDATE) == "installed"
    expect(player.button("Update")).to_be_visible()
    assert not [name for name, _ in host.sent if "pyodide" in name or "library" in name]
    player.follow_hint()
    assert release(page) == "first"
    piles = player.piles()

    host.stop()
    with page.expect_event("load"):
        player.press("Update")
    assert release(player.ready().page) == "next"
    assert player.piles() == piles
    player.press("Undo", "Undo")
    player.sees(deal(FAN, 2))

    assert release(other_tab.page) == "first"
    # The tab that stayed behind loses its worker, and has only the offline copy to start another.
    clear_http_cache(other_tab.page)
    other_tab.page.evaluate("window.workers.forEach(w => w.dispatchEvent(new Event('error')))")
    with other_tab.page.expect_worker():
        other_tab.open_deal(4)
        other_tab.follow_hint()
    expect(other_tab.page.locator("#moves")).to_have_text("1 move")
    with other_tab.page.expect_event("load"):
        other_tab.press("Update")
    assert release(other_tab.ready().page) == "next"
    others, ours = sorted(page.evaluate("caches.keys()"))
    assert (others, ours[:13]) == ("another-project-precache-v2", "fan-solitaire")
    page.evaluate(OLD_FILES_DROPPED, ours)


def test_an_update_cut_off_half_way_leaves_the_old_version_whole(new_page, host, next_site):
    player = first_visit(new_page, host, expected_errors=["fetch", "integrity", "net::", "precach"])
    page = player.page
    host.site = next_site
    # The new page arrives, but its Python does not, or comes as a hotspot's sign-in page.
    for fault in ("cut", "garbled"):
        host.faults["runtime/app-*"] = fault
        assert page.evaluate(LOOK_FOR_UPDATE) == "redundant"
    assert ("index.html" in dict(host.sent)) and player.button("Update").count() == 0

    clear_http_cache(page)
    player.reload().follow_hint()
    assert release(page) == "first"

    host.faults.clear()
    page.evaluate("navigator.serviceWorker.ready.then(r => r.update()).then(() => {})")
    with page.expect_event("load"):
        player.press("Update")
    assert release(player.ready().page) == "next"


def test_retry_takes_a_waiting_update_when_the_offline_copy_cannot_start(new_page, host, next_site):
    player = first_visit(new_page, host, expected_errors=["runtime/pyscript-"])
    page = player.page
    host.site = next_site
    assert page.evaluate(LOOK_FOR_UPDATE) == "installed"
    page.evaluate(
        """async () => {
          const cache = await caches.open((await caches.keys())[0]);
          const old = (await cache.keys()).find(request => request.url.includes("/runtime/app-"));
          await cache.put(old, new Response("damaged"));
        }"""
    )
    page.reload()
    player.sees_state("failed")
    with page.expect_event("load"):
        page.locator("#retry").click()
    assert release(player.ready().page) == "next"


def cached(page):
    return page.evaluate(
        """async () => (await Promise.all((await caches.keys()).map(
            async name => (await caches.open(name)).keys()))).flat().length"""
    )


def wait_for_files(page, count):
    page.evaluate(
        """async count => {
          const ours = async () => (await caches.keys()).find(name => name.startsWith("fan-"));
          while (!await ours() || (await (await caches.open(await ours())).keys()).length < count) {
            await new Promise(resolve => setTimeout(resolve, 50));
          }
        }""",
        count,
    )


def test_a_deleted_copy_is_refilled_and_gives_way_to_a_new_release(new_page, host, next_site):
    player = first_visit(new_page, host, expected_errors=["integrity", "Failed to fetch", "404"])
    page = player.page
    whole = cached(page)
    page.evaluate(DELETE_CACHES)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    wait_for_files(page, whole)

    page.evaluate(DELETE_CACHES)
    host.site = next_site
    assert release(player.reload().page) == "next"
    page.evaluate(ALL_SETTLED)
    expect(player.button("Update")).to_have_count(0)
    host.stop()
    clear_http_cache(page)
    assert release(player.reload().page) == "next"


def test_a_failed_start_of_the_copy_is_tried_again_under_another_sites_worker(
    new_page, site, tmp_path
):
    shutil.copytree(site, tmp_path / "game")
    (tmp_path / "index.html").write_text("<link rel=icon href=data:,>Another site")
    (tmp_path / "root.js").write_text("onactivate = () => clients.claim()")
    with hosted(tmp_path) as host:
        page = new_page(service_workers="allow", expected_errors=["404", "integrity", "fetch"])
        page.goto(host.url)
        page.evaluate("navigator.serviceWorker.register('root.js').then(() => {})")
        page.wait_for_function("navigator.serviceWorker.controller")

        host.faults |= {"game/service-worker.js": "missing", "game/licences.html": "missing"}
        player = Player(page, host.url + "game/index.html")
        with page.expect_console_message(lambda message: "offline play" in message.text):
            player.visit()
        player.press("Dismiss")
        del host.faults["game/service-worker.js"]
        page.evaluate("dispatchEvent(new Event('online'))")
        while "game/licences.html" not in dict(host.sent):
            page.wait_for_timeout(50)
        host.faults.clear()  # and this time nothing prompts it

        expect(page.locator("#announcer")).to_contain_text("offline")
        assert "/game/" in page.evaluate("navigator.serviceWorker.controller.scriptURL")
        expect(player.button("Update")).to_have_count(0)
