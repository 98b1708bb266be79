"""The commands, their options, and the checks on what is typed."""

import argparse
import math
import re
import textwrap
from collections.abc import Callable, Sequence
from datetime import date
from typing import TypeVar

from fan.cli import daily, method, play, review, solve, survey
from fan.engine.deals import GRADES, deal
from fan.engine.errors import NotationError, quoted
from fan.formats.house_rules import HOUSE_RULES, house_game
from fan.formats.notation import parse_deal_number, variant_named
from fan.games import VARIANTS
from fan.text.rules import rule_line

T = TypeVar("T")
_MOST_JOBS = 256
_BOARD = "a deal number, a file, or - for standard input"


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    """The checked arguments; `run` among them is the command's function."""
    parser = argparse.ArgumentParser(
        prog="fan",
        description="Play, deal, solve and review the fan games of solitaire.",
        epilog=_list_of_games(),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def add_command(
        name: str, run: Callable[[argparse.Namespace], int], does: str, *, game: bool = True
    ) -> argparse.ArgumentParser:
        command = commands.add_parser(
            name,
            help=does,
            description=f"{does[0].upper()}{does[1:]}.",
            epilog=parser.epilog if game else None,
            formatter_class=parser.formatter_class,
        )
        command.set_defaults(run=run)
        if game:
            command.add_argument(
                "variant", metavar="GAME", type=_typed(variant_named), help="one of the games below"
            )
        return command

    _play_options(add_command("play", play.run, "serve the game to your browser", game=False))
    _deal_options(add_command("deal", _print_deal, "print a numbered deal"))
    _solve_options(add_command("solve", solve.run, "find a win, or prove that there is none"))
    _method_options(add_command("method", method.run, "play by named techniques, with no search"))
    _review_options(add_command("review", review.run, "find and explain a game's first mistake"))
    _survey_options(add_command("survey", survey.run, "measure the share of winnable deals"))
    _daily_options(add_command("daily", daily.run, "print the number of the daily board"))
    if argv and argv[0] in commands.choices:
        # Only a command's own parser can take options between its other arguments.
        return commands.choices[argv[0]].parse_intermixed_args(argv[1:])
    if not argv:
        parser.exit(2, parser.format_help())
    return parser.parse_args(argv)


def _list_of_games() -> str:
    width = max(map(len, VARIANTS))
    lines = ["games:"]
    for key, variant in VARIANTS.items():
        about = f"{variant.title}. {' '.join(rule_line(variant))}"
        indent = f"  {key:{width}}  "
        lines += textwrap.wrap(
            about, 79, initial_indent=indent, subsequent_indent=" " * len(indent)
        )
    rules = (f"  {rule}={'|'.join(values)}" for rule, values in HOUSE_RULES.items())
    example = house_game({"redeals": "3"}).key
    return "\n".join([*lines, "", f"house rules follow commas, as in {example}:", *rules])


def _print_deal(arguments: argparse.Namespace) -> int:
    print(deal(arguments.variant, arguments.number), end="")
    return 0


def _play_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("--port", metavar="P", type=_whole(0, 65535), help="the port to serve on")
    command.add_argument("--no-browser", action="store_true", help="only print the address")


def _deal_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("number", metavar="N", type=_typed(parse_deal_number), help="its number")


def _solve_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("boards", metavar="BOARD", nargs="+", help=_BOARD)
    _seconds_option(command, 30)
    command.add_argument("--json", action="store_true", help="print a line of JSON for each board")


def _method_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("boards", metavar="BOARD", nargs="+", help=_BOARD)
    command.add_argument("--json", action="store_true", help="print a line of JSON for each board")


def _review_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("board", metavar="BOARD", help=_BOARD)
    command.add_argument(
        "moves", metavar="MOVE", nargs="*", default=[], help="such as 7H-F, 7H-8H, KS-E, 7H-C or R"
    )
    _seconds_option(command, 30)
    command.add_argument("--json", action="store_true", help="print the first mistake as JSON")


def _survey_options(command: argparse.ArgumentParser) -> None:
    for end in ("first", "last"):
        command.add_argument(
            end, metavar=end.upper(), type=_typed(parse_deal_number), help=f"the {end} deal"
        )
    _jobs_option(command)
    _seconds_option(command, 10)
    command.add_argument("--csv", metavar="FILE", help="write a row for each deal to this file")


def _daily_options(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "day", metavar="YYYY-MM-DD", nargs="?", type=_typed(_day), help="the day (default: today)"
    )
    command.add_argument(
        "--grade",
        type=str.lower,
        choices=GRADES,
        help="which of the day's three boards (default: the day's own)",
    )
    command.add_argument(
        "--prove",
        metavar="YEARS",
        type=_whole(1, 20),
        help="instead, win every board for that many years from the day",
    )
    _jobs_option(command)


def _seconds_option(command: argparse.ArgumentParser, default: float) -> None:
    command.add_argument(
        "--seconds",
        metavar="S",
        type=_typed(_seconds),
        default=default,
        help="the time limit for each board (default: %(default)s)",
    )


def _jobs_option(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--jobs",
        metavar="J",
        type=_whole(1, _MOST_JOBS),
        help="how many boards to solve at a time (default: one for each core)",
    )


def _typed(parse: Callable[[str], T]) -> Callable[[str], T]:
    """Keeps a NotationError's message, which argparse would replace with its own."""

    def parse_argument(text: str) -> T:
        try:
            return parse(text)
        except NotationError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return parse_argument


def _whole(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if re.fullmatch("[0-9]{1,9}", text) and least <= int(text) <= most:
            return int(text)
        raise NotationError(f"{quoted(text)} is not a whole number from {least} to {most}.")

    return _typed(parse)


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise NotationError(f"{quoted(text)} is not a number of seconds above 0, such as 2.5.")
    return seconds


def _day(text: str) -> date:
    # Year first only: 01-02-2027 means different days in different countries.
    parts = re.fullmatch("([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})", text.strip())
    if not parts:
        raise NotationError(f"{quoted(text)} is not a date. Write it like 2027-01-31.")
    try:
        return date(*map(int, parts.groups()))
    except ValueError:
        raise NotationError(f"{quoted(text)} is not on the calendar.") from None
