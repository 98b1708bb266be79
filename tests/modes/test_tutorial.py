"""The first lesson, played by following its prompts and by straying from them."""

from itertools import product

import pytest

import fan
from fan.engine import autoplay, rules
from fan.engine.moves import Move, unnumbered
from fan.formats.codec import board_code, board_of
from fan.modes import commands
from fan.text.cards import brief
from fan.text.tutorial import rule_boards

HOUSE = fan.variant_named("la-belle-lucie,spaces=kings,draws=1,kings=beneath,aces=home")
each_game = pytest.mark.parametrize("variant", [*fan.VARIANTS.values(), HOUSE], ids=lambda v: v.key)


def follow(table):
    """Does what each prompt says, until the board is won. Returns the scenes."""
    scenes = []
    while not fan.is_won((scene := table.scene).position):
        scenes.append(scene)
        assert len(scenes) < 40 and "None" not in scene.prompt.text
        if scene.pointed == "undo":
            table.modes.top.undo()
        else:
            table.play(*scene.marks.arrows)
    return scenes


@each_game
def test_a_newcomer_is_taught_their_own_game_and_a_tap_plays_each_move(visit, variant):
    table = visit(f"?game={variant.key}&deal=1").press("Teach me")
    for board in rule_boards(variant).values():
        assert table.position == board.start == board_of(variant, board_code(board.start))
        for scene in follow(table):
            for move in scene.marks.arrows:
                assert (scene.pointed == "draw") == rules.is_draw(scene.position, move)
                if isinstance(move, Move) and not scene.pointed:
                    assert brief(move.card) in scene.prompt.text
                    tapped = autoplay.click_move(scene.position, move.card)
                    assert unnumbered(tapped) == unnumbered(move)
        table.press(table.button("Next") or "Start playing")
    assert (table.scene.mode, table.position) == ("play", fan.deal(variant, 1))


@each_game
def test_whatever_a_beginner_plays_under_any_settings_the_prompts_lead_on(visit, variant):
    table = visit(f"?game={variant.key}&deal=1")
    for name, (safe_home, auto_complete) in product(
        rule_boards(variant), product([False, True], repeat=2)
    ):
        table.session.change_settings(safe_home=safe_home, auto_complete=auto_complete)
        lines = [[]]
        for line in lines:
            table.do(commands.learn, name).play(*line)
            if len(line) < 2:
                moves = dict.fromkeys(map(unnumbered, fan.legal_moves(table.position)))
                lines += [[*line, move] for move in moves]
            follow(table)


@each_game
def test_the_trap_is_real_and_the_redeal_is_needed(visit, variant):
    table = visit(f"?game={variant.key}&deal=1")
    if "trap" in rule_boards(variant):
        scenes = follow(table.do(commands.learn, "trap"))
        assert [fan.solve(scene.position).verdict for scene in scenes[:3]] == ["won", "lost", "won"]
    if variant.redeals:
        stuck = follow(table.do(commands.learn, "redeal"))[1]
        assert "No more cards can go home" in stuck.prompt.text
        assert (
            "No more cards"
            in visit(f"?game={variant.key}&board={board_code(stuck.position)}")
            .do(commands.can_win)
            .words
        )


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({}, "Tap the A♥."),
        ({"autoplay": False}, "Drag the A♥ to its foundation."),
        ({"tap_to_choose": True}, "Tap the A♥, and then its foundation."),
    ],
)
def test_it_says_how_this_player_moves_a_card(visit, settings, words):
    table = visit().do(commands.learn)
    table.session.change_settings(**settings)
    assert table.words.endswith(words)


def test_someone_who_knows_the_first_game_starts_at_what_is_new(visit):
    visit()
    assert "learn=redeal" in visit("?game=trefoil").press("Teach me").address


def test_a_reload_keeps_the_drill_and_a_hint_gives_its_arrow_back(visit):
    table = visit().do(commands.learn, "trap").play("TH-JH").reload()
    assert "A trap!" in table.words
    table.modes.top.undo()
    marks = table.scene.marks
    assert table.do(commands.hint).scene.marks.hint
    assert table.do(commands.dismiss).scene.marks == marks
