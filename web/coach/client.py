"""The page's side of the worker: asks, cancels, and replaces a worker that dies or hangs."""

import asyncio
import json
from collections.abc import Callable
from itertools import count
from typing import Any, NamedTuple

from js import URL, Blob, clearInterval, console, location, setInterval
from pyodide.ffi import create_proxy, to_js
from pyscript import PyWorker, config

ATTEMPTS = 3
# Silence is counted in ticks of a timer, not by the clock: a tab that slept has not hung.
TICK_MILLISECONDS = 1000
TICKS_TO_START = 60
TICKS_TO_REPORT = 8

# PyScript hands each message to the global that is named xworker.
_WORKER_SCRIPT = "from polyscript import xworker\nfrom web.worker import main\nmain()"
# Not a file, since PyScript waits for ever on a worker's script that fails to download.
_WORKER_SCRIPT_ADDRESS = URL.createObjectURL(Blob.new(to_js([_WORKER_SCRIPT])))

Message = dict[str, Any]


class SolverUnavailableError(Exception):
    """The worker failed at this job every time. A later request starts afresh."""


class _WorkerLostError(Exception):
    pass


class _Job(NamedTuple):
    message: Message
    answer: "asyncio.Future[Message]"
    on_progress: Callable[[int], None] | None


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

    async def run(self, job: _Job) -> Message:
        number = job.message["id"]
        if self._ready and not self._jobs:
            self._silent_ticks = 0
        self._jobs[number] = job
        self._send(job.message)
        try:
            return await job.answer
        except asyncio.CancelledError:
            self._send({"id": number, "cancel": True})
            raise
        finally:
            del self._jobs[number]

    def _send(self, message: Message) -> None:
        if self._ready and self.alive:
            self._worker.postMessage(json.dumps(message))

    def _receive(self, event: Any) -> None:
        self._silent_ticks = 0
        message = json.loads(event.data)
        if "ready" in message:
            self._ready = True
            for waiting in self._jobs.values():
                self._send(waiting.message)
            return
        job = self._jobs.get(message["id"])
        if job is None or job.answer.done():
            return
        if "answer" in message:
            job.answer.set_result(message["answer"])
        elif "error" in message:
            # It may have run out of memory, which only a new worker gives back.
            console.error(message["error"])
            self._stop("it raised an exception")
        elif job.on_progress:
            job.on_progress(message["nodes"])

    def _crashed(self, _event: Any) -> None:
        self._stop("it crashed")

    def _tick(self) -> None:
        if self._jobs or not self._ready:
            self._silent_ticks += 1
            if self._silent_ticks > (TICKS_TO_REPORT if self._ready else TICKS_TO_START):
                self._stop("it stopped answering")

    def _stop(self, reason: str) -> None:
        if not self.alive:
            return
        self.alive = False
        console.warn(f"The solver's worker was stopped: {reason}.")
        clearInterval(self._timer)
        self._worker.terminate()
        for job in self._jobs.values():
            if not job.answer.done():
                job.answer.set_exception(_WorkerLostError(reason))


class SolverClient:
    def __init__(self) -> None:
        self._worker: _Worker | None = None
        self._numbers = count()

    def warm_up(self) -> None:
        """Start the worker ahead of need. That slows the page's start, so call it late."""
        self._living_worker()

    async def ask(
        self,
        request: Message,
        on_progress: Callable[[int], None] | None = None,
        *,
        background: bool = False,
    ) -> Message:
        """The coach's answer. `on_progress` gets the nodes so far; cancel the task to stop it."""
        message = {"id": next(self._numbers), "request": request, "background": background}
        for _ in range(ATTEMPTS):
            job = _Job(message, asyncio.get_running_loop().create_future(), on_progress)
            try:
                return await self._living_worker().run(job)
            except _WorkerLostError as error:
                reason = str(error)
        raise SolverUnavailableError(f"The solver is not available: {reason}.")

    def _living_worker(self) -> _Worker:
        if self._worker is None or not self._worker.alive:
            self._worker = _Worker()
        return self._worker
