"""Seeded random input, with the screen checked against its address after each piece of it."""

import json
from functools import reduce
from random import Random

import fan
from fan.engine.cards import CARDS, DECK, SUITS
from fan.engine.moves import REDEAL
from fan.engine.piles import cell_name, fan_name, foundation_name, target_pile
from fan.engine.position import Position, unused_reserve
from fan.engine.rules import is_draw
from fan.formats.codec import start_of
from fan.formats.links import parse_link
from fan.games import VARIANTS
from tests.web.player import expected_piles
from web.table.picture import piles_of

_PLACES = ("course", "puzzles", "review", "edit", "today", "players")
SIZES = [(360, 640), (390, 844), (844, 390), (768, 1024), (1100, 700)]
KEYS = [*"fiuyhw1", "Enter", "Space", "Escape", "Tab", "ArrowLeft", "ArrowRight", "ArrowDown"]

# Read in one go, so that a timer cannot move a card between reading the screen and the address.
_LOOK = """() => {
  const cards = [...document.querySelectorAll("[data-card][data-pile]")];
  const piles = {};
  for (const card of cards.sort((a, b) => a.style.zIndex - b.style.zIndex)) {
    (piles[card.dataset.pile] ??= []).push(card.dataset.card);
  }
  const middle = node => {
    const { x, y, width, height } = node.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const astray = card => {
    const [x, y] = middle(card);
    const slot = document.querySelector(`[data-slot="${card.dataset.pile}"]`);
    const { left, right, top, bottom } = slot.getBoundingClientRect();
    return x < left || x > right || y < top || y > bottom;
  };
  const atRest = !document.getAnimations().length && !document.querySelector("[data-scene]");
  const dialog = document.querySelector("dialog[open]:not(.docked)");
  const controls = [...(dialog ?? document).querySelectorAll("button, [type=checkbox]")]
    .filter(node => !node.matches("[data-action=import], [data-action=export]"))
    .filter(node => node.contains(document.elementFromPoint(...middle(node))));
  return JSON.stringify({
    game: document.body.dataset.game, state: document.body.dataset.state,
    mode: document.body.dataset.mode, piles, dialog: dialog?.id,
    query: location.search,
    moves: document.querySelector("#moves").textContent,
    astray: atRest ? cards.filter(c => !("spread" in c.dataset) && astray(c)).length : 0,
    controls: controls.map(middle),
    points: Object.fromEntries([...cards, ...document.querySelectorAll("[data-slot]")]
      .map(node => [node.dataset.card ?? node.dataset.slot, middle(node)])),
  });
}"""


_BACK = """() => new Promise(resolve => {
  const isOpen = document.querySelector("dialog[open]") || document.body.dataset.mode != "play";
  if (!isOpen || !parseInt(history.state)) return resolve();
  const { search } = location;
  addEventListener("popstate", () => setTimeout(resolve, 0, search), { once: true });
  history.back();
})"""
_LOADED = "performance.getEntriesByType('navigation')[0].name"


def _position_shown(variant, piles):
    def cards(pile):
        return tuple(CARDS[name] for name in piles.get(pile, ()))

    cells = tuple(next(iter(cards(cell_name(cell))), None) for cell in range(variant.cells))
    return Position(
        variant,
        tuple(cards(fan_name(index)) for index in range(variant.fan_count)),
        tuple(len(cards(foundation_name(suit))) for suit in SUITS),
        unused_reserve(variant)._replace(cells=cells),
    )


class Monkey:
    def __init__(self, player, seed):
        self.player, self.page, self.random = player, player.page, Random(seed)
        self.met = set()  # the games, states, dialogs and modes
        self.check()

    def run(self, inputs, *, reloads):
        weights = {
            self.play_well: 30,
            self.click_any_card: 12,
            self.drag_anywhere: 10,
            self.press_a_key: 22,
            self.press_a_control: 6,
            self.go_elsewhere: 1.5,
            self.resize: 1,
            self.go_back: 1.5,
            self.reload: 0.3 * reloads,
        }
        in_dialog = [self.press_a_control] * 5 + [self.press_a_key, self.type_text, self.escape]
        in_dialog.append(self.go_back)
        for _ in range(inputs):
            is_bare = self.seen["mode"] == "play" and not self.seen.get("dialog")
            if reloads and not is_bare and self.random.random() < 0.01:
                self.reload()
            elif self.seen.get("dialog") or self.seen["mode"] in ("lesson", "editor"):
                self.random.choice(in_dialog)()
            else:
                self.random.choices(list(weights), list(weights.values()))[0]()
            self.check()

    def check(self):
        seen = self.seen = json.loads(self.page.evaluate(_LOOK))
        self.met |= {seen.get(name) for name in ("game", "state", "dialog", "mode")}
        assert seen["astray"] == 0
        if seen["mode"] == "editor":
            return
        self.position = _position_shown(fan.variant_named(seen["game"]), seen["piles"])
        assert seen["piles"] == expected_piles(self.position)
        assert (seen["state"] == "won") == fan.is_won(self.position)
        link = parse_link(seen["query"])
        if seen["mode"] == "review" and link.code:
            moves = (link.line or link.moves)[: link.at]
            self.position = reduce(fan.play, moves, start_of(link.variant, link.code))
        elif seen["mode"] in ("puzzle", "drill") and link.puzzle:
            self.position = reduce(fan.play, link.played or (), start_of(link.variant, link.puzzle))
        assert seen["piles"] == expected_piles(self.position)

    def reload(self):
        """The game comes back from its save, and any other mode from its address."""
        before = self.seen
        self.player.reload()
        self.check()
        if not self.page.evaluate(_LOADED).endswith(before["query"]):
            return  # the solver's answer came in between
        assert self.seen["mode"] == before["mode"]
        if before["mode"] == "play":
            assert all(self.seen[name] == before[name] for name in ("piles", "moves", "game"))

    def go_back(self):
        """Only while something is open, since from the bare game Back leaves the site."""
        if closed := self.page.evaluate(_BACK):
            self.check()
            assert self.seen["query"] != closed
            if self.random.random() < 0.3:
                self.page.go_forward()

    def _drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end)
        if self.random.random() < 0.05:
            self.random.choice([self.press_a_key, self.resize])()
        self.page.mouse.up()

    def play_well(self):
        """Mostly sound moves, or the monkey would never see a win."""
        moves = fan.solve(self.position, nodes=100).moves[:1] or fan.legal_moves(self.position)
        if not moves or self.random.random() < 0.01:
            self.page.keyboard.press(self.random.choice("nnru"))
            return
        move, points = self.random.choice(moves), self.seen["points"]
        if move == REDEAL or is_draw(self.position, move):
            self._run("redeal" if move == REDEAL else "draw")
        if move != REDEAL:
            self._drag(points[str(move.card)], points[target_pile(self.position, move)])

    def _run(self, action, value=None):
        """Saves the inputs that would open its menu."""
        button = f'[data-action="{action}"]' + (f'[data-value="{value}"]' if value else "")
        self.page.locator(button).first.dispatch_event("click")

    def go_elsewhere(self):
        places = [("game", key) for key in VARIANTS] + [(name,) for name in _PLACES]
        self._run(*self.random.choice(places))

    def click_any_card(self):
        card = self.random.choice(self.random.choice([DECK, self.position.free_cards or DECK]))
        clicks = self.random.choice([1, 1, 1, 2])
        self.page.mouse.click(*self.seen["points"][str(card)], click_count=clicks)

    def drag_anywhere(self):
        ends = [self.seen["points"][pile] for pile in piles_of(self.position)] + [(-20, -20)]
        self._drag(self.seen["points"][str(self.random.choice(DECK))], self.random.choice(ends))

    def press_a_key(self):
        key = self.random.choice(KEYS)
        leaves = "document.activeElement.matches('a, [data-action=import], [data-action=export]')"
        if key not in ("Enter", "Space") or not self.page.evaluate(leaves):
            self.page.keyboard.press(key)

    def press_a_control(self):
        self.page.mouse.click(*self.random.choice(self.seen["controls"] or [(1, 1)]))

    def type_text(self):
        self.page.keyboard.insert_text(self.random.choice(["617", "#1,2", "Ada", "<b>", "9" * 25]))

    def escape(self):
        self.page.keyboard.press("Escape")

    def resize(self):
        width, height = self.random.choice(SIZES)
        self.page.set_viewport_size({"width": width, "height": height})
