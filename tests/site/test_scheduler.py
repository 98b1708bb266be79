import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import pytest

from fan.coach.protocol import Answered, Ask, Cancel, Progress, decode, encode
from fan.modes.searches import Priority
from web import worker


class Count(NamedTuple):
    steps: int
    part: object = None

    def work(self):
        yield from [self.part or 10] * self.steps
        return "done"


@pytest.fixture(autouse=True)
def one_step_a_slice(monkeypatch):
    monkeypatch.setattr(worker, "SLICE_SECONDS", -1)


def job(number, steps, priority=Priority.AWAITED):
    return Ask(number, Count(steps), priority)


def run(script):
    """Delivers `script[n]` after n reports, and returns the reports."""
    reports = []

    def send(text):
        reports.append(decode(text))
        asyncio.get_running_loop().call_soon(deliver)

    def deliver():
        for message in script.get(len(reports), []):
            scheduler.receive(encode(message))

    async def main():
        deliver()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    scheduler = worker.Scheduler(send)
    # Playwright keeps a loop running in this thread once a browser test has been through it.
    with ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, main()).result()
    return reports


def order(reports):
    return [report.job for report in reports]


def test_a_job_reports_its_total_and_then_its_answer():
    assert run({0: [job(1, 2)]}) == [Progress(1, 10, []), Progress(1, 20, []), Answered(1, "done")]


def test_a_part_of_the_answer_is_sent_ahead():
    assert run({0: [Ask(1, Count(1, "part"), Priority.SHOWN)]})[0] == Progress(1, 0, ["part"])


def test_what_is_awaited_comes_before_what_is_shown_and_that_before_idle_work():
    jobs = [job(number, 1, priority) for number, priority in enumerate(Priority)]
    assert order(run({0: jobs})) == order(run({0: jobs[::-1]})) == [0, 0, 1, 1, 2, 2]


@pytest.mark.parametrize("priority", Priority)
def test_an_idle_job_pauses_for_any_newer_one_and_resumes(priority):
    reports = run({0: [job(1, 2, Priority.IDLE)], 1: [job(2, 1, priority)]})
    assert order(reports) == [1, 2, 2, 1, 1]
    assert reports[3].nodes == 20


def test_a_paused_job_gives_up_its_memory_to_a_long_one_and_starts_again(monkeypatch):
    monkeypatch.setattr(worker, "MOST_NODES", 35)
    reports = run({0: [job(1, 3, Priority.IDLE)], 2: [job(2, 2)]})
    assert order(reports) == [1, 1, 2, 2, 2, 1, 1, 1, 1]
    assert reports[5].nodes == 10


def test_a_cancelled_job_gets_no_further_slice():
    assert order(run({0: [job(1, 1000)], 2: [Cancel(1), Cancel(99)]})) == [1, 1]


def test_a_failing_job_does_not_take_the_others_with_it():
    reports = run({0: [job(1, 0), job(2, "many")]})
    assert "TypeError" in reports[0].traceback
    assert reports[1] == Answered(1, "done")
