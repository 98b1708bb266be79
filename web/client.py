"""The page's side of the worker: asks, cancels, and replaces a worker that dies or hangs."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple, cast

from js import URL, Blob, clearInterval, console, location, setInterval
from pyodide.ffi import JsException, create_proxy, to_js
from pyscript import PyWorker, config

from fan.coach.protocol import (
    Answered,
    Ask,
    Cancel,
    Failed,
    Progress,
    Question,
    Ready,
    decode,
    encode,
)
from fan.modes.host import Answer, SolverUnavailableError

ATTEMPTS = 3
# Silence is counted in ticks of a timer, not by the clock: a tab that slept has not hung.
TICK_MILLISECONDS = 1000
TICKS_TO_START = 45
TICKS_TO_REPORT = 8

# PyScript hands each message to the global that is named xworker.
_WORKER_SCRIPT = "from polyscript import xworker\nfrom web.worker import main\nmain()"
# Not a file, since PyScript waits for ever on a worker's script that fails to download.
_WORKER_SCRIPT_ADDRESS = URL.createObjectURL(Blob.new(to_js([_WORKER_SCRIPT])))

OnProgress = Callable[[Progress], object]


class _WorkerLostError(Exception):
    pass


class _Job(NamedTuple):
    ask: Ask
    answer: "asyncio.Future[object]"
    on_progress: OnProgress | None


class _Worker:
    """One worker, from its start to its first fault."""

    def __init__(self) -> None:
        self.alive = True
        self._ready = False
        self._silent_ticks = 0
        self._jobs: dict[int, _Job] = {}
        receive, crashed, tick = map(create_proxy, (self._receive, self._crashed, self._tick))
        self._worker = PyWorker(
            _WORKER_SCRIPT_ADDRESS,
            type="pyodide",
            # Anything but a whole address here sends PyScript to a CDN.
            version=URL.new(config["interpreter"], location.href).href,
            config={"sync_main_only": True},
        )
        self._worker.addEventListener("message", receive)
        self._worker.onerror = crashed  # PyScript's own hook, for a failed start
        self._worker.addEventListener("error", crashed)
        self._worker.ready.catch(lambda _: None)  # the same failure once more
        self._timer = setInterval(tick, TICK_MILLISECONDS)

    async def run(self, job: _Job) -> object:
        number = job.ask.job
        if self._ready and not self._jobs:
            self._silent_ticks = 0
        self._jobs[number] = job
        self._send(job.ask)
        try:
            return await job.answer
        except asyncio.CancelledError:
            self._send(Cancel(number))
            raise
        finally:
            del self._jobs[number]

    def _send(self, message: Ask | Cancel) -> None:
        if self._ready and self.alive:
            self._worker.postMessage(encode(message))

    def _receive(self, event: Any) -> None:
        self._silent_ticks = 0
        match decode(event.data):
            case Ready():
                self._ready = True
                for job in self._jobs.values():
                    self._send(job.ask)
            case Failed(traceback=traceback):
                # It may have run out of memory, which only a new worker gives back.
                console.error(traceback)
                self._stop("it raised an exception")
            case Answered(number, answer) if self._is_wanted(number):
                self._jobs[number].answer.set_result(answer)
            case Progress(number) as progress if self._is_wanted(number):
                if on_progress := self._jobs[number].on_progress:
                    on_progress(progress)

    def _is_wanted(self, number: int) -> bool:
        return number in self._jobs and not self._jobs[number].answer.done()

    def _crashed(self, _event: Any) -> None:
        self._stop("it crashed")

    def _tick(self) -> None:
        if self._jobs or not self._ready:
            self._silent_ticks += 1
            if self._ready and self._silent_ticks > TICKS_TO_REPORT:
                self._stop("it stopped answering")
            elif self._silent_ticks > TICKS_TO_START:
                # Nobody would sit through that wait twice more.
                self._stop("it never started", SolverUnavailableError)

    def _stop(self, reason: str, error: type[Exception] = _WorkerLostError) -> None:
        if not self.alive:
            return
        self.alive = False
        console.warn(f"The solver's worker was stopped: {reason}.")
        clearInterval(self._timer)
        self._worker.terminate()
        for job in self._jobs.values():
            if not job.answer.done():
                job.answer.set_exception(error(reason))


class SolverClient:
    def __init__(self) -> None:
        self._worker: _Worker | None = None
        self._numbers = count()

    def warm_up(self) -> None:
        """Start the worker ahead of need. That slows the page's start, so call it late."""
        with suppress(SolverUnavailableError):
            self._living_worker()

    async def ask(
        self, question: Question[Answer], priority: int, on_progress: OnProgress | None = None
    ) -> Answer:
        """Cancelling the task that awaits this stops the worker's search too."""
        ask = Ask(next(self._numbers), question, priority)
        for _ in range(ATTEMPTS):
            job = _Job(ask, asyncio.get_running_loop().create_future(), on_progress)
            try:
                return cast("Answer", await self._living_worker().run(job))
            except _WorkerLostError as error:
                reason = str(error)
        raise SolverUnavailableError(f"The solver is not available: {reason}.")

    def _living_worker(self) -> _Worker:
        if self._worker is None or not self._worker.alive:
            try:
                self._worker = _Worker()
            except JsException as error:  # the browser has no workers, or forbids them
                raise SolverUnavailableError(f"The solver cannot start: {error}") from None
        return self._worker
