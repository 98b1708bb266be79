"""A player's results, and what an import did to them, in words."""

from collections import Counter

from fan.language import _, ngettext
from fan.saves.parts import Effect
from fan.saves.records import Record
from fan.session.statistics import Entry, Outcome
from fan.text.scores import brief_score
from fan.text.words import duration


def import_words(effects: Counter[Effect]) -> list[str]:
    """What an import added and updated, a sentence for each."""
    told = (_effect_words(effect, effects[effect]) for effect in Effect if effects[effect])
    return list(told) or [_("Everything in it was already here.")]


def _effect_words(effect: Effect, count: int) -> str:
    match effect:
        case Effect.NEW_PLAYER:
            words = ngettext("{count} player added.", "{count} players added.", count)
        case Effect.NEW_RESULT:
            words = ngettext("{count} result added.", "{count} results added.", count)
        case Effect.UPDATED_RESULT:
            words = ngettext("{count} result updated.", "{count} results updated.", count)
        case Effect.NEW_GAME:
            words = ngettext(
                "{count} unfinished game added.", "{count} unfinished games added.", count
            )
        case Effect.UPDATED_GAME:
            words = ngettext(
                "{count} game gained moves from the file.",
                "{count} games gained moves from the file.",
                count,
            )
        case Effect.NEW_MISTAKE:
            words = ngettext("{count} puzzle added.", "{count} puzzles added.", count)
        case _:
            words = _("Saves of a game that this version lacks are kept for a later one.")
    return words.format(count=count)


def outcome_words(entry: Entry) -> str:
    match entry.outcome:
        case Outcome.WON | Outcome.HELPED:
            return win_words(entry.record)
        case Outcome.WATCHED:
            return _("Solution watched")
        case Outcome.UNWINNABLE:
            return _("Never winnable")
        case Outcome.DEAD_END | Outcome.GIVEN_UP if entry.record.home:
            return brief_score(entry.record)
        case Outcome.DEAD_END:
            return _("Dead end")
        case Outcome.GIVEN_UP:
            return _("Given up")
        case Outcome.IN_PROGRESS:
            return _("In progress")
    return _("Not won")


def win_words(record: Record) -> str:
    if record.is_uncounted:
        return _("Finished, but not counted")
    count = record.moves
    if record.help:
        words = ngettext(
            "Won with help in {time}, {count} move", "Won with help in {time}, {count} moves", count
        )
    elif record.first_try:
        words = ngettext(
            "Won at the first try in {time}, {count} move",
            "Won at the first try in {time}, {count} moves",
            count,
        )
    else:
        words = ngettext("Won in {time}, {count} move", "Won in {time}, {count} moves", count)
    return words.format(time=duration(record.seconds), count=count)
