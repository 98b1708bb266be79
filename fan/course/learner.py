"""One player's way through the course of one game: steps done, boards tried, mistakes due."""

from datetime import date, timedelta
from functools import cached_property

from fan.course.chapters import Step, chapter_of, chapters, next_step
from fan.course.rating import ratings
from fan.saves.fields import timestamp
from fan.saves.mistakes import Mistake
from fan.saves.players import Players
from fan.saves.progress import Progress, Try, steps_in, tries_in, with_steps, with_tries
from fan.saves.shelf import Shelf

# The days until a mistake comes back, by how often in a row it has been put right. Then it is gone.
GAPS = (1, 3, 7, 21, 60)
MISTAKES_A_DAY = 5


class Learner:
    def __init__(self, players: Players, shelf: Shelf) -> None:
        self._players, self._shelf, self.variant = players, shelf, shelf.variant

    @property
    def _progress(self) -> Progress:
        return self._players.progress(self._shelf.player_id)

    def _keep(self, progress: Progress) -> None:
        if self._players.exists(self._shelf.player_id):  # they may have been removed meanwhile
            self._players.set_progress(self._shelf.player_id, progress)

    # The course

    @property
    def done(self) -> set[Step]:
        names, variant = set(steps_in(self._progress)), self.variant
        return {s for chapter in chapters(variant) for s in chapter if s.name_in(variant) in names}

    def note_done(self, step: Step) -> None:
        """A player who can do a chapter's last step has no need of the others."""
        chapter = chapter_of(self.variant, step)
        steps = chapter if step == chapter[-1] else (step,)
        self._keep(with_steps(self._progress, (each.name_in(self.variant) for each in steps)))

    @property
    def next_step(self) -> Step | None:
        return next_step(self.variant, self.done, knows_rules=self._shelf.totals().won > 0)

    def next_thing(self, today: date) -> Step | None:
        """None stands for puzzles. Mistakes that are due come between chapters."""
        step, done = self.next_step, self.done
        is_begun = any(each.technique for each in done)
        if is_begun and step and done.isdisjoint(chapter_of(self.variant, step)):
            return None if self.due(today) else step
        return step

    # The rating

    @property
    def tries(self) -> list[Try]:
        return tries_in(self._progress, self.variant.key)

    @property
    def ratings(self) -> list[int]:
        return ratings(self.variant, self.tries)

    def try_on(self, board: str) -> Try | None:
        return next((attempt for attempt in self.tries if attempt.board == board), None)

    def note_try(self, attempt: Try) -> None:
        """Only the first result on a board counts."""
        known = self.try_on(attempt.board)
        if not known or known.is_solved is None:
            turn = max((t.turn + 1 for t in self.tries if t.is_solved is not None), default=0)
            self._keep(with_tries(self._progress, self.variant.key, [attempt._replace(turn=turn)]))

    # Their own mistakes

    @cached_property
    def mistakes(self) -> list[Mistake]:
        """One for each board, as they were when first asked for: reading them all is slow."""
        return list({mistake.board: mistake for mistake in self._shelf.mistakes()}.values())

    def due(self, today: date, lesson: str | None = None) -> list[Mistake]:
        """Those that have come round again, then the newest. Unless the player asks for one
        lesson, only what is left of today's share."""
        due = [m for m in self.mistakes if is_due(m, today) and lesson in (None, m.lesson)]
        due.sort(key=lambda mistake: (mistake.due or date.max, -mistake.made))
        tried = sum(_last_tried(mistake) == today for mistake in self.mistakes)
        return due if lesson else due[: max(MISTAKES_A_DAY - tried, 0)]

    def note_recall(self, board: str, today: date, *, is_right: bool) -> None:
        """Sets the day on which a mistake comes back. A try before it is due changes nothing."""
        mistakes = self._shelf.mistakes_on(board)
        if due := [mistake for mistake in mistakes if is_due(mistake, today)]:
            self._put_off(mistakes, today, (min(m.successes for m in due) + 1) * is_right)

    def retire(self, board: str, today: date) -> None:
        self._put_off(self._shelf.mistakes_on(board), today, len(GAPS))

    def _put_off(self, mistakes: list[Mistake], today: date, successes: int) -> None:
        day = today + _gap(successes)
        self._shelf.add_mistakes(
            m._replace(tried=max(timestamp(), m.tried + 1), due=day, successes=successes)
            for m in mistakes
        )


def is_due(mistake: Mistake, today: date) -> bool:
    if not mistake.due:
        return not mistake.is_solved
    return mistake.due <= today and mistake.successes < len(GAPS)


def _gap(successes: int) -> timedelta:
    return timedelta(GAPS[successes] if successes < len(GAPS) else 0)


def _last_tried(mistake: Mistake) -> date | None:
    gap = _gap(mistake.successes)
    return mistake.due - gap if mistake.due and mistake.due >= date.min + gap else None
