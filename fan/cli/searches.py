"""Running the coach's searches, which come in slices, to their end or to a deadline."""

import math
from collections.abc import Generator
from contextlib import closing
from time import perf_counter
from typing import TypeVar

T = TypeVar("T")


class OutOfTimeError(Exception):
    pass


def finish(search: Generator[object, None, T], seconds: float = math.inf) -> T:
    deadline = perf_counter() + seconds
    with closing(search):
        try:
            while perf_counter() < deadline:
                next(search)
        except StopIteration as end:
            answer: T = end.value
            return answer
    raise OutOfTimeError
