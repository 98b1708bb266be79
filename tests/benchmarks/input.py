"""Times input on the table, from the event to the frame that shows it. See docs/measurements.md."""

import argparse
import json
from itertools import product

import fan
from fan.engine.autoplay import click_move
from fan.engine.piles import target_pile
from tests.benchmarks.page import percentile, players
from tests.boards import winning_line

# A message posted from an animation frame arrives when its style, layout and paint are done.
PROBE = """
window.samples = [];
for (const type of ["pointerup", "pointermove", "keydown"]) {
  addEventListener(type, event => {
    if (type == "pointermove" && !event.buttons) return;
    const isMove = type != "pointermove";
    if (isMove) performance.mark("input");
    requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => {
        if (isMove) performance.mark("shown");
        samples.push([type, performance.now() - event.timeStamp]);
      };
      port2.postMessage(0);
    });
  }, true);
}"""
FRAME_TIMES = """() => {
  window.frames_ = [];
  const tick = time => { frames_.push(time); requestAnimationFrame(tick); };
  requestAnimationFrame(tick);
}"""
SCREENS = {
    "390x844": {"viewport": {"width": 390, "height": 844}, "device_scale_factor": 2},
    "1440x900": {"viewport": {"width": 1440, "height": 900}},
}


def play(player, moves):
    """Plays by clicks and drags, then takes the moves back by key."""
    position, mouse = fan.deal(fan.BOX_FAN, 617), player.page.mouse
    line = winning_line(fan.BOX_FAN, 617)[:moves]
    for index, move in enumerate(line):
        if index % 2 and click_move(position, move.card) == move:
            player.click(move.card)
        else:
            player.lift(move.card, player.point(move.card))
            mouse.move(*player.middle(target_pile(position, move)), steps=4)
            mouse.up()
        position = fan.play(position, move)
    player.sees(position)
    for _ in line:
        player.settle()
        player.page.keyboard.press("u")
    player.settle()


def slow_down(page, slowdown):
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})


def baseline(player, slowdown, presses):
    """A key that does nothing, on a page of plain text: what the browser and its frames cost."""
    page = player.page.context.new_page()
    page.goto(player.site_url + "licences.html")
    slow_down(page, slowdown)
    for _ in range(presses):
        page.evaluate("new Promise(requestAnimationFrame)")
        page.keyboard.press("Shift")
    page.wait_for_function("presses => samples.length == presses", arg=presses)
    samples = page.evaluate("samples")
    page.close()
    return spread(samples, "keydown")


def spread(samples, *kinds):
    times = [time for kind, time in samples if kind in kinds]
    return f"{percentile(times, 0.5):.1f} / {percentile(times, 0.95):.1f} ms"


def processor_times(trace):
    """Milliseconds for each move by the main thread's own clock, which stops while it waits."""
    events = sorted(json.loads(trace)["traceEvents"], key=lambda event: event["ts"])
    starts, ends = (
        [event["tts"] for event in events if event["name"] == name] for name in ("input", "shown")
    )
    return [("move", (end - start) / 1000) for start, end in zip(starts, ends, strict=True)]


def drag_rate(player):
    player.lift("7C", (150, 300))
    player.page.evaluate(FRAME_TIMES)
    for corner in [(300, 600), (60, 500), (200, 200)]:
        player.page.mouse.move(*corner, steps=40)
    times = player.page.evaluate("frames_")
    return 1000 * (len(times) - 1) / (times[-1] - times[0])


def measure(player, slowdown, moves):
    page = player.page
    page.context.add_init_script(PROBE)
    floor = baseline(player, slowdown, 2 * moves)
    player.visit("?game=box-fan&deal=617")
    player.press("Hint")  # waits out the worker's start
    page.locator('[data-hint="from"]').wait_for()
    slow_down(page, slowdown)
    page.evaluate("samples.length = 0")
    page.context.browser.start_tracing(page=page, categories=["blink.user_timing"])
    play(player, moves)
    work = processor_times(page.context.browser.stop_tracing())
    samples = page.evaluate("samples")
    # A slowed thread is made to spin, so its own clock says nothing.
    cells = [spread(work, "move") if slowdown == 1 else ""]
    cells += [spread(samples, "pointerup", "keydown"), spread(samples, "pointermove"), floor]
    cells.append(f"{drag_rate(player):.0f}")
    page.context.close()
    return cells


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=40)
    parser.add_argument("--slowdowns", type=int, nargs="+", default=[1, 4])
    parser.add_argument("--address", help="of another build that is being served, to compare")
    arguments = parser.parse_args()
    print("| Screen | CPU | Main thread's work | Move | Drag step | Baseline | Drag fps |")
    print("|---|---|---|---|---|---|---|")
    with players() as new_player:
        for screen, slowdown in product(SCREENS, arguments.slowdowns):
            player = new_player(**SCREENS[screen])
            player.site_url = arguments.address or player.site_url
            cells = measure(player, slowdown, arguments.moves)
            speed = "full speed" if slowdown == 1 else f"{slowdown} times slower"
            print(f"| {screen} | {speed} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
