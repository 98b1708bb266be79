"""What the course of a game consists of. It follows from the game's rules and its method."""

from collections.abc import Container
from enum import StrEnum, auto
from typing import NamedTuple

from fan.course.boards import BOARDS
from fan.engine.cards import CARDS, Card
from fan.engine.variant import Building, Space, Variant
from fan.method import Key, techniques

# These go by one name in every game, but what there is to learn depends on how cards are built.
_BY_BUILDING = (Key.HOME, Key.FREE)


class Stage(StrEnum):
    """The steps of a technique's chapter."""

    SHOW = auto()  # the coach leads through a tiny board
    SMALL = auto()
    HALF = auto()
    FULL = auto()
    DEAL = auto()


class Step(NamedTuple):
    technique: Key | None  # None in the first lesson
    stage: str  # there, the name of a rule

    @property
    def name(self) -> str:
        """As a link has it."""
        return f"{self.technique}.{self.stage}" if self.technique else self.stage

    def name_in(self, variant: Variant) -> str:
        """As progress has it: games that share a name share the step."""
        return f"{self.name}.{variant.building}" if self.technique in _BY_BUILDING else self.name


Chapter = tuple[Step, ...]


class Task(NamedTuple):
    """A board, and what is to be done on it with no mistake."""

    code: str
    aim: Card | None  # the card to send home. Without one, the aim is to win.


def rules_taught(variant: Variant) -> list[str]:
    """What the first lesson teaches. Those that most games share come first."""
    taught = {
        "home": True,
        variant.building.value: True,
        "space": variant.space is Space.KING,
        "trap": variant.building is not Building.ONE_APART and not variant.cells,
        "cells": variant.cells,
        "redeal": variant.redeals,
        "draw": variant.draws,
    }
    return [name for name, is_taught in taught.items() if is_taught]


def taught_in(variant: Variant) -> list[Key]:
    """The techniques with a chapter.

    Safe home is always true where cards are built by suit, and hardly ever where they are built
    both ways. There it leaves nothing to learn.
    """
    keys = [technique.key for technique in techniques(variant)]
    return [key for key in keys if key != Key.HOME or variant.building is Building.OTHER_COLOUR]


def chapters(variant: Variant) -> list[Chapter]:
    first = tuple(Step(None, name) for name in rules_taught(variant))
    return [first, *(tuple(Step(key, stage) for stage in Stage) for key in taught_in(variant))]


def step_named(variant: Variant, name: str) -> Step | None:
    steps = (step for chapter in chapters(variant) for step in chapter)
    return next((step for step in steps if step.name == name), None)


def chapter_of(variant: Variant, step: Step) -> Chapter:
    return next(chapter for chapter in chapters(variant) if step in chapter)


def made_ahead(variant: Variant, step: Step) -> Task | None:
    """A game with house rules has none."""
    code, _space, aim = BOARDS.get(variant.key, {}).get(step.name, "").partition(" ")
    return Task(code, CARDS.get(aim)) if code else None


def level_of(variant: Variant, key: Key) -> int:
    """How many techniques a player knows who has just learnt this one."""
    return [technique.key for technique in techniques(variant)].index(key) + 1


def next_step(variant: Variant, done: Container[Step], *, knows_rules: bool) -> Step | None:
    """A chapter that is begun is finished first."""
    course = chapters(variant)[knows_rules:]
    course.sort(key=lambda chapter: not any(step in done for step in chapter))
    return next((step for chapter in course for step in chapter if step not in done), None)
