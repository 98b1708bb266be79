"""The score of a game with redeals that is not won."""

from fan.engine.cards import DECK
from fan.language import ngettext
from fan.saves.records import Record


def brief_score(record: Record) -> str:
    """The best score on a board, for a list of results."""
    if record.most >= record.home:
        words = ngettext("{count} of {best} home", "{count} of {best} home", record.home)
    else:
        words = ngettext("{count} card home", "{count} cards home", record.home)
    return words.format(count=record.home, best=record.most)


def score_words(home: int, best: int | None = None) -> str:
    """`best` is what best play brings home. Lucky redeals could beat that, unless it is a win."""
    if best is None:
        words = ngettext("Score: {count} card home.", "Score: {count} cards home.", home)
    elif best == len(DECK):
        words = ngettext(
            "Score: {count} card home, of a possible {best}.",
            "Score: {count} cards home, of a possible {best}.",
            home,
        )
    elif home < best:
        words = ngettext(
            "Score: {count} card home, where best play reaches {best}.",
            "Score: {count} cards home, where best play reaches {best}.",
            home,
        )
    else:
        words = ngettext(
            "Score: {count} card home, as many as best play reaches!",
            "Score: {count} cards home, as many as best play reaches!",
            home,
        )
    return words.format(count=home, best=best)
