import json
import re
import subprocess

from fan import FAN, Game, deal, is_won, parse_board, parse_move
from fan.cli import solve
from fan.engine.cards import DECK
from fan.formats.reader import MAX_BOARD_BYTES
from fan.solver import Result

# The Queen of hearts covers both the card that it follows home and the card that it could land on.
KNOTTED = b"Foundations: H-10 C-K D-K S-K\nKH JH QH"


def test_json_has_a_line_for_each_board_in_order(fan, tmp_path):
    board = tmp_path / "board.txt"
    board.write_text(str(deal(FAN, 2)).lower(), encoding="utf-16")
    status, out, err = fan("solve", "fan", 1, board, "--json", "-", 2, "-", stdin=KNOTTED)
    answers = [json.loads(line) for line in out.splitlines()]
    assert (status, err) == (0, "")
    assert [answer["verdict"] for answer in answers] == ["lost", "won", "lost", "won", "lost"]
    assert all(list(answer) == ["verdict", "moves", "nodes", "seconds"] for answer in answers)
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


def test_a_loss_is_explained_by_its_knot(fan):
    status, out, _ = fan("solve", "fan", "-", stdin=KNOTTED)
    assert status == 0
    assert "Lost: no sequence of moves wins" in out
    assert "The Queen of hearts can never move:" in out
    assert "it goes home after the Jack of hearts, which lies under it." in out
    assert "it could land on the King of hearts, which lies under it." in out


def test_each_board_gets_the_time_limit_and_running_out_is_no_loss(fan, monkeypatch):
    limits = []

    def run_out(position, seconds):
        limits.append(seconds)
        return Result("unknown", (), 5, seconds)

    monkeypatch.setattr(solve, "solve", run_out)
    status, out, _ = fan("solve", "box-fan", 1, 2, "--seconds", 0.5)
    assert (status, limits) == (0, [0.5, 0.5])
    assert out.count("Unknown") == 2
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
