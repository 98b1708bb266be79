"""Keyboard, screen reader, and WCAG as far as axe can check it."""

from functools import reduce
from itertools import count

import pytest
from playwright.sync_api import expect

import fan
from fan import FAN
from fan.engine.piles import pile_of, target_pile
from tests.boards import link_to, position_of, stuck_game, winning_line
from tests.web.player import PHONE
from web.site.project import Project

DEAL = "?game=fan&deal=2"
AUDIT = """async () => {
  const { violations } = await axe.run({ rules: { "target-size": { enabled: true } } });
  const scope = document.querySelector("dialog[open]") ?? document;
  const small = [...scope.querySelectorAll("button, input, select")].filter(node => {
    const { width, height } = node.getBoundingClientRect();
    if (node.matches("[data-mode=editor] #panel-choices *")) return false; // keys, as on a keyboard
    return width && Math.min(width, height) < 43.9;
  });
  const cut = [...document.querySelectorAll(".note, dialog[open]")].filter(node => {
    const { left, right, top, bottom } = node.getBoundingClientRect();
    return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  });
  return [
    ...violations.map(v => `${v.id}: ${v.nodes.map(node => node.target)}`),
    ...small.map(node => `small: ${node.outerHTML}`),
    ...cut.map(node => `off the screen: ${node.id}`),
  ];
}"""


def walk_to(player, pile):
    """Presses the right arrow until the focus is on `pile`."""
    focused = "document.activeElement.dataset.slot ?? document.activeElement.id"
    for _ in range(26):
        if player.page.evaluate(focused) == pile:
            return
        player.page.keyboard.press("ArrowRight")
    raise AssertionError(f"The arrows never reach {pile}")


@pytest.mark.parametrize("autoplay", [True, False])
def test_a_game_is_won_by_keyboard(visit_alone, autoplay):
    position = fan.deal(FAN, 2)
    line = list(winning_line(FAN, 2))
    while not fan.is_descending(reduce(fan.play, line[: 2 if autoplay else 10], position)):
        position = fan.play(position, line.pop(0))
    player = visit_alone(link_to(position))
    player.set("Autoplay", autoplay)
    for move in line:
        if fan.is_descending(position):
            break
        walk_to(player, pile_of(position, move.card))
        if autoplay or str(move.to) != "F":
            player.page.keyboard.press("Space" if autoplay else "Enter")
            walk_to(player, target_pile(position, move))
            player.page.keyboard.press("Enter")
        else:
            player.page.keyboard.press("f")
        position = fan.play(position, move)
    player.sees_state("won")
    expect(player.ending).to_be_focused()


def test_arrows_shortcuts_and_what_is_read_out(visit):
    player = visit(DEAL)
    page, heard = player.page, player.page.locator("#announcer div").last
    for key in ("ArrowRight", "ArrowDown", "ArrowRight", "ArrowUp"):
        page.keyboard.press(key)
    fan_2 = page.get_by_role("button", name="Fan 2: 2 of spades, on 8 of clubs, on Queen of clubs")
    expect(fan_2).to_be_focused()
    expect(fan_2).to_have_css("outline-style", "solid")
    for key, words in [
        ("f", "The Ace of spades must go home first."),
        ("i", "goes home after the Ace of spades. 3 of spades: Fan 3. Ace of spades: Fan 15."),
        ("i", "The 8 of clubs lands on"),
        ("Space", "Picked up the 2 of spades. It can go to: Fan 3."),
        ("Space", "Put back the 2 of spades."),
        ("Enter", "Played: 2 of spades onto 3 of spades."),
        ("Control+z", "Took back: 2 of spades onto"),
        ("Control+Shift+z", "Played: 2 of spades onto 3 of spades."),
        ("r", "Restarted. Buttons: Undo the restart."),
        ("h", "From Fan 8 to Diamonds foundation."),
        ("w", "Yes, this game can still be won."),
        ("n", "The Fan: Easy."),
    ]:
        page.keyboard.press(key)
        expect(page.locator("#announcer")).to_contain_text(words)
    expect(heard).to_contain_text("Your unfinished game is kept")
    page.keyboard.press("?")
    expect(page.locator("#help .content")).to_be_focused()
    page.keyboard.press("Escape")

    player.visit(DEAL + "&again").press("Redo")
    moves = page.locator("#moves")
    expect(moves).to_have_text("1 move")
    russian = {"type": "keyDown", "key": "я", "code": "KeyZ", "modifiers": 2}
    page.context.new_cdp_session(page).send("Input.dispatchKeyEvent", russian)
    expect(moves).to_have_text("0 moves")
    player.set("Single-key shortcuts", False)
    for key in "fyn":
        player.slot("fan-15").press(key)
    player.sees(fan.deal(FAN, 2))


def test_the_stock_has_keys_and_a_held_or_doubled_one_spends_no_more(visit_alone):
    player = visit_alone("?game=three-shuffles&deal=2")
    page, keys = player.page, player.page.context.new_cdp_session(player.page)
    redeal, draw, left = map(page.locator, ("#redeal", "#draw", "#redeals-left"))
    clock = count(page.evaluate("Date.now() / 1000"), 5)

    def hammer(key, text):
        """Presses twice, and holds. The times are given, so a slow machine cannot part them."""
        start = next(clock)
        for seconds, phase in [(0, "Down"), (0.05, "Up"), (0.15, "Down"), (0.7, ""), (0.8, "Up")]:
            event = {"type": f"key{phase or 'Down'}", "key": key, "autoRepeat": not phase}
            event |= {"timestamp": start + seconds, "text": "" if phase == "Up" else text}
            keys.send("Input.dispatchKeyEvent", event)

    def look():
        return draw.evaluate("button => getComputedStyle(button).backgroundColor")

    expect(left).to_have_css("rotate", "none")  # as the lower index of a card is not
    walk_to(player, "redeal")
    hammer("Enter", "\r")
    expect(left).to_have_text("1")
    page.keyboard.press("u")
    hammer("d", "d")
    expect(left).to_have_text("1")
    expect(redeal).to_be_focused()
    hammer("Enter", "\r")
    expect(draw).to_be_focused()
    expect(draw).to_have_attribute("aria-pressed", "false")

    draw.evaluate("button => button.toggleAttribute('data-urgent', true)")
    needed, before = look(), player.piles()
    page.keyboard.press("d")
    assert look() != needed
    walk_to(player, player.card(next(iter(player.marked("drawable")))).get_attribute("data-pile"))
    hammer("Enter", "\r")
    expect(player.message).to_contain_text("Which card do you draw?")
    assert player.piles() == before
    hammer("Enter", "\r")
    expect(draw).to_be_hidden()
    expect(page.locator(".slot:focus")).to_have_count(1)
    expect(page.locator("#moves")).to_have_text("3 moves")


def test_a_screen_reader_plays_by_clicking_piles(visit_alone):
    player = visit_alone(link_to(position_of(FAN, "QH KS", "KH")))
    player.set("Autoplay", False)
    for name in ("Fan 1: King of spades, on Queen of hearts", "Spades foundation: Queen of spades"):
        player.page.get_by_role("button", name=name).dispatch_event("click")
    expect(player.page.locator("#announcer")).to_contain_text("You won! 3 moves in")


@pytest.mark.parametrize(
    "options",
    [{"color_scheme": "light", **PHONE}, {"color_scheme": "dark"}],
    ids=["light phone", "dark desktop"],
)
def test_axe_finds_nothing_and_targets_are_44_px(visit, options):
    axe = (Project().node_modules / "axe-core" / "axe.min.js").read_text(encoding="utf-8")
    player, game = visit(DEAL, before=axe, **options), stuck_game()
    page, found = player.page, {}

    def audit(name, showing):
        expect(page.locator(showing)).to_be_visible()
        page.mouse.move(0, 0)
        found[name] = page.evaluate(AUDIT)

    audit("table", "#table")
    player.press("Hint")
    audit("hint", '[data-hint="from"]')
    player.drag_moves(game.start, game.moves)
    audit("stuck", "#ending")
    player.press("Hint")
    audit("loss", "dialog[open]")
    page.keyboard.press("Escape")
    player.sign_in("Ada")
    for name in ("Menu", "Deals", "Settings", "The Fan"):
        player.press(name)
        audit(name, "dialog[open]")
        player.press("Close")
    items = [("Menu", item) for item in ("Review", "Learn", "Statistics", "Players")]
    for menu, item in [*items, ("Deals", "Numbers")]:
        player.choose(menu, item)
        audit(item, "dialog[open]")
        page.keyboard.press("Escape")
    player.board_menu("Paste")
    audit("paste", "#paste")
    player.press("Close")
    player.choose("Menu", "Restart")
    player.choose("Menu", "Review")
    expect(player.panel).to_contain_text("mattered")
    player.press("Previous move", "Solution", "Pause")
    audit("solution", "#panel")
    page.keyboard.press("Escape")
    page.keyboard.press("?")
    audit("help", "#help")
    page.keyboard.press("Escape")
    player.choose("The Fan", "House rules")
    audit("house rules", "#house-rules")
    page.keyboard.press("Escape")
    player.board_menu("Tap the cards in")
    audit("editor", "#panel")
    player.visit(link_to(position_of(FAN, "KH QH")))
    audit("won", "#ending")
    player.choose_game(fan.THREE_SHUFFLES)
    audit("redeal", "#redeal")
    assert {name: faults for name, faults in found.items() if faults} == {}


def test_large_browser_text_leaves_every_button_within_reach(visit_alone):
    out_of_reach = """() => [...document.querySelectorAll("header button, #ending button")]
      .filter(node => {
        const { left, right, top, bottom, width } = node.getBoundingClientRect();
        return width && (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight);
      }).map(node => node.innerText)"""
    player = visit_alone(link_to(position_of(fan.THREE_SHUFFLES, "KH QH")), **PHONE)
    expect(player.ending).to_be_visible()
    for pixels in (20, 32):
        player.page.evaluate(f"document.documentElement.style.fontSize = '{pixels}px'")
        for width, height in ((320, 568), (390, 844), (640, 360), (820, 1180), (1180, 820)):
            player.page.set_viewport_size({"width": width, "height": height})
            assert player.page.evaluate(out_of_reach) == [], (pixels, width)


def test_cards_keep_their_faces_in_forced_colours(visit):
    player = visit(DEAL, forced_colors="active", color_scheme="dark")
    expect(player.card("2H")).to_have_css("color", "rgb(208, 28, 20)")
    player.press("Hint")
    expect(player.page.locator('[data-hint="from"]')).to_have_css("outline-style", "solid")
    expect(player.page.locator('[data-hint="to"]')).to_have_css("outline-style", "dashed")
