import json

import pytest

from fan import VARIANTS, Game, deal, is_won, parse_move, variant_named
from fan.method import Key


@pytest.mark.parametrize("key", [*VARIANTS, "la-belle-lucie,spaces=kings,redeals=3"])
def test_json_has_a_game_for_each_board_with_a_technique_for_each_move(fan, key):
    status, out, err = fan("method", key, 1, "--json", 2)
    assert (status, err) == (0, "")
    for number, line in zip((1, 2), out.splitlines(), strict=True):
        answer, game = json.loads(line), Game(deal(variant_named(key), number))
        assert list(answer) == ["won", "moves", "techniques"]
        for move, technique in zip(answer["moves"], answer["techniques"], strict=True):
            game.play(parse_move(move))
            assert technique in set(Key)
        assert answer["won"] is is_won(game.position)


def test_each_move_comes_with_its_technique_and_its_reason(fan):
    board = b"Foundations: H-10 C-K D-K S-K\nJH QH\nKH"
    out = " ".join(fan("method", "fan", "-", stdin=board).out.split())
    assert (
        "1. QH-KH Queen of hearts from fan 1 onto the King of hearts in fan 2 [Free moves]" in out
    )
    assert "the King of hearts has nowhere better to go." in out
    assert out.endswith("Won in 4 moves.")


def test_a_stop_is_not_called_a_loss(fan):
    status, out, _ = fan("method", "fan", 1)
    assert status == 0 and "no proof of a loss" in out


def test_one_bad_board_stops_them_all(fan, tmp_path):
    status, out, err = fan("method", "fan", 2, tmp_path / "missing.txt", "--json")
    assert (status, out) == (2, "") and "no such file" in err
