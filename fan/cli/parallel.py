"""Running one function over a range of numbers on every core."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Generator
from contextlib import suppress
from itertools import cycle
from multiprocessing.connection import Connection
from typing import TypeVar

from fan.cli.console import CommandError

T = TypeVar("T")


def core_count() -> int:
    """The cores that this process may use, which in a container are not all of the machine's."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def map_in_order(
    work: Callable[[int], T], numbers: range, jobs: int | None
) -> Generator[T, None, None]:
    """Yields `work(number)` for each number in turn. Closing the generator stops the work.

    Results come in order so that a run cut short is a fair sample, and not just the quick deals.
    Each process takes every Jth number and waits when its pipe is full, so memory stays flat.
    The standard pools queue all their input, and either hang when a worker dies or cannot be
    stopped in mid-task.
    """
    jobs = len(numbers[: jobs or core_count()])
    if jobs <= 1:
        yield from map(work, numbers)
        return
    # A forked process would hold the other pipes open, and so outlive a parent that was killed.
    context = multiprocessing.get_context("spawn")
    processes, pipes = [], []
    try:
        # Ctrl-C reaches the whole group. Workers inherit this, and ignore it even as they start.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            for job in range(jobs):
                pipe, far_end = context.Pipe(duplex=False)
                share = (work, numbers[job::jobs], far_end)
                process = context.Process(target=_work_through, args=share, daemon=True)
                process.start()
                far_end.close()
                processes.append(process)
                pipes.append(pipe)
        finally:
            signal.signal(signal.SIGINT, handler)
        for _, pipe in zip(numbers, cycle(pipes)):
            try:
                result = pipe.recv()
            except EOFError:
                raise CommandError("a solver process was killed. Try fewer --jobs.") from None
            if isinstance(result, Exception):
                raise result
            yield result
    finally:
        for process in processes:
            process.terminate()
        for process, pipe in zip(processes, pipes, strict=True):
            process.join()
            pipe.close()


def _work_through(work: Callable[[int], object], numbers: range, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not hand it down
    with suppress(BrokenPipeError):
        try:
            for number in numbers:
                pipe.send(work(number))
        except Exception as error:
            pipe.send(error)
