"""Drives the page as a person does: by real clicks, drags, touches and keys."""

from playwright.sync_api import expect

from fan import is_descending, play
from fan.engine.moves import REDEAL
from fan.engine.piles import target_pile
from fan.engine.rules import is_draw
from web.table.picture import piles_of

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

# A point of a card that no other covers: as near its middle as can be, but not near `avoid`.
_POINT = """([card, avoid]) => {
  const node = document.querySelector(`[data-card="${card}"]`);
  const { left, top, width, height } = node.getBoundingClientRect();
  const steps = [0.5, 0.35, 0.65, 0.2, 0.8, 0.12, 0.06];
  const points = steps.flatMap(x => steps.map(y => [left + width * x, top + height * y]));
  const shows = (x, y) => document.elementFromPoint(x, y) === node;
  return points.find(([x, y]) =>
    Math.hypot(x - avoid[0], y - avoid[1]) > 18 && shows(x, y) && shows(x + 2, y + 2));
}"""
_NOWHERE = (-99, -99)
_MIDDLE = """pile => {
  const box = document.querySelector(`[data-slot="${pile}"]`).getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}"""
_PILES = """() => {
  const piles = {};
  const cards = [...document.querySelectorAll("[data-card]")];
  for (const card of cards.sort((a, b) => a.style.zIndex - b.style.zIndex)) {
    (piles[card.dataset.pile] ??= []).push(card.dataset.card);
  }
  return piles;
}"""
_SETTLED = """async () => {
  const moving = () => document.getAnimations().filter(a => a.playState == "running");
  while (moving().length) await Promise.allSettled(moving().map(a => a.finished));
}"""


def expected_piles(position):
    piles = piles_of(position).items()
    return {name: list(map(str, pile.cards)) for name, pile in piles if pile.cards}


class Player:
    def __init__(self, page, site_url):
        self.page, self.site_url = page, site_url
        self.message = page.locator("#message")
        self.ending = page.locator("#ending")
        self.panel = page.locator("#panel")
        self._last_click = _NOWHERE
        self._screen = None

    def visit(self, query=""):
        self.page.goto(self.site_url + query)
        return self.ready()

    def reload(self):
        self.page.reload()
        return self.ready()

    def ready(self):
        self.page.locator('body:not([data-state="loading"])').wait_for(state="attached")
        expect(self.page.locator("#failure")).to_be_hidden()
        self.settle()
        return self

    def settle(self):
        self.page.evaluate(_SETTLED)

    def card(self, card):
        return self.page.locator(f'[data-card="{card}"]')

    def slot(self, pile):
        return self.page.locator(f'[data-slot="{pile}"]')

    def point(self, card, avoid=_NOWHERE):
        return self.page.evaluate(_POINT, [str(card), list(avoid)])

    def middle(self, pile):
        return self.page.evaluate(_MIDDLE, pile)

    def button(self, name):
        if name == "Deals":  # its name goes on with the grade
            return self.page.locator("#deals-button")
        scope = self.page.locator("dialog[open]:not(.docked)")
        return (scope if scope.count() else self.page).get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def choose(self, menu, item):
        self.press(menu)
        self.page.locator("dialog[open]:not(.docked)").get_by_role("button", name=item).click()

    def set(self, name, on):
        self.press("Settings")
        if self.page.locator("#settings details:not([open])").count():
            self.page.get_by_text("More settings").click()
        self.page.get_by_role("checkbox", name=name).set_checked(on)
        self.press("Close")

    def sign_in(self, name):
        self.choose("Menu", "Players")
        self.page.locator("#player-name").fill(name)
        self.press("Sign in")

    def choose_game(self, variant):
        self.page.locator("#game").click()
        self.page.locator(f'#games [data-value="{variant.key}"]').click()
        self.settle()

    def board_menu(self, item):
        self.choose("Deals", "Numbers and links")
        self.page.locator("dialog[open]:not(.docked)").get_by_role("button", name=item).click()

    def deal_number(self):
        """Of the board on the table."""
        self.choose("Deals", "Numbers and links")
        title = self.page.locator("#board-title").inner_text()
        self.page.keyboard.press("Escape")
        return int(title.split("#")[1])

    def open_deal(self, number):
        self.choose("Deals", "Numbers and links")
        self.page.get_by_label("Deal number").fill(str(number))
        self.press("Play")
        self.settle()

    def _aim(self, card):
        """Never the spot of the last click, which would make the two a double click."""
        self.settle()
        self._last_click = self.point(card, avoid=self._last_click)
        return self._last_click

    def click(self, card):
        self.page.mouse.click(*self._aim(card))

    def tap(self, card):
        self.page.touchscreen.tap(*self._aim(card))

    def lift(self, card, to):
        self.settle()
        self.page.mouse.move(*self.point(card))
        self.page.mouse.down()
        self.page.mouse.move(*to)

    def use_a_finger(self):
        self._screen = self.page.context.new_cdp_session(self.page)

    def touch(self, phase, *points):
        fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        self._screen.send("Input.dispatchTouchEvent", {"type": phase, "touchPoints": fingers})

    def drag(self, card, pile):
        if self._screen:
            self.settle()
            self.touch("touchStart", self.point(card))
            self.touch("touchMove", self.middle(pile))
            self.touch("touchEnd")
            return
        self.lift(card, self.middle(pile))
        self.page.mouse.up()

    def drag_moves(self, position, moves):
        for move in moves:
            if move == REDEAL:
                self.page.locator("#redeal").click()
            else:
                if is_draw(position, move):
                    self.press("Draw")
                self.drag(move.card, target_pile(position, move))
            position = play(position, move)
        return position

    def finish(self, position, line):
        """Plays a winning line until Auto complete takes over."""
        for move in line:
            if not is_descending(position):
                position = self.drag_moves(position, [move])

    def piles(self):
        return self.page.evaluate(_PILES)

    def sees(self, position):
        assert self.piles() == expected_piles(position)

    def sees_state(self, state):
        expect(self.page.locator("body")).to_have_attribute("data-state", state)

    def sees_mode(self, mode):
        expect(self.page.locator("body")).to_have_attribute("data-mode", mode)

    def sees_card_in(self, card, pile):
        expect(self.card(card)).to_have_attribute("data-pile", pile)

    def marked(self, name):
        """The cards and piles that have `data-<name>`, with its value."""
        return self.page.eval_on_selector_all(
            f"#table [data-{name}]",
            f"""nodes => Object.fromEntries(nodes.map(node =>
                [node.dataset.card ?? node.dataset.slot, node.getAttribute("data-{name}")]))""",
        )

    def follow_hint(self):
        self.press("Hint")
        self.play_hinted()

    def play_hinted(self):
        source = self.page.locator('[data-hint="from"]')
        card = source.get_attribute("data-card")
        if card is None:  # the hint is to redeal
            source.click()
            return
        if self.piles()[source.get_attribute("data-pile")][-1] != card:
            self.page.locator("#draw").click()
        target = self.page.locator('[data-hint="to"]')
        self.drag(card, target.get_attribute("data-pile") or target.get_attribute("data-slot"))

    def figures(self):
        self.choose("Menu", "Statistics")
        names, values = (
            self.page.locator(f"#figures {tag}").all_inner_texts() for tag in ("dt", "dd")
        )
        self.press("Close")
        return dict(zip(names, values, strict=True))
