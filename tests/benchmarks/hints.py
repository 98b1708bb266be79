"""Times Hint and a whole review in the browser, from the click to the frame with the answer.

A hint's position comes from a winnable deal and up to eleven hasty moves, and is pasted in, so
nothing is known of it beforehand. Its verdict is a move, or the news that it is lost, and then its
lesson follows. The game's own worker is also asked about a whole hasty game: for the move that lost
it, with that move's lesson, and for a review, with its second pass if the first leaves a move open.
"""

import argparse
from itertools import count
from math import inf
from random import Random

import fan
from fan.coach.protocol import Ask, Cancel, FindMistake, JudgeLine, decode, encode
from fan.dealing.shuffles import find_deal
from fan.engine.autoplay import followers
from fan.games import VARIANTS
from fan.modes.analysis import REVIEW_NODES
from tests.benchmarks.page import percentile, players
from tests.benchmarks.solver import show
from tests.boards import hasty_game
from tests.coach.tasks import finish

REVIEW_MILLISECONDS = 2000
COLUMNS = (
    *("Game", "Verdict", "Undecided", "Lesson of a lost position", "Lesson of a lost game"),
    "Reviews decided in 2 s",
)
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
TIME_HINT = """async () => {
  const message = document.querySelector("#message"), lesson = document.querySelector("#panel");
  const started = performance.now();
  const frameWhen = isSo => new Promise(resolve => {
    const watcher = new MutationObserver(() => {
      if (!isSo()) return;
      watcher.disconnect();
      requestAnimationFrame(() => resolve(performance.now() - started));
    });
    for (const node of [message, lesson])
      watcher.observe(node, { attributes: true, childList: true, subtree: true });
  });
  const isSaid = () => !message.hidden && message.querySelector("progress").hidden;
  const frames = [
    frameWhen(() => lesson.open || isSaid()),
    frameWhen(() => (lesson.open ? !/Going over/.test(lesson.textContent) : isSaid())),
  ];
  document.querySelector("#hint").click();
  const times = await Promise.all(frames);
  return [...times, lesson.open ? "lost" : /Undecided/.test(message.textContent) ? "open" : "move"];
}"""
TIME_QUESTION = """([job, ask, cancel, limit]) => new Promise(resolve => {
  const started = performance.now();
  const end = reply => {
    clearTimeout(timer);
    worker.removeEventListener("message", hear);
    if (!reply) worker.postMessage(cancel);
    resolve([performance.now() - started, reply]);
  };
  const hear = ({ data }) =>
    JSON.parse(data)["fan.coach.protocol.Answered"]?.[0] == job && end(data);
  const timer = setTimeout(end, limit, null);
  worker.addEventListener("message", hear);
  worker.postMessage(ask);
})"""
JOBS = count(-1, -1)  # the page's own are positive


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


def ask(page, question, milliseconds=600_000):
    """The time taken, and the answer or None."""
    job = next(JOBS)
    texts = encode(Ask(job, question, 0)), encode(Cancel(job))
    time, reply = page.evaluate(TIME_QUESTION, [job, *texts, milliseconds])
    return time, reply and decode(reply).answer


def is_reviewed_in_time(page, game):
    left, first = REVIEW_MILLISECONDS, 0
    for nodes in REVIEW_NODES:
        question = JudgeLine(game.positions[first], tuple(game.turns[first:]), nodes)
        time, steps = ask(page, question, left)
        if steps is None or (left := left - time) < 0:
            return False
        if not (undecided := [n for n, step in enumerate(steps) if not step.is_decided]):
            return True
        first += undecided[0]
    return False


def measure(player, variant, positions):
    page, random = player.visit(f"?game={variant.key}").page, Random(1)
    player.board_menu("Paste")  # loads the form that PASTE uses
    page.keyboard.press("Escape")
    page.evaluate(TIME_HINT)  # waits out the worker's start
    hints, games, reviewed = [], [], 0
    for seed in range(positions):
        number, _ = finish(find_deal(variant, "winnable", seed))
        position = hasty_game(variant, number, most_moves=random.randrange(12)).position
        page.evaluate(PASTE, str(position))
        page.keyboard.press("Escape")
        player.settle()
        hints.append(page.evaluate(TIME_HINT))
        game = whole_game(variant, number, random)
        reviewed += is_reviewed_in_time(page, game)
        time, blame = ask(page, FindMistake(game.start, tuple(game.turns)))
        games += [time] * bool(blame)
    return (
        variant.title,
        figures([inf if kind == "open" else time for time, _, kind in hints]),
        str(sum(kind == "open" for _, _, kind in hints)),
        figures([time for _, time, kind in hints if kind == "lost"]),
        figures(games),
        f"{reviewed / positions:.0%} ({reviewed} of {positions})",
    )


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
    show(COLUMNS)
    show(["---"] * len(COLUMNS))
    with players() as new_player:
        for key in options.games:
            player = new_player(viewport={"width": 390, "height": 844}, reduced_motion="reduce")
            player.page.context.add_init_script(KEEP_WORKER)
            show(measure(player, VARIANTS[key], options.positions))
            player.page.context.close()


if __name__ == "__main__":
    main()
