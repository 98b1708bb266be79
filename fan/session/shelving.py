"""Takes rounds from a shelf and puts them back, and decides which are worth their room."""

from functools import partial

from fan.engine import rules
from fan.saves.records import Help
from fan.saves.rounds import SavedRound
from fan.saves.shelf import Shelf
from fan.session.clocks import Clocks
from fan.session.round import Round, is_on_time


def resume(shelf: Shelf, code: str, clocks: Clocks) -> Round | None:
    return shelf.load(code, partial(Round.of, shelf.variant, clocks=clocks))


def last_played(shelf: Shelf, clocks: Clocks) -> Round | None:
    rounds = (resume(shelf, code, clocks) for code in shelf.order())
    return next(filter(None, rounds), None)


def begin(shelf: Shelf, code: str, kind: str, clocks: Clocks) -> Round:
    """A fresh round, which remembers what the player has already seen of its board."""
    record = shelf.record(code)
    saved = SavedRound(code, kind, help=record.help if record else Help.NONE, first_try=not record)
    return Round.of(shelf.variant, saved, clocks)


def keep(shelf: Shelf, round_: Round) -> SavedRound:
    """Saves the round as the one last played, with its result."""
    saved = round_.saved()
    with shelf.store.together():
        shelf.save(saved)
        shelf.put_first(round_.code)
        if round_.is_begun and round_.counts:
            shelf.add_record(round_.code, round_.result())
    return saved


def put_away(shelf: Shelf, round_: Round, clocks: Clocks) -> bool:
    """For a round that another has displaced. Returns whether it stays on the shelf."""
    record = shelf.record(round_.code)
    if rules.is_stuck(round_.game.position) or (record and record.was_never_winnable):
        round_.note_lost()
    saved = round_.saved()
    # Help taken before the first move is remembered too.
    if saved.finished or not (saved.turns or saved.help or _has_future(saved, clocks)):
        shelf.discard(saved.board)
        return False
    shelf.save(saved)
    return True


def make_room(shelf: Shelf, clocks: Clocks) -> None:
    shelf.make_room(partial(_has_future, clocks=clocks))


def _has_future(saved: SavedRound, clocks: Clocks) -> bool:
    if saved.finished:
        return False
    return (bool(saved.turns) and not saved.lost) or is_on_time(saved, clocks.today())
