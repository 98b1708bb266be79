"""Arguments, `deal`, `play`, and the ways in which any command can fail."""

import errno
import os
import sys
from pathlib import Path

import pytest

from fan import BOX_FAN, VARIANTS, deal
from fan.cli import play, serve, solve


def test_deal_prints_the_board(fan):
    assert fan("deal", "box-fan", "#11,982") == (0, str(deal(BOX_FAN, 11982)), "")


@pytest.mark.parametrize("command", ["play", "deal", "solve", "review", "survey", "daily"])
def test_help(fan, command):
    assert command in fan("--help").out
    status, out, _ = fan(command, "--help")
    assert status == 0
    assert out.startswith(f"usage: fan {command}")


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=str)
def test_every_game_is_in_the_help_and_can_be_dealt(fan, variant):
    assert f" {variant.key} {variant.title}. Build" in " ".join(fan("solve", "--help").out.split())
    assert fan("deal", variant.key, "#ms617") == (0, str(deal(variant, 617)), "")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "usage: fan"),
        ("shuffle", "invalid choice"),
        ("deal klondike 1", '"klondike" is not a game. Choose one of these: fan, box-fan, '),
        ("deal fan", "required: N"),
        ("deal fan 0", "from 1 up"),
        (f"deal fan {10**20}", "at most 20 digits"),
        ("deal fan 1.5", '"1.5" is not a deal number'),
        ("deal fan #ms32000", "another shuffle"),
        ("solve fan ms32000", "another shuffle"),
        ("review fan", "required: BOARD"),
        ("solve fan", "required: BOARD"),
        ("solve fan 0", "from 1 up"),
        ("solve fan -3", '"-3" is not a deal number'),
        pytest.param("solve fan " + "9" * 400, "Cannot be read", id="400 digits"),
        ("solve fan 1 --seconds 0", "seconds above 0"),
        ("solve fan 1 --seconds nan", "seconds above 0"),
        ("solve fan 1 --seconds soon", "seconds above 0"),
        ("survey fan 9 1", "FIRST (9) must not be above LAST (1)"),
        ("survey fan 1 9 --jobs 0", "from 1 to 256"),
        ("survey fan 1 9 --csv no/such/folder.csv", "cannot write no/such/folder.csv"),
        ("daily fan 2027-02-29", "not on the calendar"),
        ("daily fan 01/02/2027", "Write it like 2027-01-31"),
        ("daily fan --prove 0", "from 1 to 20"),
        ("play --port 65536", "from 0 to 65535"),
    ],
)
def test_bad_arguments_exit_2_with_a_reason(fan, arguments, message):
    status, out, err = fan(*arguments.split())
    assert (status, out) == (2, "")
    assert message in err


def test_play_hands_its_options_to_the_server(fan, monkeypatch, tmp_path):
    calls = []
    monkeypatch.setattr(play, "PACKAGED_SITE", tmp_path)
    monkeypatch.setattr(
        serve, "serve", lambda site, port, open_browser: calls.append((site, port, open_browser))
    )
    assert fan("play").status == fan("play", "--port", 8123, "--no-browser").status == 0
    assert calls == [(tmp_path, None, True), (tmp_path, 8123, False)]


def test_play_reports_a_failed_build(fan, monkeypatch, tmp_path):
    (tmp_path / "index.html").touch()
    (tmp_path / "build.py").write_text("raise SystemExit(1)")
    monkeypatch.setattr(play, "CHECKOUT", tmp_path)
    assert fan("play") == (1, "", "fan: The site could not be built.\n")


@pytest.mark.parametrize(
    ("error", "status", "err"),
    [(KeyboardInterrupt(), 130, ""), (MemoryError(), 1, "fan: unexpected error: MemoryError()\n")],
)
def test_nothing_ends_in_a_traceback(fan, monkeypatch, error, status, err):
    def fail(position, seconds):
        raise error

    monkeypatch.setattr(solve, "solve", fail)
    assert fan("solve", "fan", 1) == (status, "", err)


@pytest.mark.parametrize("arguments", ["deal fan 1", "solve fan 2 2", "survey fan 1 3 --jobs 1"])
def test_a_closed_pipe_is_quiet(start_fan, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    process = start_fan(*arguments.split(), stdout=writer)
    os.close(writer)
    assert process.communicate(timeout=60)[1] == b""
    assert process.returncode == 141


@pytest.mark.parametrize(("platform", "status"), [("win32", 141), ("linux", 1)])
def test_windows_calls_a_closed_pipe_an_invalid_argument(fan, monkeypatch, platform, status):
    def fail(text):
        raise OSError(errno.EINVAL, "Invalid argument")

    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        patch.setattr(sys.stdout, "write", fail)
        outcome = fan("deal", "fan", 1)
    assert (outcome.status, bool(outcome.err)) == (status, status == 1)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_gets_a_line(start_fan):
    with Path("/dev/full").open("w") as full:
        process = start_fan("deal", "fan", 1, stdout=full)
    assert process.communicate(timeout=60)[1] == b"fan: No space left on device\n"
    assert process.returncode == 1


def test_a_terminal_that_knows_only_ascii(start_fan, tmp_path):
    board = tmp_path / "♥.txt"
    board.write_text(str(deal(BOX_FAN, 2)))
    process = start_fan("solve", "box-fan", board, env={"PYTHONIOENCODING": "ascii"})
    out, err = process.communicate(timeout=60)
    assert (process.returncode, err) == (0, b"")
    assert "Won in" in out.decode("ascii")
