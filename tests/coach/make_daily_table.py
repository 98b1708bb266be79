"""Makes a game's part of fan/coach/daily_table.py: `python -m tests.coach.make_daily_table GAME`.

A game that is already in the table is refused, since its boards have been published.
"""

import argparse
import textwrap
from pathlib import Path

from tqdm import tqdm

from fan import Game, deal, is_won, solve
from fan.coach import daily_table
from fan.coach.daily import CHOICE_DIGITS, DAYS, candidate
from fan.coach.dealer import NODES_PER_DEAL
from fan.games import VARIANTS

HEADER = '''"""For each game, one digit a day: which of its candidate deals is the daily board.

Made by tests/coach/make_daily_table.py. Frozen: a test holds its digest.
"""

'''


def first_winnable(variant, index):
    for attempt, digit in enumerate(CHOICE_DIGITS):
        game = Game(deal(variant, candidate(variant, index, attempt)))
        moves = solve(game.start, nodes=NODES_PER_DEAL).moves
        if moves:
            game.play(moves[0], moves[1:])
        if is_won(game.position):
            return digit
    raise RuntimeError(f"No candidate for day {index} was proved winnable.")


def table_source(choices):
    lines = ["CHOICES = {"]
    for key, digits in choices.items():
        rows = (f'        "{row}"' for row in textwrap.wrap(digits, 90))
        lines += [f'    "{key}": (', *rows, "    ),"]
    return HEADER + "\n".join([*lines, "}\n"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=VARIANTS)
    key = parser.parse_args().game
    if key in daily_table.CHOICES:
        parser.error(f"{key} already has its daily boards")
    digits = "".join(first_winnable(VARIANTS[key], index) for index in tqdm(range(DAYS)))
    source = table_source(daily_table.CHOICES | {key: digits})
    Path(daily_table.__file__).write_text(source, encoding="utf-8")


if __name__ == "__main__":
    main()
