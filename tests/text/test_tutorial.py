"""The lesson's boards, played by following the prompts and by straying from them."""

from itertools import product

import pytest

import fan
from fan.engine import autoplay, rules
from fan.engine.moves import Move, unnumbered
from fan.engine.position import Reserve
from fan.formats.codec import board_code, board_of
from fan.text.cards import brief
from fan.text.tutorial import basics, novelty, prompt

OTHERS = [variant for variant in fan.VARIANTS.values() if variant != fan.FAN]
BOARDS = [*basics(), *map(novelty, OTHERS)]
each_board = pytest.mark.parametrize("board", BOARDS, ids=lambda board: board.start.variant.key)


def follow(board, game, *, safe_home=False, auto_complete=True):
    """Does what each prompt says, until the board is won. Returns the prompts."""
    prompts = []
    while not fan.is_won(game.position):
        prompts.append(prompt(board, game))
        assert len(prompts) < 40
        if prompts[-1].button == "undo":
            assert game.undo()
            continue
        [move] = prompts[-1].telling.arrows
        after = fan.play(game.position, move)
        game.play(move, autoplay.followers(after, safe_home=safe_home, auto_complete=auto_complete))
    return prompts


@each_board
def test_the_prompts_win_under_any_settings_and_a_tap_plays_each_move(board):
    assert board_of(board.start.variant, board_code(board.start)) == board.start
    for safe_home, auto_complete in product([False, True], repeat=2):
        game = fan.Game(board.start)
        for telling, button in follow(
            board, game, safe_home=safe_home, auto_complete=auto_complete
        ):
            assert "None" not in telling.text
            for move in telling.arrows:
                assert (button == "draw") == rules.is_draw(telling.position, move)
                if isinstance(move, Move) and not button:
                    assert brief(move.card) in telling.text
                    tapped = autoplay.click_move(telling.position, move.card)
                    assert unnumbered(tapped) == unnumbered(move)
        assert prompt(board, game).telling.text == " ".join(board.moral)


@each_board
def test_whatever_a_beginner_plays_the_prompts_lead_on_to_the_win(board):
    lines = [[]]
    for line in lines:
        game = fan.Game(board.start)
        for move in line:
            game.play(move)
        if len(line) < 3:
            moves = dict.fromkeys(map(unnumbered, fan.legal_moves(game.position)))
            lines += [[*line, move] for move in moves]
        assert all("None" not in told.telling.text for told in follow(board, game))


def test_the_basics_take_eight_presses_and_the_trap_is_real():
    home, build, trap = (follow(board, fan.Game(board.start)) for board in basics())
    assert (len(home), len(build), len(trap)) == (2, 2, 4)
    verdicts = [fan.solve(told.telling.position).verdict for told in trap]
    assert verdicts == ["won", "lost", "won", "won"]
    assert "so the 9 of hearts can never get out" in trap[1].telling.spoken


@pytest.mark.parametrize("variant", OTHERS, ids=str)
def test_each_other_game_has_a_short_board_that_the_basic_rules_would_not_allow(variant):
    board = novelty(variant)
    game = fan.Game(board.start)
    assert board.start.variant == variant
    assert len(follow(board, game)) <= 5
    moves = [turn[0] for turn in game.turns]
    as_the_fan = [p._replace(variant=fan.FAN, reserve=Reserve()) for p in game.positions]
    assert any(map(fan.refusal, as_the_fan, moves))
