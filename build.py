"""Builds the site into _site/. Needs Python 3.11+ and Node 20+, and installs the rest itself."""

import argparse
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("The build needs Python 3.11 or newer.")

from fan.cli.console import CommandError
from fan.cli.serve import serve
from web.site import BuildError, checks
from web.site.assemble import build


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--serve", action="store_true", help="build, serve and open the game")
    action.add_argument("--lint", action="store_true", help="run ruff, mypy and import-linter")
    action.add_argument(
        "--messages",
        nargs="*",
        metavar="CODE",
        help="update the catalogues; a code adds a language",
    )
    action.add_argument(
        "--test", nargs=argparse.REMAINDER, help="run the tests; what follows goes to pytest"
    )
    parser.add_argument(
        "--out", type=Path, default=Path(__file__).parent / "_site", help="where to build"
    )
    parser.add_argument("--url", default="", help="the site's public address, for search engines")
    parser.add_argument(
        "--stock-runtime", action="store_true", help="leave Pyodide and PyScript as published"
    )
    parser.add_argument("--port", type=int, help="with --serve: the port")
    parser.add_argument("--no-browser", action="store_true", help="with --serve: open nothing")
    options = parser.parse_args()

    if options.lint:
        return checks.lint()
    if options.messages is not None:
        return checks.update_messages(options.messages)
    build(options.out, options.url, stock=options.stock_runtime)
    print(f"Built {options.out}", flush=True)
    if options.serve:
        serve(options.out, options.port, not options.no_browser)
    return 0 if options.test is None else checks.test(options.test)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (BuildError, CommandError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
