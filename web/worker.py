"""What PyScript runs in the worker: it works on the page's questions, a slice at a time."""

import asyncio
import time
import traceback
from collections.abc import Callable

from fan.coach.protocol import (
    Answered,
    Ask,
    Cancel,
    Failed,
    Progress,
    Ready,
    Work,
    decode,
    encode,
)
from fan.solver import MOST_NODES

# Messages are read only between slices, and a pause costs 5 ms in WebKit.
SLICE_SECONDS = 0.03


class Job:
    def __init__(self, ask: Ask) -> None:
        self.ask = ask
        self.nodes = 0
        self._work: Work[object] | None = None

    def run_slice(self) -> Progress | Answered | Failed:
        deadline, parts = time.monotonic() + SLICE_SECONDS, []
        try:
            self._work = self._work or self.ask.question.work()
            while True:
                step = next(self._work)
                if isinstance(step, int):
                    self.nodes += step
                else:
                    parts.append(step)
                if time.monotonic() >= deadline:
                    return Progress(self.ask.job, self.nodes, parts)
        except StopIteration as finished:
            return Answered(self.ask.job, finished.value)
        except Exception:
            return Failed(self.ask.job, traceback.format_exc())

    def drop_work(self) -> None:
        """Frees what the search holds. Another slice would start it afresh."""
        if self._work:
            self._work.close()
        self._work, self.nodes = None, 0


class Scheduler:
    """Runs the newest job of the earliest priority: an older one may be for a board long gone."""

    def __init__(self, send: Callable[[str], None]) -> None:
        self._send = send
        self._jobs: dict[int, Job] = {}
        self._runner: asyncio.Future[None] | None = None

    def receive(self, text: str) -> None:
        match decode(text):
            case Cancel(number) if number in self._jobs:
                self._jobs.pop(number).drop_work()
            case Ask() as ask:
                self._jobs[ask.job] = Job(ask)
                if self._runner is None or self._runner.done():
                    self._runner = asyncio.ensure_future(self._run())

    async def _run(self) -> None:
        while self._jobs:
            job = min(reversed(self._jobs.values()), key=lambda job: job.ask.priority)
            report = job.run_slice()
            if isinstance(report, Progress):
                self._make_room_for(job)
            else:
                del self._jobs[report.job]
            self._send(encode(report))
            await asyncio.sleep(0)

    def _make_room_for(self, running: Job) -> None:
        """All searches together stay within the memory that one may take."""
        if sum(job.nodes for job in self._jobs.values()) > MOST_NODES:
            for job in self._jobs.values():
                if job is not running:
                    job.drop_work()


def main() -> None:
    from polyscript import xworker
    from pyodide.ffi import create_proxy

    scheduler = Scheduler(xworker.postMessage)
    xworker.onmessage = create_proxy(lambda event: scheduler.receive(event.data))
    xworker.postMessage(encode(Ready()))
