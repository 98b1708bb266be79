"""Seeded random input, with the screen checked against the engine after each piece of it."""

import json
from random import Random

import fan
from fan.engine.cards import DECK
from fan.engine.piles import piles_of, target_pile
from fan.games import VARIANTS
from fan.saves.rounds import decode_round
from tests.web.player import expected_piles

SIZES = [(360, 640), (390, 844), (844, 390), (768, 1024), (1100, 700)]
KEYS = [*"fiuyhw", "Enter", "Space", "Escape", "Tab", "ArrowLeft", "ArrowRight", "ArrowDown"]

# Read in one go, so that a timer cannot move a card between reading the screen and the save.
_LOOK = """() => {
  const read = key => JSON.parse(localStorage.getItem(`fan-solitaire:${key}`));
  const game = document.body.dataset.game;
  const shelf = `of:${read("signed-in") ?? read("guest")}:${game}`;
  const cards = [...document.querySelectorAll("[data-card]")];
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
  const atRest = !document.getAnimations().length && !document.querySelector("[data-celebrating]");
  const dialog = document.querySelector("dialog[open]");
  const controls = [...(dialog ?? document).querySelectorAll("button, [type=checkbox]")]
    .filter(node => !node.matches("[data-action=import], [data-action=export]"))
    .filter(node => node.contains(document.elementFromPoint(...middle(node))));
  return JSON.stringify({
    game, piles, dialog: dialog?.id, state: document.body.dataset.state,
    saved: read(`${shelf}:round:${read(`${shelf}:order`)[0]}`),
    moves: document.querySelector("#moves").textContent,
    reviewed: Number(document.querySelector("#review-slider").value),
    astray: atRest ? cards.filter(c => !("spread" in c.dataset) && astray(c)).length : 0,
    controls: controls.map(middle),
    points: Object.fromEntries([...cards, ...document.querySelectorAll("[data-slot]")]
      .map(node => [node.dataset.card ?? node.dataset.slot, middle(node)])),
  });
}"""


class Monkey:
    def __init__(self, player, seed):
        self.player, self.page, self.random = player, player.page, Random(seed)
        self.states = set()
        self._last_dialog = None
        self.check()

    def run(self, inputs, *, reloads):
        weights = {
            self.play_well: 30,
            self.click_any_card: 12,
            self.drag_anywhere: 10,
            self.press_a_key: 22,
            self.press_a_control: 6,
            self.resize: 1,
            self.player.reload: 0.3 * reloads,
        }
        in_dialog = [self.press_a_control] * 5 + [self.press_a_key, self.type_text, self.escape]
        for _ in range(inputs):
            if self.seen.get("dialog"):
                self.random.choice(in_dialog)()
            else:
                self.random.choices(list(weights), list(weights.values()))[0]()
            self.check()

    def check(self):
        seen = self.seen = json.loads(self.page.evaluate(_LOOK))
        game = decode_round(VARIANTS[seen["game"]], seen["saved"]).game
        position = self.position = game.position
        allowed = [position]
        # A dialog's close event comes a moment after it has closed.
        if "review" in (seen.get("dialog"), self._last_dialog):
            allowed += game.positions[seen["reviewed"] :][:1]
        self._last_dialog = seen.get("dialog")
        assert seen["piles"] in map(expected_piles, allowed)
        assert sum(map(len, seen["piles"].values())) == len(DECK)
        assert seen["astray"] == 0
        assert int(seen["moves"].split()[0].replace(",", "")) == len(game.moves)
        state = "won" if fan.is_won(position) else "stuck" if fan.is_stuck(position) else "playing"
        assert seen["state"] == state
        self.states.add(state)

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
        self._drag(points[str(move.card)], points[target_pile(self.position, move)])

    def click_any_card(self):
        card = self.random.choice(self.random.choice([DECK, self.position.tops or DECK]))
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
