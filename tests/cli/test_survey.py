import csv
import os
import re
import signal
import time
from contextlib import closing
from itertools import islice
from pathlib import Path

import pytest

from fan.cli import survey
from fan.cli.console import CommandError
from fan.cli.parallel import map_in_order
from fan.engine.deals import LAST_DEAL
from fan.solver import Result

CASES = Path(__file__).parents[1] / "cases"


def read_rows(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def wait_for_rows(process, path):
    deadline = time.monotonic() + 60
    while not (path.exists() and len(read_rows(path)) > 20):
        assert process.poll() is None
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize("jobs", [1, 3])
def test_agrees_with_the_reference_verdicts(fan, tmp_path, jobs):
    table = tmp_path / "survey.csv"
    status, out, err = fan("survey", "fan", 11, 60, "--jobs", jobs, "--csv", table)
    expected = read_rows(CASES / "fan-deals.csv")[10:60]
    won = sum(row["verdict"] == "won" for row in expected)
    assert (status, err) == (0, "")
    assert [{key: row[key] for key in expected[0]} for row in read_rows(table)] == expected
    assert re.search(f"Won +{won}\nLost +{50 - won}\nUndecided +0\nShare won: {2 * won}.00%", out)


def test_best_play_that_falls_short_is_not_called_a_loss(fan, tmp_path):
    table = tmp_path / "survey.csv"
    out = fan("survey", "trefoil", 1, 4, "--jobs", 1, "--csv", table).out
    assert re.search("Won +2\nShort +2\nUndecided +0\nShare won by best play: 50.00%", out)
    assert not re.search("los[st]", out, re.IGNORECASE)
    rows = [(row["verdict"], row["moves"] != "0") for row in read_rows(table)]
    assert rows == [("won", True)] * 2 + [("short", False)] * 2


def test_undecided_deals_are_counted_apart(fan, monkeypatch):
    verdicts = iter(["won", "unknown", "lost", "unknown"])
    monkeypatch.setattr(survey, "solve", lambda _, seconds: Result(next(verdicts), (), 1, 0))
    out = fan("survey", "box-fan", 1, 4, "--jobs", 1).out
    assert re.search("Won +1\nLost +1\nUndecided +2\nShare won: 25.00%", out)
    assert "If every undecided deal can be won: 75.00%" in out


@pytest.mark.parametrize(
    ("wins", "count", "interval"),
    [(50, 100, (0.4038, 0.5962)), (0, 20, (0, 0.1611)), (81, 263, (0.2553, 0.3662))],
)
def test_wilson_interval(wins, count, interval):
    assert survey.wilson_interval(wins, count) == pytest.approx(interval, abs=5e-5)


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_reports_the_deals_so_far_of_a_range_too_long_to_list(start_fan, tmp_path, jobs):
    table = tmp_path / "survey.csv"
    process = start_fan("survey", "fan", 1, LAST_DEAL, "--jobs", jobs, "--csv", table)
    wait_for_rows(process, table)
    os.killpg(process.pid, signal.SIGINT)
    out, err = (stream.decode() for stream in process.communicate(timeout=60))
    rows = read_rows(table)
    assert (process.returncode, err) == (130, "")
    assert [int(row["deal"]) for row in rows] == list(range(1, len(rows) + 1))
    assert f"Stopped after {len(rows):,} of" in out
    assert re.search(f"Won +{sum(row['verdict'] == 'won' for row in rows):,}\n", out)


def test_workers_do_not_outlive_a_killed_survey(start_fan, tmp_path):
    table = tmp_path / "survey.csv"
    process = start_fan("survey", "fan", 1, LAST_DEAL, "--jobs", 2, "--csv", table)
    wait_for_rows(process, table)
    process.kill()
    # The workers share these streams, which therefore end only when the last worker has.
    assert process.communicate(timeout=60) == (b"", b"")


def test_a_terminal_gets_a_progress_bar(start_fan):
    termios = pytest.importorskip("termios")
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    process = start_fan("survey", "fan", 1, 20, "--jobs", 1, stderr=terminal)
    assert b"Share won" in process.communicate(timeout=60)[0]
    assert b"0/20" in os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)


def test_results_come_in_order_from_several_processes():
    with closing(map_in_order(number_and_process, range(5, 10**20), 2)) as results:
        numbers, processes = zip(*islice(results, 100), strict=True)
    assert numbers == tuple(range(5, 105))
    assert len(set(processes) - {os.getpid()}) == 2


def number_and_process(number):
    return number, os.getpid()


def test_a_worker_that_dies_is_an_error_and_not_a_hang():
    with pytest.raises(CommandError, match="was killed"):
        list(map_in_order(os._exit, range(1, 5), 2))


def test_a_workers_exception_reaches_the_caller():
    with pytest.raises(ValueError, match="chr"):
        list(map_in_order(chr, range(-4, 0), 2))
