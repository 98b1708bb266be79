"""What the commands share: exit statuses, messages and the progress bar."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

FAILED, BAD_INPUT, INTERRUPTED, BROKEN_PIPE = 1, 2, 130, 141


class CommandError(Exception):
    """Ends a command with a one-line message."""

    def __init__(self, message: str, status: int = FAILED) -> None:
        super().__init__(message)
        self.status = status


def complain(message: str) -> None:
    if sys.stderr is not None:
        with suppress(OSError):
            print(f"fan: {message}", file=sys.stderr)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@contextmanager
def progress_bar(total: int, unit: str) -> Iterator[Callable[[], object]]:
    """Gives a function to call after each step. The bar shows only on a terminal."""
    if sys.stderr is not None and sys.stderr.isatty():
        try:
            from tqdm import tqdm
        except ImportError:
            complain("install tqdm to see a progress bar.")  # a checkout that was never installed
        else:
            with tqdm(total=total, unit=unit, leave=False, miniters=1, smoothing=0) as bar:
                yield bar.update
            return
    yield lambda: None
