"""What the course asks of the worker. See `fan.coach.protocol`."""

from typing import NamedTuple

from fan.coach.protocol import Work
from fan.course.chapters import Stage, Task
from fan.engine.position import Position
from fan.engine.variant import Variant
from fan.method import Key


class FindTask(NamedTuple):
    """The board of a step, in a game for which none is made ahead."""

    variant: Variant
    technique: Key
    stage: Stage

    def work(self) -> Work[Task]:
        from fan.course.finding import find_task

        return find_task(*self)


class FindRated(NamedTuple):
    variant: Variant
    technique: Key
    seed: int

    def work(self) -> Work[Task]:
        from fan.course.finding import find_puzzle

        return find_puzzle(*self)


class FirstToWin(NamedTuple):
    """How hard a deal is."""

    position: Position

    def work(self) -> Work[Key | None]:
        from fan.course.trials import first_to_win

        return first_to_win(self.position)
