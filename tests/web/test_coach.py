"""Hints, lessons, practice, the solution and the review, answered by the real worker."""

from playwright.sync_api import expect

import fan
from fan import BOX_FAN, FAN
from fan.coach.protocol import BestPlay
from fan.engine import rules
from fan.engine.autoplay import click_move
from fan.engine.moves import REDEAL
from fan.formats.notation import parse_move
from fan.games import FREE_FAN, LA_BELLE_LUCIE, THREE_SHUFFLES
from fan.text.telling import move_label
from tests.boards import link_to, position_of, stuck_game, winning_line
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
  const wasInert = table.inert;
  table.inert = false;
  const under = ({ x, y }) => {
    const node = document.elementFromPoint(left + x, top + y)?.closest("[data-card]");
    return node?.dataset.card;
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
  const cut = [panel, ...panel.querySelectorAll("p, h2, button, #lesson-links")].filter(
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


def opening_mistake():
    """A winnable deal, a sound move, a move that loses it, and one more."""
    game = fan.Game(START)
    game.play(winning_line(FAN, 2)[0])
    moves = fan.legal_moves(game.position)
    game.play(next(m for m in moves if fan.solve(fan.play(game.position, m)).verdict == "lost"))
    game.play(fan.legal_moves(game.position)[0])
    return game


def best_play(position):
    return finish(BestPlay(position, 20_000).work())


def sees_arrows(player, *ends):
    player.page.wait_for_function(f"wanted => ({ARROW_ENDS})() == wanted", arg=" ".join(ends))


def sees_it_fit(player):
    player.settle()
    assert player.page.evaluate(HIDDEN_OR_CUT) == []
    assert player.page.evaluate(AUDIT) == []


def test_doing_only_what_hint_says_wins_even_across_a_reload_with_no_search(visit):
    no_search = tamper(
        "(text, send) => sessionStorage.reloaded && text.includes('BestPlay') || send()"
    )
    player = visit("?game=box-fan&deal=172", before=no_search)
    assert not player.page.evaluate("crossOriginIsolated")
    player.set("Send safe cards home", True)
    for hints in range(150):
        if player.page.locator("body").get_attribute("data-state") == "won":
            break
        if hints == 9:
            player.page.evaluate("sessionStorage.reloaded = true")
            player.reload()
        player.follow_hint()
    expect(player.ending).to_contain_text("with help")
    assert hints > 9
    assert len(player.page.workers) == 1

    player.page.evaluate("sessionStorage.clear()")
    player.visit("?game=free-fan&deal=1")
    player.drag_moves(fan.deal(FREE_FAN, 1), [parse_move("4S-C2")])  # not the first free cell
    player.follow_hint()
    player.page.evaluate("sessionStorage.reloaded = true")
    player.reload().follow_hint()


def test_a_nudge_points_a_hint_draws_its_move_and_a_click_on_its_card_plays_it(visit):
    def positions():
        for number in range(1, 50):
            position = fan.deal(BOX_FAN, number)
            for move in fan.solve(position, nodes=500).moves:
                yield (position := fan.play(position, move))

    position, move = next(
        (position, move)
        for position in positions()
        for move in best_play(position).line[:1]
        if isinstance(move.to, fan.Card)
        and fan.play(position, move) != fan.play(position, click_move(position, move.card))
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
    expect(player.button("Why?")).to_be_hidden()
    player.press("Hint")
    expect(player.button("Why?")).to_be_visible()
    player.click(move.card)
    player.sees(fan.play(position, move))
    sees_arrows(player)


def test_a_lost_game_gets_its_lesson_and_a_hopeless_board_its_reason(visit):
    player, game = visit(DEAL, before=axe(), **SMALLEST), opening_mistake()
    lesson, mistake = player.page.locator("#lesson"), game.moves[1]
    player.drag_moves(START, game.moves)
    player.choose("Menu", "Can I still win?")
    expect(player.message).to_contain_text("No, this position cannot be won.")
    player.press("Why?")
    expect(lesson).to_contain_text(f"Move 2 lost the game: {move_label(mistake)}")
    player.sees(game.positions[2])
    assert player.marked("told")[str(mistake.card)] == "wrong"
    sees_it_fit(player)
    player.press("Next")
    expect(lesson).to_contain_text("can never get home")
    player.press("Next")
    expect(player.page.locator("#arrows g")).to_have_count(1)
    player.page.keyboard.press("Escape")
    player.sees(game.position)
    assert player.marked("told") == {}

    offer = player.page.locator("#offer")
    expect(offer).to_contain_text("Practice mode")
    offer.get_by_label("Dismiss").click()
    player.press("Hint")
    expect(lesson).to_be_visible()
    player.press("Take it back")
    player.sees(game.positions[1])
    expect(offer).to_be_hidden()

    player.visit(link_to(position_of(FAN, "TH QH JH", "KH", "KS")))
    player.press("Hint")
    expect(lesson).to_contain_text("never winnable")
    assert "TH" in player.marked("told")
    expect(player.button("Try another deal")).to_be_visible()


def test_an_undecided_search_says_so_and_can_go_on(visit):
    starve = tamper("(text, send) => send(text.replace(/(BestPlay.*),20000]/, '$1,1]'))")
    player = visit("?game=box-fan&deal=617", before=starve)
    player.press("Hint")
    expect(player.message).to_contain_text("Undecided so far. An unproved suggestion")
    player.press("Search longer")
    expect(player.message).not_to_contain_text("Undecided")
    expect(player.page.locator('[data-hint="from"]')).to_be_visible()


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


def test_practice_mode_flags_a_mistake_at_once_and_the_review_keeps_it(visit):
    player, game = visit(DEAL, before=axe(), viewport=WIDE), opening_mistake()
    badge, review = player.page.locator("#verdict"), player.page.locator("#review")
    before, mistake = game.positions[1], game.moves[1]
    expect(badge).to_be_hidden()
    player.choose("Menu", "Practice mode")
    expect(badge).to_have_text("Can be won")
    player.drag_moves(START, game.moves[:2])
    expect(player.page.locator("#lesson")).to_contain_text("Move 2 lost the game")
    expect(badge).to_have_text("Cannot be won")
    player.press("Take it back")
    player.sees(before)
    expect(badge).to_have_text("Can be won")
    player.choose("Menu", "Practice mode")
    expect(badge).to_be_hidden()
    now = player.drag_moves(before, winning_line(FAN, 2)[1:3])

    player.choose("Menu", "Review")
    expect(review).to_contain_text(f"Move 2, taken back: {move_label(mistake)}")
    expect(review).to_contain_text("mattered")
    player.sees(before)
    sees_arrows(player, f"{mistake.card}>{mistake.to}")
    assert review.bounding_box()["x"] > WIDE["width"] / 2
    sees_it_fit(player)
    player.press("All moves")
    wins = {m: fan.solve(fan.play(before, m)).verdict == "won" for m in fan.legal_moves(before)}
    options = review.locator("#review-options li")
    expect(options).to_have_count(len(wins))
    assert sorted(options.locator("span").all_text_contents()) == sorted(
        move_label(move) + ("Keeps the win" if won else "Loses") for move, won in wins.items()
    )
    right = {card for card, look in player.marked("told").items() if look == "right"}
    assert right == {str(move.card) for move, won in wins.items() if won}
    player.page.set_viewport_size(SMALLEST["viewport"])
    sees_it_fit(player)
    player.press("All moves")
    sees_it_fit(player)

    player.press("Why?")
    expect(player.page.locator("#lesson")).to_be_visible()
    player.sees(game.positions[2])
    player.press("Close")
    expect(review).to_be_visible()
    player.page.keyboard.press("ArrowLeft")
    player.sees(START)
    player.press("Close")
    player.sees(now)

    player.choose("Menu", "Review")
    player.press("Try again")
    expect(player.message).to_contain_text("Find the move that keeps the win.")
    player.sees(before)
    assert player.marked("told") == player.marked("hint") == {}
    player.drag_moves(before, [mistake])
    expect(player.page.locator("#lesson")).to_be_visible()


def test_with_redeals_the_coach_counts_cards_and_hints_the_redeal_and_the_draw(visit):
    start = fan.deal(LA_BELLE_LUCIE, 3)
    most, line = best_play(start)
    player = visit("?game=la-belle-lucie&deal=3")
    player.choose("Menu", "Can I still win?")
    expect(player.message).to_contain_text(f"{most} card")
    player.page.locator("#redeal").click()
    expect(player.message).to_contain_text("A card could still have gone home")
    player.choose("Menu", "Review")
    expect(player.page.locator("#review")).to_contain_text(f"0 home, of {most} possible")
    player.press("Try again")
    end = player.drag_moves(start, line)
    player.press("Hint")
    expect(player.page.locator("#redeal")).to_have_attribute("data-hint", "from")
    player.choose("Menu", "Show solution")
    player.press("Pause")
    if player.page.locator("#redeals-left").inner_text() == "2":  # unless it was quicker
        player.press("Step")
    next_move = best_play(fan.play(end, REDEAL)).line[0]
    expect(player.card(next_move.card)).to_have_attribute("data-hint", "from")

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


def test_the_solution_plays_steps_and_stops_to_ask_before_it_costs_the_win(visit):
    player = visit(DEAL, **PHONE)
    moves, solution = player.page.locator("#moves"), player.page.locator("#solution")
    player.choose("Menu", "Show solution")
    expect(moves).not_to_have_text("0 moves")
    player.press("Pause")
    made = int(moves.text_content().split()[0])
    step = player.button("Step").bounding_box()
    for _ in range(10 - made + 2):
        player.page.touchscreen.tap(step["x"] + 20, step["y"] + 20)
    expect(solution).to_contain_text("a win will not count")
    expect(moves).to_have_text("10 moves")
    player.press("Take over")
    assert player.marked("hint") == {}

    player.choose("Menu", "Show solution")
    player.press("Watch on", "Pause")
    player.button("Step").focus()
    while solution.is_visible():
        player.page.keyboard.press("Enter")
    expect(player.ending).to_contain_text("does not count as a win")


def test_a_game_that_is_left_is_reviewed_for_the_statistics(visit):
    player, hopeless = visit("?game=fan&deal=1"), stuck_game(1)
    player.drag_moves(hopeless.start, hopeless.moves[:1])
    player.open_deal(2)
    player.drag_moves(START, opening_mistake().moves)
    player.open_deal(3)
    expect(player.page.locator("#offer")).to_contain_text("Practice mode")
    player.choose("Menu", "Statistics")
    expect(player.page.locator("#statistics")).to_contain_text("Never winnable")
    expect(player.page.locator("#statistics")).to_contain_text("Built too early")
    player.page.keyboard.press("Escape")
    player.choose("Menu", "Practice mode")
    expect(player.message).to_contain_text("Practice mode is on")
    assert player.page.locator("#offer").get_attribute("hidden") is not None


def test_the_first_lesson_gets_its_arrow_back_after_a_hint(visit):
    player = visit()
    player.choose("Menu", "First lesson")
    expect(player.card("AH")).to_have_attribute("data-told", "plain")
    player.press("Hint")
    expect(player.page.locator('[data-hint="from"]')).to_be_attached()
    player.page.keyboard.press("Escape")
    expect(player.message).to_be_hidden()
    assert (player.marked("told"), player.marked("hint")) == ({"AH": "plain"}, {})
