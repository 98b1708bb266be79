"""Times Hint and a whole review in the browser, from the click to the frame with the answer.

A hint's position comes from a winnable deal and up to eleven hasty moves, and is pasted in, so
nothing is known of it beforehand. Many are lost, and their answer is the reason. A review is of a
whole hasty game, asked of the game's own worker. It goes on if that pass leaves a move undecided.
"""

import argparse
from random import Random

import fan
from fan.coach.protocol import Ask, JudgeLine, encode
from fan.dealing.shuffles import find_deal
from fan.engine.autoplay import followers
from fan.games import VARIANTS
from fan.modes.analysis import REVIEW_NODES
from tests.benchmarks.page import percentile, players
from tests.boards import hasty_game
from tests.coach.tasks import finish

KEEP_WORKER = """
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (...message) {
    window.worker = this;
    return post.apply(this, message);
  };"""
PASTE = """board => {
  document.querySelector("#board").value = board;
  document.querySelector("#paste-form").requestSubmit();
}"""
TIME_HINT = """() => new Promise(resolve => {
  const message = document.querySelector("#message"), lesson = document.querySelector("#panel");
  const started = performance.now(), watcher = new MutationObserver(() => {
    const isTold = lesson.open && !/Going over/.test(lesson.textContent);
    if (!isTold && (message.hidden || !message.querySelector("progress").hidden)) return;
    watcher.disconnect();
    const kind = lesson.open ? "lost" : /Undecided/.test(message.textContent) ? "open" : "move";
    requestAnimationFrame(() => resolve([performance.now() - started, kind]));
  });
  for (const node of [message, lesson]) watcher.observe(node, { childList: true, subtree: true });
  document.querySelector("#hint").click();
})"""
TIME_QUESTION = """text => new Promise(resolve => {
  const started = performance.now();
  worker.addEventListener("message", function hear({ data }) {
    if (JSON.parse(data)["fan.coach.protocol.Answered"]?.[0] != -1) return;
    worker.removeEventListener("message", hear);
    resolve(performance.now() - started);
  });
  worker.postMessage(text);
})"""


def whole_game(variant, number, random):
    """Any card that can safely go home, else any move that leads somewhere new, else a redeal."""
    game = fan.Game(fan.deal(variant, number))
    while len(game.turns) < 150:
        position, seen = game.position, set(game.positions)
        moves = [move for move in fan.legal_moves(position) if fan.play(position, move) not in seen]
        plain = [move for move in moves if isinstance(move, fan.Move)]
        if not moves:
            break
        safe = followers(position, safe_home=True, auto_complete=False)
        game.play(random.choice(safe[:1] or plain or moves))
    return game


def measure(player, variant, count):
    page, random = player.visit(f"?game={variant.key}").page, Random(1)
    player.board_menu("Paste")  # loads the form that PASTE uses
    page.keyboard.press("Escape")
    page.evaluate(TIME_HINT)  # waits out the worker's start
    hints, reviews, unsettled = [], [], 0
    for seed in range(count):
        number, _ = finish(find_deal(variant, "winnable", seed))
        position = hasty_game(variant, number, most_moves=random.randrange(12)).position
        page.evaluate(PASTE, str(position))
        page.keyboard.press("Escape")
        player.settle()
        hints.append(page.evaluate(TIME_HINT))
        game = whole_game(variant, number, random)
        question = JudgeLine(game.start, tuple(game.turns), REVIEW_NODES[0])
        reviews.append(page.evaluate(TIME_QUESTION, encode(Ask(-1, question, 0))))
        unsettled += not all(step.is_decided for step in finish(question.work()))
    moves = [time for time, kind in hints if kind != "lost"]
    reasons = [time for time, kind in hints if kind == "lost"]
    undecided = sum(kind == "open" for _, kind in hints)
    cells = (figures([time for time, _ in hints]), figures(moves), figures(reasons), undecided)
    return f"| {variant.title} | {' | '.join(map(str, cells))} | {figures(reviews)} | {unsettled} |"


def figures(times):
    if not times:
        return "none"
    return f"{percentile(times, 0.5):.0f} / {percentile(times, 0.95):.0f} ms ({len(times)})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(VARIANTS))
    parser.add_argument("--positions", type=int, default=100)
    options = parser.parse_args()
    print("Median / 95% (count)\n")
    print("| Game | Any hint | With a move | With a reason | Undecided | Review | Goes on |")
    print("|---|---|---|---|---|---|---|")
    with players() as new_player:
        for key in options.games:
            player = new_player(viewport={"width": 390, "height": 844}, reduced_motion="reduce")
            player.page.context.add_init_script(KEEP_WORKER)
            print(measure(player, VARIANTS[key], options.positions), flush=True)
            player.page.context.close()


if __name__ == "__main__":
    main()
