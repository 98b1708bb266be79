"""Hints, lessons, practice, the solution and the review, answered by the real worker."""

from functools import reduce

from playwright.sync_api import expect

import fan
from fan import BOX_FAN, FAN
from fan.coach.lines import after_all
from fan.coach.protocol import BestPlay
from fan.engine import rules
from fan.engine.autoplay import click_move
from fan.formats.notation import parse_move
from fan.games import LA_BELLE_LUCIE, THREE_SHUFFLES
from fan.method import advise
from fan.text.telling import move_label
from tests.boards import link_to, opening_mistake, position_of, winning_line
from tests.coach.tasks import finish
from tests.web.player import PHONE
from tests.web.test_access import AUDIT
from web.site.project import Project

DEAL = "?game=fan&deal=2"
START = fan.deal(FAN, 2)
SMALLEST = {**PHONE, "viewport": {"width": 320, "height": 568}}
WIDE = {"width": 1200, "height": 700}

# The cards under each arrow's two ends.
ARROW_ENDS = """() => {
  const table = document.querySelector("#table"), { left, top } = table.getBoundingClientRect();
  const wasInert = table.inert, scale = table.getBoundingClientRect().width / table.offsetWidth;
  table.inert = false;
  const under = ({ x, y }) => {
    const node = document.elementFromPoint(left + x * scale, top + y * scale);
    return node?.closest("[data-card]")?.dataset.card;
  };
  const ends = [...document.querySelectorAll("#arrows g")].map(arrow =>
    [...arrow.querySelectorAll(".shaft, .head")].map(p => under(p.getPointAtLength(0))).join(">"));
  table.inert = wasInert;
  return ends.join(" ");
}"""
HIDDEN_OR_CUT = """() => {
  const panel = document.querySelector(".docked[open]"), box = panel.getBoundingClientRect();
  const hidden = [...document.querySelectorAll("[data-card]")].filter(card => {
    const { left, right, top, bottom } = card.getBoundingClientRect();
    return right > box.left + 1 && left < box.right && bottom > box.top + 1 && top < box.bottom;
  });
  const parts = panel.querySelectorAll("p, h2, #panel-buttons button, #panel-words");
  const cut = [panel, ...parts].filter(
    node => node.scrollHeight > node.clientHeight + 1 || node.scrollWidth > node.clientWidth + 1);
  return [...hidden, ...cut].map(node => node.dataset.card ?? node.outerHTML);
}"""


def tamper(change):
    """A script that passes the text of each question through `change` on its way to the worker."""
    return f"""
      window.held = [];
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (text, ...rest) {{
        if (typeof text != "string") return post.call(this, text, ...rest);
        ({change})(text, changed => post.call(this, changed ?? text));
      }};"""


def axe():
    return (Project().node_modules / "axe-core" / "axe.min.js").read_text(encoding="utf-8")


def best_play(position):
    return finish(BestPlay(position, 20_000).work())


def sees_arrows(player, *ends):
    player.page.wait_for_function(f"wanted => ({ARROW_ENDS})() == wanted", arg=" ".join(ends))


def sees_it_fit(player):
    player.settle()
    assert player.page.evaluate(HIDDEN_OR_CUT) == []
    assert player.page.evaluate(AUDIT) == []


def test_a_nudge_points_a_hint_draws_its_move_and_a_click_on_its_card_plays_it(visit):
    def positions():
        for number in range(1, 50):
            position = fan.deal(BOX_FAN, number)
            for move in fan.solve(position, nodes=500).moves:
                yield (position := fan.play(position, move))

    def is_no_click(position, move):
        is_build = isinstance(move.to, fan.Card)
        return is_build and move != click_move(position, move.card)

    position, move = next(
        (position, advice.move)
        for position in positions()
        if (advice := advise(position)) and advice.chain and is_no_click(position, advice.move)
        if fan.solve(after_all(position, advice.chain.moves), nodes=500).verdict == "won"
    )
    player = visit(link_to(position))
    player.choose("Menu", "Where to look")
    expect(player.message).to_contain_text("Look")
    assert player.marked("hint") == {}
    player.press("Show the move")
    expect(player.card(move.card)).to_have_attribute("data-hint", "from")
    assert player.marked("hint") == {str(move.card): "from", str(move.to): "to"}
    for size in (WIDE, PHONE["viewport"]):
        player.page.set_viewport_size(size)
        sees_arrows(player, f"{move.card}>{move.to}")
    player.press("Why?")
    player.sees_mode("lesson")
    player.page.keyboard.press("h")  # on so small a screen the panel hides the toolbar
    expect(player.button("Why?")).to_be_visible()
    player.click(move.card)
    player.sees(fan.play(position, move))
    sees_arrows(player)
    assert len(player.page.workers) == 1 and not player.page.evaluate("crossOriginIsolated")


def test_a_lost_game_gets_its_lesson(visit):
    player, game = visit(DEAL, before=axe(), **SMALLEST), opening_mistake()
    mistake = game.moves[1]
    player.drag_moves(START, game.moves)
    player.choose("Menu", "Can I still win?")
    expect(player.message).to_contain_text("No, this position cannot be won.")
    player.press("Why?")
    expect(player.panel).to_contain_text(f"Move 2 lost the game: {move_label(mistake)}")
    player.sees_mode("lesson")
    sees_it_fit(player)
    player.press("Next")
    expect(player.panel).to_contain_text("2/")
    player.sees(game.positions[2])
    assert player.marked("told")[str(mistake.card)] == "wrong"
    player.page.keyboard.press("Escape")
    player.sees(game.position)
    assert player.marked("told") == {}

    offer = player.page.locator("#offer")
    offer.get_by_role("button", name="Practice mode").click()
    badge = player.page.locator("#verdict")
    expect(badge).to_have_text("Cannot be won")
    player.press("Hint", "Take it back")
    player.sees(game.positions[1])
    expect(badge).to_have_text("Can be won")
    player.drag_moves(game.positions[1], [mistake])
    expect(player.panel).to_contain_text("Move 2 lost the game")


def test_a_search_shows_progress_and_is_dropped_with_what_it_was_for(visit):
    hold = tamper("""(text, send) => {
      (window.sent ??= []).push(JSON.parse(text));
      /BestPlay|Solve/.test(text) ? held.push(send) : send();
    }""")
    is_cancelled = """question => {
      const asks = sent.map(message => message["fan.coach.protocol.Ask"]);
      const jobs = asks.filter(ask => ask?.[1][`fan.coach.protocol.${question}`]).map(([n]) => n);
      const cancelled = sent.map(message => message["fan.coach.protocol.Cancel"]?.[0]);
      return jobs.length && jobs.every(job => cancelled.includes(job));
    }"""
    player = visit("?game=box-fan&deal=617", before=hold)
    player.press("Hint")
    expect(player.message).to_contain_text("Looking for a win")
    player.page.wait_for_function("() => held.length == 1")
    player.press("Cancel")
    expect(player.message).to_be_hidden()
    player.press("Hint")
    expect(player.message.get_by_role("progressbar")).to_be_visible()
    player.drag_moves(fan.deal(BOX_FAN, 617), winning_line(BOX_FAN, 617)[:1])
    expect(player.message).to_be_hidden()
    player.page.wait_for_function(is_cancelled, arg="BestPlay")
    player.page.wait_for_function("() => held.length == 3")  # the third is for the statistics
    player.open_deal(2)
    player.page.wait_for_function(is_cancelled, arg="Solve")


def test_the_review_is_an_analysis_board(visit):
    player, game = visit(DEAL, before=axe(), viewport=WIDE), opening_mistake()
    before, mistake = game.positions[1], game.moves[1]
    player.drag_moves(START, game.moves[:2])
    player.press("Undo")
    now = player.drag_moves(before, winning_line(FAN, 2)[1:3])

    player.choose("Menu", "Review")
    expect(player.panel).to_contain_text(f"Move 2, taken back: {move_label(mistake)}")
    expect(player.panel).to_contain_text("mattered")
    player.sees(before)
    sees_arrows(player, f"{mistake.card}>{mistake.to}")
    assert player.panel.bounding_box()["x"] > WIDE["width"] / 2
    sees_it_fit(player)
    player.press("All moves")
    wins = {m: fan.solve(fan.play(before, m)).verdict == "won" for m in fan.legal_moves(before)}
    expect(player.panel.locator("#panel-choices button")).to_have_count(len(wins))
    right = {card for card, look in player.marked("told").items() if look == "right"}
    assert right == {str(move.card) for move, won in wins.items() if won}
    player.page.set_viewport_size(SMALLEST["viewport"])
    sees_it_fit(player)
    player.press("All moves")
    sees_it_fit(player)

    player.page.keyboard.press("ArrowLeft")
    player.sees(START)
    player.page.keyboard.press("End")
    expect(player.button("Next move")).to_have_attribute("aria-disabled", "true")
    player.page.keyboard.press("Home")
    player.sees(START)
    player.click("QD")
    expect(player.message).to_contain_text("is covered")
    tried = player.drag_moves(START, [parse_move("9H-TH")])
    expect(player.panel).to_contain_text("Move 1, in a variation")
    expect(player.panel).to_contain_text("It loses the game.")
    player.sees(tried)
    player.press("Close")
    player.sees(now)


def test_a_shared_games_step_buttons_keep_their_size_before_its_moves_appear(visit):
    player = visit(f"{DEAL}&at=0&moves=AS-F,AD-F")
    expect(player.panel).to_contain_text("A shared game")
    player.settle()
    before = player.button("Next move").bounding_box()
    player.press("Next move")
    expect(player.button("End")).to_be_visible()
    after = player.button("Next move").bounding_box()
    assert all(after[part] == before[part] for part in ("x", "width", "height"))


def test_the_redeal_and_the_draw_are_hinted_at_their_buttons(visit):
    start = fan.deal(LA_BELLE_LUCIE, 3)
    player = visit(link_to(reduce(fan.play, best_play(start).line, start)))
    player.press("Hint")
    expect(player.page.locator("#redeal")).to_have_attribute("data-hint", "from")

    last = position_of(THREE_SHUFFLES, "TH QH JH", "KH", "KS", redeals=0)
    while not rules.is_draw(last, move := best_play(last).line[0]):
        last = fan.play(last, move)
    player.visit(link_to(last))
    player.press("Hint")
    expect(player.card(move.card)).to_have_attribute("data-hint", "from")
    expect(player.page.locator("#draw")).to_have_attribute("data-hint", "with")
    player.press("Draw")
    player.click(move.card)
    assert player.card(move.card).get_attribute("data-pile") != "fan-1"


def test_the_solution_plays_by_itself_and_no_stray_tap_costs_the_win(visit):
    player = visit(DEAL, **PHONE)
    player.choose("Menu", "Review")
    player.press("Solution")
    expect(player.page.locator("#panel-moves button")).not_to_have_count(1)
    player.press("Pause")
    for _ in range(12):
        step = player.button("Next move").bounding_box()
        player.page.touchscreen.tap(step["x"] + 20, step["y"] + 20)
    expect(player.panel).to_contain_text("a win will not count")
    player.press("Take over")
    expect(player.page.locator("#moves")).to_have_text("10 moves")
    assert player.marked("hint") == {}
