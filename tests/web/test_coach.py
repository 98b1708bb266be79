"""Hints, verdicts, the solution and the review, answered by the real worker."""

import pytest
from playwright.sync_api import expect

import fan
from fan import BOX_FAN, FAN
from fan.engine.autoplay import click_move
from tests.boards import link_to, position_of, stuck_game, winning_line

DEAL = "?game=fan&deal=2"
START = fan.deal(FAN, 2)


def tamper(change):
    """A script that passes each request for a verdict through `change` on its way to the worker."""
    return f"""
      window.held = [];
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (text, ...rest) {{
        const message = typeof text == "string" && JSON.parse(text);
        if (message.request?.ask != "solve") return post.call(this, text, ...rest);
        ({change})(message.request, () => post.call(this, JSON.stringify(message)));
      }};"""


def opening_mistake():
    """A winnable deal, a sound move, a move that loses it, and one more."""
    game = fan.Game(START)
    game.play(winning_line(FAN, 2)[0])
    moves = fan.legal_moves(game.position)
    game.play(next(m for m in moves if fan.solve(fan.play(game.position, m)).verdict == "lost"))
    game.play(fan.legal_moves(game.position)[0])
    return game


@pytest.mark.parametrize("query", [DEAL, "?game=box-fan&deal=617"])
def test_doing_only_what_hint_says_wins(visit, query):
    player = visit(query)
    assert not player.page.evaluate("crossOriginIsolated")
    player.set("Send safe cards home", "box" in query)
    for _ in range(150):
        if player.page.locator("body").get_attribute("data-state") == "won":
            break
        player.follow_hint()
    expect(player.ending).to_contain_text("with help")
    assert len(player.page.workers) == 1
    assert player.figures()["Won with help"] == "1"


def test_a_click_on_the_hinted_card_plays_the_hint(visit):
    def positions():
        for number in range(1, 50):
            position = fan.deal(BOX_FAN, number)
            for move in fan.solve(position, nodes=500).moves:
                yield (position := fan.play(position, move))

    def first_move(position):
        return next(iter(fan.solve(position, nodes=500).moves), None)

    position, move = next(
        (position, move)
        for position in positions()
        if (move := first_move(position))
        and fan.play(position, move) != fan.play(position, click_move(position, move.card))
    )
    player = visit(link_to(position))
    player.press("Hint")
    expect(player.card(move.card)).to_have_attribute("data-hint", "from")
    player.click(move.card)
    player.sees(fan.play(position, move))


def test_hint_names_the_move_that_lost_and_goes_back_before_it(visit):
    player, game = visit(DEAL), opening_mistake()
    player.drag_moves(START, game.moves)
    player.choose("Menu", "Can I still win?")
    expect(player.message).to_contain_text("No, this position cannot be won.")
    player.press("Why?")
    expect(player.message).to_contain_text(f"Move 2 lost the game: {game.moves[1].card.name}")
    player.press("Go back to where I could win")
    player.sees(game.positions[1])
    player.choose("Menu", "Can I still win?")
    expect(player.message).to_contain_text("Yes")
    assert player.marked("hint") == {}


def test_hint_shows_the_knot_of_a_deal_that_was_never_winnable(visit):
    player = visit(link_to(position_of(FAN, "TH QH JH", "KH", "KS")))
    player.press("Hint")
    expect(player.message).to_contain_text("This board was never winnable.")
    expect(player.message).to_contain_text("needs 10♥")
    assert player.marked("knot") == {"JH": "stuck", "QH": "needed", "TH": "needed"}


def test_an_undecided_search_says_so_and_can_go_on(visit):
    starve = (
        "(request, send) => { if (!window.asked) request.nodes = 1; window.asked = true; send(); }"
    )
    player = visit("?game=box-fan&deal=617", before=tamper(starve))
    player.press("Hint")
    expect(player.message).to_contain_text("Undecided so far. An unproved suggestion")
    player.press("Search longer")
    expect(player.message).not_to_contain_text("Undecided")
    expect(player.page.locator('[data-hint="from"]')).to_be_visible()


def test_a_search_shows_progress_can_be_cancelled_and_is_dropped_by_a_move(visit):
    player = visit("?game=box-fan&deal=617", before=tamper("(request, send) => held.push(send)"))
    player.press("Hint")
    expect(player.message).to_contain_text("Looking for a win")
    player.press("Cancel")
    expect(player.message).to_be_hidden()
    player.press("Hint")
    expect(player.message.get_by_role("progressbar")).to_be_visible()
    player.drag_moves(fan.deal(BOX_FAN, 617), winning_line(BOX_FAN, 617)[:1])
    expect(player.message).to_be_hidden()
    player.page.wait_for_function("() => held.length == 3")  # the third is for the statistics
    player.page.evaluate("held.forEach(send => send())")
    key = "Object.keys(localStorage).find(key => key.endsWith(':record:617'))"
    player.page.wait_for_function(f"() => localStorage[{key}].includes('won')")
    assert player.marked("hint") == {}
    expect(player.message).to_be_hidden()


def test_the_verdict_can_stay_on_screen(visit):
    player = visit(DEAL)
    badge = player.page.locator("#verdict")
    expect(badge).to_be_hidden()
    player.set("Always show if I can win", True)
    expect(badge).to_have_text("Can be won")
    player.drag_moves(START, opening_mistake().moves[:2])
    expect(badge).to_have_text("Cannot be won")
    player.press("Undo")
    assert badge.inner_text() == "Can be won"


def test_the_solution_plays_pauses_steps_and_hands_over(visit):
    player = visit(DEAL)
    moves = player.page.locator("#moves")
    player.choose("Menu", "Show solution")
    expect(moves).not_to_have_text("0 moves")
    player.press("Pause")
    made = int(moves.inner_text().split()[0])
    player.press("Step", "Step", "Take over")
    expect(moves).to_have_text(f"{made + 2} moves")
    assert player.marked("hint") == {}
    player.choose("Menu", "Show solution")
    player.press("Pause")
    while player.page.locator("#solution[open]").count():
        player.press("Step")
    expect(player.ending).to_contain_text("does not count as a win")
    assert player.figures().items() >= {"Played": "1", "Won": "0"}.items()


def test_the_solution_stops_to_ask_before_it_costs_the_win(visit):
    player = visit(DEAL)
    player.choose("Menu", "Show solution")
    expect(player.page.locator("#solution")).to_be_visible()
    player.press("Pause")
    made = int(player.page.locator("#moves").inner_text().split()[0])
    player.press(*["Step"] * (9 - made), "Play")
    expect(player.page.locator("#solution")).to_contain_text("a win will not count")
    expect(player.button("Play")).to_be_visible()
    player.press("Take over")
    expect(player.page.locator("#moves")).to_have_text("10 moves")


def test_the_review_marks_the_losing_move_and_the_moves_that_kept_the_win(visit):
    player, game = visit(DEAL), opening_mistake()
    player.drag_moves(START, game.moves)
    player.choose("Menu", "Review")
    expect(player.page.locator("#review")).to_contain_text("Move 2 lost the game")
    before = game.positions[1]
    player.sees(before)
    winning = [
        m for m in fan.legal_moves(before) if fan.solve(fan.play(before, m)).verdict == "won"
    ]
    assert player.marked("keeper").keys() == {str(move.card) for move in winning}
    player.press("Previous move")
    player.sees(START)
    player.press("Done")
    expect(player.page.locator("[data-hint]")).to_have_count(0)
    player.sees(game.position)
    player.choose("Menu", "Review")
    expect(player.page.locator("#review")).to_be_visible()
    player.press("Play from here")
    player.sees(before)
    expect(player.page.locator("#review")).to_be_hidden()


def test_a_deal_that_was_never_winnable_is_left_out_of_the_statistics(visit):
    player, game = visit("?game=fan&deal=1"), stuck_game(1)
    player.drag_moves(game.start, game.moves[:1])
    player.open_deal(2)
    player.choose("Menu", "Statistics")
    expect(player.page.locator("#recent")).to_contain_text("Never winnable")
    expect(player.page.locator("#figures dd").first).to_have_text("0")
    player.press("Resume Deal #1")
    player.sees(game.positions[1])
