"""The tables, faces, speed and sounds that a player can choose."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from fan import BOX_FAN, FAN
from fan.saves.settings import SHUFFLES
from fan.text.words import board_label, move_count, shuffle_label
from tests.boards import link_to, position_of
from tests.web.test_access import AUDIT
from tests.web.test_fit import CROWDED, PHONES, SIZES, SURVEY, TABLET, check_fit, least
from web.site.languages.packs import speaking, write_languages
from web.site.project import Project

CASES = Path(__file__).parents[1] / "cases"
DESKTOP = {"width": 1440, "height": 900}
TABLES = ("Day", "Night", "Indigo", "Claret", "Walnut")


def choose(player, picture):
    player.press("Settings")
    player.page.get_by_role("radio", name=picture, exact=True).click()
    player.press("Close")


def styles(player, selector, part):
    read = "(nodes, part) => nodes.map(node => getComputedStyle(node)[part])"
    return set(player.page.eval_on_selector_all(selector, read, part))


def faces(player):
    return player.page.locator("#table").get_attribute("data-faces")


def surroundings(player):
    bar = player.page.locator("meta[name=theme-color]").first.get_attribute("content")
    return (*styles(player, "body", "backgroundColor"), *styles(player, "main", "background"), bar)


def test_every_face_can_be_read_on_every_screen(visit):
    player = visit(link_to(CROWDED), viewport=DESKTOP)
    choose(player, "Classic")
    for size in SIZES:
        check_fit(player, size)

    player.choose_game(FAN)
    usual_rank = least(check_fit(player, (1440, 900)), "rank")
    assert styles(player, "#cards [data-covered] i", "visibility") == {"hidden"}
    assert player.page.locator("#cards [data-covered]").count() == 52 - FAN.fan_count
    assert styles(player, "html", "fontSize") == {"16px"}
    choose(player, "Large print")
    assert styles(player, "html", "fontSize") == {"19.2px"}
    assert least(check_fit(player, (1440, 900)), "rank") > 1.3 * usual_rank
    assert least(check_fit(player, TABLET), "width") >= 110
    for size in PHONES:
        check_fit(player, size)

    assert len(styles(player, ".card", "color")) == 2
    choose(player, "Bold Four colours")
    assert styles(player, "html", "fontSize") == {"16px"}
    assert len(styles(player, ".card", "color")) == 4
    player.choose_game(BOX_FAN)
    assert len(styles(player, ".card", "color")) == 2
    assert len(styles(player, '.card[data-rank="A"] i', "backgroundImage")) == 4


def test_classic_pips_are_centred_and_clear_of_both_indices(visit):
    player = visit("?game=fan&deal=2", viewport=DESKTOP)
    choose(player, "Classic")
    for width, height in [(1440, 900), (844, 390)]:
        player.page.set_viewport_size({"width": width, "height": height})
        left, right, column = player.card("TC").evaluate(
            """card => {
              const [index, field] = card.children, { left, right } = getComputedStyle(field);
              return [left, right, getComputedStyle(index).width].map(parseFloat);
            }"""
        )
        assert left == pytest.approx(right, abs=0.1) and left >= column - 0.1 > 10


def test_a_table_is_fetched_when_chosen_and_painted_before_python_starts(visit):
    player = visit("?game=fan&deal=2", viewport=DESKTOP)
    page = player.page
    fetched = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    assert [name.rpartition("/")[2] for name in fetched if name.endswith(".webp")] == ["cloth.webp"]
    assert faces(player) == "classic"

    by_day = surroundings(player)
    page.emulate_media(color_scheme="dark")
    expect(page.locator("meta[name=theme-color]").first).not_to_have_attribute("content", by_day[2])
    by_night, seen = surroundings(player), []
    for table in TABLES:
        choose(player, table)
        seen.append(surroundings(player))
    assert seen[:2] == [by_day, by_night]
    assert all(len(set(part)) == len(TABLES) for part in zip(*seen, strict=True))

    choose(player, "Day")
    card = player.card("AH").screenshot()
    page.context.new_cdp_session(page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert player.card("AH").screenshot() == card

    choose(player, "Walnut")
    choose(player, "Bold")
    page.wait_for_function("localStorage['fan-solitaire:picture'].includes('bold')")
    page.route("**/runtime/**", lambda _route: None)
    page.reload(wait_until="domcontentloaded")
    assert (surroundings(player), faces(player)) == (seen[-1], "bold")


def test_the_switches_of_a_released_version_give_the_same_look(visit):
    backup = json.loads((CASES / "backup-version-1.json").read_text("utf-8"))
    backup["settings"] |= {"theme": "dark", "large_print": True, "four_colours": True}
    player = visit("?game=fan&deal=2", viewport=DESKTOP)
    file = {"name": "a.json", "mimeType": "application/json", "buffer": json.dumps(backup).encode()}
    player.press("Settings")
    player.page.locator("#backup-file").set_input_files(file)
    for picture in ("Night", "Large print Four colours"):
        expect(player.page.get_by_role("radio", name=picture, exact=True)).to_be_checked()
    player.press("Close")
    player.choose_game(FAN)  # the file's player was last in another game
    assert faces(player) == "large" and len(styles(player, ".card", "color")) == 4
    assert styles(player, "html", "colorScheme") == {"dark only"}


@pytest.mark.parametrize(("language", "letters"), [("fr", "VDR"), ("de", "BDK")])
def test_court_cards_carry_the_letters_of_the_language(visit, language, letters):
    player = visit(link_to(position_of(FAN, "JH QH KH")) + f"&lang={language}")
    assert [player.card(f"{rank}H").text_content() for rank in "JQK"] == [2 * x for x in letters]
    empty = player.slot("fan-2").evaluate("slot => getComputedStyle(slot, '::before').content")
    assert empty == f'"{letters[-1]}"'


# The words that are split, cut or overlaid, under each game's name and each kind of deal. Only the
# board's label may be left out.
CUT_WORDS = r"""({ texts, shuffles }) => {
  const find = id => document.getElementById(id), faults = new Set(), range = new Range();
  for (const [id, text] of Object.entries(texts)) find(id).textContent = text;
  find("verdict").hidden = false;
  const meet = (a, b) => a.left < b.right && b.left < a.right
    && a.top < b.bottom - 3 && b.top < a.bottom - 3;
  const titles = [...find("game").querySelectorAll("[data-about]")];
  for (const title of titles) for (const shuffle of shuffles) {
    for (const each of titles) each.toggleAttribute("aria-current", each === title);
    find("shuffle").textContent = shuffle;
    const words = [], named = "#moves, #clock, #board-label, .tool > span:not(.unseen)";
    for (const node of [title, ...document.querySelectorAll(named)]) {
      const frame = node.closest("button, .status").getBoundingClientRect();
      for (const { 0: word, index } of node.textContent.matchAll(/[^\s-]+/g)) {
        range.setStart(node.firstChild, index);
        range.setEnd(node.firstChild, index + word.length);
        const [box, ...rest] = range.getClientRects();
        if (node.id == "board-label" && box.top >= frame.bottom) continue;
        const isWhole = box && !rest.length && box.bottom <= frame.bottom + 1
          && box.left >= Math.max(frame.left, 0) - 1
          && box.right <= Math.min(frame.right, innerWidth) + 1;
        if (!isWhole || words.some(other => meet(box, other))) faults.add(word);
        if (box) words.push(box);
      }
    }
  }
  return [...faults];
}"""


def test_a_phones_bars_cut_no_word_and_keep_the_counts(new_page, site_url, tmp_path):
    page, faults = new_page(has_touch=True), {}
    page.route("**/runtime/**", lambda _route: None)
    for language in write_languages(Project(), tmp_path):
        with speaking(language.catalogue):
            texts = {"moves": move_count(188), "clock": "58:08", "board-label": board_label("617")}
            words = {"texts": texts, "shuffles": list(map(shuffle_label, SHUFFLES))}
        page.goto(site_url + language.folder, wait_until="domcontentloaded")
        page.evaluate("document.fonts.ready.then(() => {})")
        for width in (320, 340, 360):
            page.set_viewport_size({"width": width, "height": 640})
            faults[language.code, width] = page.evaluate(CUT_WORDS, words)
    assert len(faults) >= 12
    assert {where: words for where, words in faults.items() if words} == {}


def test_a_win_leaves_its_cards_clear_and_every_table_passes_axe_by_keyboard(visit):
    axe = (Project().node_modules / "axe-core" / "axe.min.js").read_text(encoding="utf-8")
    player = visit(link_to(position_of(FAN, "QH KH")), before=axe)
    page = player.page
    player.click("KH")
    expect(player.ending).to_contain_text("You won!")
    for width, height in [*SIZES, (844, 390)]:
        page.set_viewport_size({"width": width, "height": height})
        covered = page.evaluate(SURVEY)["covered"]
        assert not [node for node in covered if "data-card" in node], (width, height)

    page.set_viewport_size(DESKTOP)
    player.press("Settings")
    page.get_by_role("radio", name="Automatic").focus()
    for table in TABLES:
        page.keyboard.press("ArrowRight")
        expect(page.get_by_role("radio", name=table)).to_be_checked()
        assert page.evaluate(AUDIT) == [], table
    expect(page.locator("html")).to_have_attribute("data-theme", "walnut")


def test_the_cards_move_at_the_chosen_speed(visit):
    player = visit("?game=fan&deal=2", reduced_motion="no-preference")
    expect(player.page.locator('[data-scene="dealing"]')).to_have_count(0)
    seconds = []
    for speed in ("Slow", "Normal", "Fast", "Instant"):
        player.press("Settings")
        player.page.get_by_label("Card speed").select_option(label=speed)
        player.press("Close")
        (durations,) = styles(player, ".card", "transitionDuration")
        seconds.append(float(durations.partition("s")[0]))
    assert seconds == pytest.approx([0.408, 0.24, 0.132, 0])


# The page's sounds go to a context that renders them, in place of playing them.
RECORD = """
  window.AudioContext = function () {
    window.tape = new OfflineAudioContext(1, 22050, 44100);
    tape.resume = () => {};
    return tape;
  };"""
LISTEN = "async () => [...(await tape.startRendering()).getChannelData(0)]"


def test_sounds_are_off_until_asked_for_and_a_card_is_a_short_tap_with_no_pitch(visit):
    player = visit(link_to(position_of(FAN, "JH QH", "KH", "QS KS", "JS")), before=RECORD)
    player.click("JS")
    assert player.page.evaluate("window.tape") is None
    player.set("Sounds", True)
    player.click("QH")
    sound = player.page.evaluate(LISTEN)

    def energy(part):
        return sum(sample * sample for sample in part)

    assert 0.02 < max(map(abs, sound)) < 1
    assert energy(sound[:4410]) > 0.95 * energy(sound)  # a tenth of a second
    # A tone would repeat itself.
    echoes = (
        sum(a * b for a, b in zip(sound[:4410], sound[lag:], strict=False))
        for lag in range(441, 882, 3)
    )
    assert max(echoes) < 0.5 * energy(sound)
