import json
import re
import subprocess

import pytest

from fan import (
    BOX_FAN,
    FAN,
    FREE_FAN,
    LA_BELLE_LUCIE,
    THREE_SHUFFLES,
    VARIANTS,
    Game,
    deal,
    is_won,
    parse_board,
    parse_move,
)
from fan.cli import solve
from fan.engine.cards import DECK
from fan.formats.reader import MAX_BOARD_BYTES
from fan.solver import MOST_NODES, Result

# The Queen of hearts covers both the card that it follows home and the card that it could land on.
KNOTTED = b"Foundations: H-10 C-K D-K S-K\nKH JH QH"


def test_json_has_a_line_for_each_board_in_order(fan, tmp_path):
    board = tmp_path / "board.txt"
    board.write_text(str(deal(FAN, 2)).lower(), encoding="utf-16")
    status, out, err = fan("solve", "fan", 1, board, "--json", "-", 2, "-", stdin=KNOTTED)
    answers = [json.loads(line) for line in out.splitlines()]
    assert (status, err) == (0, "")
    assert [answer["verdict"] for answer in answers] == ["lost", "won", "lost", "won", "lost"]
    assert list(answers[1]) == ["verdict", "moves", "nodes", "seconds"]
    assert list(answers[2]) == [*answers[1], "never", "reason"]
    assert answers[2]["never"] == "JH"
    assert answers[0]["moves"] == []
    game = Game(deal(FAN, 2))
    for move in answers[1]["moves"]:
        game.play(parse_move(move))
    assert is_won(game.position)


def test_the_words_of_a_solution_are_enough_to_win_with(fan):
    out = fan("solve", "fan", 2).out
    board, _, solution = out.partition("\n\n")
    start = parse_board(FAN, board)
    assert start == deal(FAN, 2)
    named = {card.name: card for card in DECK}
    fans, homes = [list(fan) for fan in start.fans], []
    steps = re.findall(r"\d+\. \S+ +(.+) from fan (\d+) (.+?)(?: (\d+))?\n", solution)
    for name, source, where, target in steps:
        card = fans[int(source) - 1].pop()
        assert card == named[name]
        if target:
            pile = fans[int(target) - 1]
            assert where == (f"onto the {pile[-1].name} in fan" if pile else "to empty fan")
            pile.append(card)
        else:
            homes.append(card)
    assert sorted(homes, key=lambda card: card.suit) == sorted(DECK, key=lambda card: card.suit)
    assert f"Won in {len(steps)} moves" in solution
    assert not re.search("onto|empty", solution.partition("every card goes home")[2] or "onto")


def test_a_loss_is_explained_in_the_same_words_as_in_the_json(fan):
    status, out, _ = fan("solve", "fan", "-", stdin=KNOTTED)
    reason = json.loads(fan("solve", "fan", "-", "--json", stdin=KNOTTED).out)["reason"]
    assert status == 0
    assert "Lost: no sequence of moves wins" in out
    assert "Queen of hearts" in reason
    assert reason in " ".join(out.split())


@pytest.mark.parametrize("variant", [v for v in VARIANTS.values() if v.redeals], ids=str)
def test_best_play_gives_its_whole_line_and_the_cards_home_in_each_deal(fan, variant):
    numbers = range(1, 13)
    lines = fan("solve", variant.key, *numbers, "--json").out.splitlines()
    answers = dict(zip(numbers, map(json.loads, lines), strict=True))
    for number, answer in answers.items():
        game = Game(deal(variant, number))
        for move in answer["moves"]:
            game.play(parse_move(move))
        ends = [
            p
            for p, move in zip(game.positions, [*answer["moves"], "R"], strict=True)
            if move == "R"
        ]
        assert answer["home"] == [position.cards_home for position in ends]
        assert answer["verdict"] == ("won" if is_won(game.position) else "short")
        assert "never" not in answer
    short = next(number for number, answer in answers.items() if answer["verdict"] == "short")
    out = fan("solve", variant.key, short).out
    assert f"Short: best play brings {answers[short]['home'][-1]} of the 52" in out
    assert not re.search("(?i)lost|loss|every card goes home", out)


def test_a_redeal_shows_the_new_board(fan):
    game = Game(deal(LA_BELLE_LUCIE, 2))
    for move in json.loads(fan("solve", "la-belle-lucie", 2, "--json").out)["moves"]:
        if game.position.redeals == 2:
            game.play(parse_move(move))
    shown = re.split(r"R +redeal\n", fan("solve", "la-belle-lucie", 2).out)[1]
    board = re.split(r"(?m)^ *\d+\. ", shown)[0].replace("From here, every card goes home.", "")
    assert parse_board(LA_BELLE_LUCIE, board) == game.position


def test_the_last_deal_is_won_or_lost_and_the_draw_and_the_cells_are_told(fan):
    last = b"Redeals: 0\n" + KNOTTED
    answer = json.loads(fan("solve", "la-belle-lucie", "-", "--json", stdin=last).out)
    assert (answer["verdict"], answer["home"], answer["never"]) == ("lost", [49], "JH")
    status, _, err = fan("solve", THREE_SHUFFLES.key, "-", stdin=last)
    assert (status, '"Draws: 0", "Draws: 1"' in err) == (2, True)
    out = fan("solve", THREE_SHUFFLES.key, "-", stdin=b"Draws: 1\n" + last).out
    assert "Jack of hearts drawn from fan 1 to its foundation" in out
    out = fan("solve", FREE_FAN.key, "-", stdin=KNOTTED).out
    assert "Queen of hearts from fan 1 to cell 1" in out
    assert "Queen of hearts from cell 1 to its foundation" in out


def test_a_loss_has_a_reason_even_with_no_time_left_to_look_for_one(fan, monkeypatch):
    monkeypatch.setattr(solve, "solve", lambda position, seconds: Result("lost", (), 1, seconds))
    assert json.loads(fan("solve", "fan", 1, "--json").out)["reason"].endswith(".")


def test_at_the_memory_bound_more_seconds_are_not_advised(fan, monkeypatch):
    monkeypatch.setattr(
        solve, "solve", lambda position, seconds: Result("unknown", (), MOST_NODES, 1)
    )
    out = fan("solve", "box-fan", 1, "--seconds", 600).out
    assert "limit of memory" in out
    assert "--seconds" not in out


def test_a_deal_of_another_game_is_recognised(fan):
    status, _, err = fan("solve", "box-fan", "-", stdin=str(deal(FAN, 2)).encode())
    assert (status, err.endswith("This looks like a deal of The Fan (fan).\n")) == (2, True)
    status, _, err = fan("solve", "fan", "-", stdin=str(deal(BOX_FAN, 2)).encode())
    assert (status, err.endswith("This looks like a deal of Box Fan (box-fan).\n")) == (0, True)


def test_each_board_gets_the_time_limit_and_running_out_is_no_loss(fan, monkeypatch):
    limits = []

    def run_out(position, seconds):
        limits.append(seconds)
        return Result("unknown", (), 5, seconds)

    monkeypatch.setattr(solve, "solve", run_out)
    status, out, _ = fan("solve", "box-fan", 1, 2, "--seconds", 0.5)
    assert (status, limits) == (0, [0.5, 0.5])
    assert out.count("Unknown") == out.count("A larger --seconds") == 2
    assert "Lost" not in out


def test_assumed_foundations_are_noted_apart_from_the_json(fan):
    status, out, err = fan("solve", "fan", "-", "--json", stdin=b"KH QH")
    assert (status, json.loads(out)["moves"]) == (0, ["QH-F", "KH-F"])
    assert "Foundations: H-J C-K D-K S-K" in err


def test_every_bad_board_is_named_and_nothing_is_solved(fan, tmp_path):
    status, out, err = fan("solve", "fan", 2, "absent.txt", tmp_path, "-", stdin=b"\nAS 2S ZZ")
    assert (status, out) == (2, "")
    absent, folder, typed = err.splitlines()
    assert absent.startswith("fan: absent.txt: There is no such file")
    assert folder.startswith(f"fan: {tmp_path}: Cannot be read")
    assert typed.startswith('fan: standard input: Line 2: "ZZ" is not a card')


def test_long_input_is_refused_without_waiting_for_its_end(start_fan):
    process = start_fan("solve", "fan", "-", stdin=subprocess.PIPE)
    process.stdin.write(b" " * (MAX_BOARD_BYTES + 1))
    process.stdin.flush()
    assert process.wait(timeout=60) == 2
    assert b"over 64 KB" in process.stderr.read()
