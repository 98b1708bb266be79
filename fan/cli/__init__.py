"""The `fan` command. docs/command-line.md describes it."""

import errno
import io
import os
import sys
from collections.abc import Sequence

from fan.cli.arguments import parse_arguments
from fan.cli.console import BAD_INPUT, BROKEN_PIPE, FAILED, INTERRUPTED, CommandError, complain
from fan.engine.errors import NotationError


def main(argv: Sequence[str] | None = None) -> int:
    """Runs one command and returns its exit status. Whatever goes wrong, it says so in a line."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # File names and quoted input may hold letters that the terminal's encoding lacks.
            stream.reconfigure(errors="backslashreplace")
    try:
        try:
            arguments = parse_arguments(sys.argv[1:] if argv is None else argv)
            return int(arguments.run(arguments))
        finally:
            _flush_output()
    except KeyboardInterrupt:
        return INTERRUPTED
    except NotationError as error:
        complain(str(error))
        return BAD_INPUT
    except CommandError as error:
        complain(str(error))
        return error.status
    except OSError as error:
        if _is_closed_pipe(error):
            return BROKEN_PIPE
        complain(error.strerror or str(error))
        return FAILED
    except Exception as error:
        complain(f"unexpected error: {error!r}")
        return FAILED


def _is_closed_pipe(error: OSError) -> bool:
    # Windows reports a write to one as an invalid argument, with no file's name.
    is_windows_form = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or is_windows_form


def _flush_output() -> None:
    if sys.stdout is None:
        return
    try:
        sys.stdout.flush()
    except OSError:
        # Python would try again as it exits, and print the failure.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise
