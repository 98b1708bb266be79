"""Seeded random input, with the screen checked against the engine after each piece of it."""

import json
from random import Random

import fan
from fan.engine.cards import CARDS, DECK, SUITS
from fan.engine.moves import REDEAL
from fan.engine.piles import cell_name, fan_name, foundation_name, target_pile
from fan.engine.position import Position, unused_reserve
from fan.engine.rules import is_draw
from fan.formats.codec import start_of
from fan.games import VARIANTS
from fan.saves.rounds import decode_round, replay
from tests.web.player import expected_piles
from web.table.picture import piles_of

SIZES = [(360, 640), (390, 844), (844, 390), (768, 1024), (1100, 700)]
KEYS = [*"fiuyhw1", "Enter", "Space", "Escape", "Tab", "ArrowLeft", "ArrowRight", "ArrowDown"]

# Read in one go, so that a timer cannot move a card between reading the screen and the save.
_LOOK = """() => {
  const read = key => JSON.parse(localStorage.getItem(`fan-solitaire:${key}`));
  const [player, game, board] = history.state.split(" ");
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
  const atRest = !document.getAnimations().length && !document.querySelector("[data-scene]");
  const dialog = document.querySelector("dialog[open]:not(.docked)");
  const controls = [...(dialog ?? document).querySelectorAll("button, [type=checkbox]")]
    .filter(node => !node.matches("[data-action=import], [data-action=export]"))
    .filter(node => node.contains(document.elementFromPoint(...middle(node))));
  return JSON.stringify({
    game: document.body.dataset.game, state: document.body.dataset.state,
    piles, dialog: dialog?.id, panel: document.querySelector(".docked[open]")?.id,
    isExercise: document.querySelector("#board-label").textContent == "Exercise",
    exercise: document.querySelector("#exercise:not([hidden])")?.dataset.stage,
    saved: read(`of:${player}:${game}:round:${board}`),
    moves: document.querySelector("#moves").textContent,
    astray: atRest ? cards.filter(c => !("spread" in c.dataset) && astray(c)).length : 0,
    controls: controls.map(middle),
    points: Object.fromEntries([...cards, ...document.querySelectorAll("[data-slot]")]
      .map(node => [node.dataset.card ?? node.dataset.slot, middle(node)])),
  });
}"""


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
        self.met = set()  # the games, states, dialogs and stages of exercises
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
            self.player.reload: 0.3 * reloads,
        }
        in_dialog = [self.press_a_control] * 5 + [self.press_a_key, self.type_text, self.escape]
        for _ in range(inputs):
            if self.seen.get("dialog") or self.seen.get("panel"):
                self.random.choice(in_dialog)()
            else:
                self.random.choices(list(weights), list(weights.values()))[0]()
            self.check()

    def check(self):
        seen = self.seen = json.loads(self.page.evaluate(_LOOK))
        variant = VARIANTS[seen["game"]]
        self.met |= {seen.get(name) for name in ("game", "state", "dialog", "panel", "exercise")}
        assert seen["astray"] == 0
        if seen["isExercise"] or seen.get("panel") in ("lesson", "review"):
            # No save holds these boards, but each must still be a whole one.
            self.position = _position_shown(variant, seen["piles"])
            assert seen["piles"] == expected_piles(self.position)
            return
        saved = decode_round(seen["saved"])
        game = replay(start_of(variant, saved.board), saved.turns)
        game.go_to(saved.played)
        position = self.position = game.position
        assert seen["piles"] == expected_piles(position)
        assert int(seen["moves"].split()[0]) == len(game.moves)
        state = "won" if fan.is_won(position) else "stuck" if fan.is_stuck(position) else "playing"
        assert seen["state"] == state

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
        places = [("game", key) for key in VARIANTS] + [("tutorial",), ("puzzles",), ("review",)]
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
