"""Walks through every screen in any language, and notes English and text that does not fit."""

from playwright.sync_api import expect

import fan
from fan.formats.codec import board_code
from fan.formats.links import Link
from tests.boards import position_of, stuck_game

# Whatever the page holds now, shown or only read out.
ENGLISH = """() => {
  const labels = ["alt", "aria-label", "aria-valuetext", "placeholder", "title"];
  const notation = /^(Foundations|Freecells|Deal|Redeals|Draws): /gm;
  const nodes = document.querySelectorAll(":not(script, style, [translate=no], [translate=no] *)");
  return [...nodes].flatMap(node => [
    ...[...node.childNodes].filter(child => child instanceof Text).map(child => child.data),
    ...labels.map(name => node.getAttribute(name) ?? ""),
  ].filter(text => /[A-Za-z][a-z]/.test(text.replace(notation, "")))
    .map(text => `English in #${node.closest("[id]")?.id}: ${text.trim()}`));
}"""
UNFIT = """() => {
  const scope = document.querySelector("dialog[open]:not(.docked)") ?? document.body;
  const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT), range = new Range();
  const faults = [];
  for (let text; (text = walker.nextNode()); ) {
    const parent = text.parentElement;
    if (!text.data.trim() || parent.closest("#cards, .unseen, option, textarea")) continue;
    if (parent.closest(".about")) continue; // may end in an ellipsis: a tap on it shows it whole
    if (!parent.checkVisibility({ visibilityProperty: true, opacityProperty: true })) continue;
    range.selectNode(text);
    const { left, right, top, bottom, width } = range.getBoundingClientRect();
    const note = fault => faults.push(`${fault} in #${parent.closest("[id]")?.id}: ${text.data}`);
    let [across, down] = [width > 0, width > 0]; // not yet excused by something that scrolls
    for (let node = parent; node && (across || down); node = node.parentElement) {
      const style = getComputedStyle(node), box = node.getBoundingClientRect();
      if (box.width <= 1 && style.overflowX != "visible") break; // for screen readers only
      const scrolls = axis => ["auto", "scroll"].includes(style[axis]);
      if (scrolls("overflowX") && node.matches("#panel-moves, #panel-choices")) across = false;
      if (scrolls("overflowY")) down = false;
      const holds = style.overflowX != "visible" || node.matches("button, dialog, .note, body");
      const sideways = across && (left < box.left - 1 || right > box.right + 1);
      if (holds && (sideways || (down && (top < box.top - 4 || bottom > box.bottom + 4)))) {
        note(sideways ? "Too wide" : "Too tall");
        break;
      }
    }
  }
  return faults;
}"""
NEARLY_WON = position_of(fan.FAN, "QH KH")
PUZZLE = position_of(fan.FAN, "8H TH", "9H JH", "KH QH", "KS")


class Tour:
    """`checks` are scripts such as ENGLISH. `faults` gathers what they find, with its screen."""

    def __init__(self, player, checks, pictures=None):
        self.player, self.page = player, player.page
        self.checks, self.pictures = checks, pictures
        self.faults = {}

    def look(self, screen):
        self.player.settle()
        for check in self.checks:
            for fault in self.page.evaluate(check):
                self.faults.setdefault(fault, screen)
        if self.pictures:
            self.page.screenshot(path=self.pictures / f"{screen}.png")

    def run(self, *actions):
        """Presses the buttons by their actions, since their names are in another language."""
        for action in actions:
            dialog = self.page.locator("dialog[open]:not(.docked)")
            scope = dialog if dialog.count() else self.page
            self.page.keyboard.press("Shift")  # or two quick Enters would be one doubled press
            scope.locator(f'[data-action="{action}"]:visible').first.press("Enter")

    def tap(self, selector):
        self.page.locator(selector).first.click()

    def see(self, screen, selector, *actions):
        self.run(*actions)
        expect(self.page.locator(selector).first).to_be_visible()
        expect(self.page.locator("#message progress:visible")).to_have_count(0)
        self.look(screen)

    def peek(self, dialog, *actions, shows=None):
        self.see(dialog, f"#{shows or dialog}[open]", *actions)
        self.page.keyboard.press("Escape")

    def paste(self, text):
        self.run("deals", "this-board", "paste")
        self.page.locator("#paste textarea").fill(text)
        self.page.locator("#paste .primary").press("Enter")

    def everything(self):
        for leg in (self.games, self.lesson, self.loss, self.win, self.puzzle, self.dialogs):
            leg()
        return self.faults

    def games(self):
        self.look("first-visit")
        for variant in reversed(fan.VARIANTS.values()):
            self.player.choose_game(variant)
            self.look(variant.key)
            self.see(f"{variant.key}-hint", "[data-hint=from]", "hint")

    def lesson(self):
        self.see("learn", "#learn[open]", "menu", "learn")
        self.tap("#chapters li:nth-child(3) summary")
        self.look("learn-chapter")
        self.tap('#chapters [data-value="pin.show"]')
        self.see("idea", "#panel[open] #panel-buttons button")
        self.run("close-panel")
        self.see("example", "#exercise")
        self.run("menu", "learn")
        self.tap("#chapters li:nth-child(3) summary")
        self.tap('#chapters [data-value="pin.full"]')
        self.see("drill", "#exercise ul")
        self.see("tutorial", "#exercise", "menu", "learn", "course")
        self.player.tap("2H")
        self.see("refusal", "#message")
        self.page.go_back()
        expect(self.page.locator("#exercise")).to_be_hidden()

    def loss(self):
        game = stuck_game()
        self.paste(str(game.start))
        self.player.drag_moves(game.start, game.moves)
        self.see("stuck", "#ending")
        self.tap("#ending .primary")
        self.see("lesson", "#panel[open] #panel-details:not(:empty)")
        self.tap("#panel-forward button")
        self.look("lesson-on")
        self.run("close-panel")
        self.see("review", "#panel [data-look=wrong]", "menu", "review")
        self.tap("#panel-buttons [aria-pressed]")
        self.see("review-moves", "#panel-choices button")
        self.run("close-panel")
        self.see("restart", "#message", "menu", "restart")
        self.see("verdict", "#message", "menu", "can-win")
        self.see("nudge", "#message", "menu", "nudge")
        self.run("settings")
        self.page.locator("#settings details").evaluate("details => (details.open = true)")
        self.page.locator("[name=practice]").check()
        self.page.keyboard.press("Escape")
        self.see("practice", "#verdict")

    def win(self):
        self.paste("JD KS 4X")
        self.see("bad-board", "#paste-error")
        self.page.keyboard.press("Escape")
        self.paste(str(NEARLY_WON))
        self.player.tap("KH")
        self.see("win", "#ending")

    def puzzle(self):
        self.player.visit(str(Link(fan.FAN, puzzle=board_code(PUZZLE))))
        self.see("puzzle", "#exercise")
        self.player.tap("JH")
        self.see("puzzle-solved", "#exercise .primary")
        self.tap("#exercise button:last-child")
        self.see("puzzle-menu", "#puzzle-menu[open]")
        self.run("leave-puzzle")

    def dialogs(self):
        for dialog in ("menu", "games", "deals", "settings"):
            self.peek(dialog, dialog)
        self.peek("this-board", "deals", "this-board")
        self.peek("house-rules", "games", "house-rules")
        self.peek("editor", "deals", "this-board", "edit", shows="panel")
        for dialog in ("learn", "statistics"):
            self.peek(dialog, "menu", dialog)
        self.peek("help", "menu", "learn", "help")
        self.see("sign-in", "#name[open]", "today")
        self.page.locator("#name-field").press_sequentially("ADA")
        self.page.keyboard.press("Enter")
        expect(self.page.locator("#name")).to_be_hidden()
        self.look("daily")
        self.peek("calendar", "today")
        self.peek("players", "menu", "players")
        self.run("settings")
        backup = {"name": "A.JSON", "mimeType": "application/json", "buffer": b"[]"}
        self.page.locator("#backup-file").set_input_files(backup)
        self.see("bad-backup", "#backup-result:not(:empty)")
        self.page.keyboard.press("Escape")
