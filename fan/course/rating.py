"""One rating for a game, from boards of known difficulty.

A board's difficulty is the chapter that it needs, and skill is on the same scale: the chapters that
a player plays as if they knew. Each skill is weighed by how well it explains the results, the
latest counting most, and the rating is the weighted mean.
"""

from collections.abc import Iterator, Sequence
from math import exp, log
from typing import NamedTuple

from fan.course.chapters import taught_in
from fan.engine.variant import Variant
from fan.method import Key
from fan.saves.progress import Try

LOWEST, HIGHEST = 400, 2000
LEVEL_STARTS = (LOWEST, 800, 1100, 1400, 1700)

_GRAIN = 4  # the skills that are weighed, for each chapter
_DOUBT = 0.8  # against each chapter of skill, until results show it
_MEMORY = 0.97  # the weight that a result keeps when another follows
_VARIETY = (0, 1, 0, -1)  # puzzles lie this many chapters from the player's skill, in turn


class _Odds(NamedTuple):
    luck: float  # of success on a board that is far too hard
    slip: float  # of failure on one that is far too easy
    slope: float

    def of_success(self, skill: float, difficulty: int) -> float:
        edge = self.slope * (skill - difficulty + 0.5)
        return self.luck + (1 - self.luck - self.slip) / (1 + exp(-edge))


_PUZZLE = _Odds(luck=0.15, slip=0.12, slope=2.5)
_DEAL = _Odds(luck=0.15, slip=0.3, slope=1.0)  # a whole deal has more room for luck and slips


def ratings(variant: Variant, tries: Sequence[Try]) -> list[int]:
    """The rating after each try that is over."""
    span = len(taught_in(variant)) + 1
    return [round(LOWEST + (HIGHEST - LOWEST) * skill / span) for skill in _skills(variant, tries)]


def level(rating: int) -> int:
    """An index of `LEVEL_STARTS`."""
    return sum(rating >= start for start in LEVEL_STARTS[1:])


def next_technique(variant: Variant, tries: Sequence[Try]) -> Key:
    """That of the next puzzle: one that the player may or may not solve."""
    keys, skills = taught_in(variant), list(_skills(variant, tries))
    if not skills:
        return keys[0]
    turn = max(attempt.turn for attempt in tries)
    chapter = round(skills[-1]) + _VARIETY[turn % len(_VARIETY)]
    return keys[min(max(chapter, 1), len(keys)) - 1]


def _skills(variant: Variant, tries: Sequence[Try]) -> Iterator[float]:
    keys = taught_in(variant)
    difficulties = {str(key): at for at, key in enumerate((Key.HOME, *keys, ""))}
    skills = [step / _GRAIN for step in range((len(keys) + 1) * _GRAIN + 1)]
    evidence = [0.0] * len(skills)
    for attempt in tries:
        if attempt.is_solved is None or attempt.technique not in difficulties:
            continue
        odds = _PUZZLE if attempt.aim else _DEAL
        for at, skill in enumerate(skills):
            chance = odds.of_success(skill, difficulties[attempt.technique])
            evidence[at] = evidence[at] * _MEMORY + log(chance if attempt.is_solved else 1 - chance)
        weights = [exp(fit - _DOUBT * skill) for fit, skill in zip(evidence, skills, strict=True)]
        yield sum(w * skill for w, skill in zip(weights, skills, strict=True)) / sum(weights)
