"""The Learn dialog: the one next thing, the chapters, and the earlier puzzles."""

from collections.abc import Container
from datetime import date

from fan.course.chapters import Chapter, Step, chapter_of, chapters, taught_in
from fan.course.learner import Learner
from fan.language import _
from fan.modes.stack import ModeStack
from fan.text import course as words
from fan.text import method
from web.browser.dom import Element, by_id, make

_MOST_MISTAKES_LISTED = 20


def fill_learn(modes: ModeStack) -> None:
    learner, today = modes.course.learner, modes.session.clocks.today()
    variant, done, step = learner.variant, learner.done, learner.next_thing(today)
    ratings, course = learner.ratings, chapters(variant)
    place, name, about = words.next_words(variant, step, done, len(learner.due(today)))
    texts = {
        "learn-game": f"{_(variant.title)} · {words.chapters_done(variant, done)}",
        "learn-rating": words.rating_words(ratings[-1]) if ratings else _("Find your level"),
        "next-place": place,
        "next-name": name,
        "next-about": about,
    }
    for element, text in texts.items():
        by_id(element).textContent = text
    current = step and chapter_of(variant, step)
    rows = (_chapter(n, steps, done, is_next=steps == current) for n, steps in enumerate(course, 1))
    by_id("chapters").replaceChildren(*rows)
    by_id("earlier").replaceChildren(*(earlier := _earlier(learner, today)))
    by_id("earlier-puzzles").hidden = not earlier
    if ratings:  # a hard one can take seconds to make
        modes.course.prepare_puzzle()


def _flag(is_set: bool) -> str | None:
    return "" if is_set else None


def _chapter(number: int, steps: Chapter, done: Container[Step], *, is_next: bool) -> Element:
    key, count = steps[0].technique, sum(step in done for step in steps)
    is_done = count == len(steps)
    dots = (make("i", data_done=_flag(step in done)) for step in steps)
    progress = _("Steps done: {done} of {total}").format(done=count, total=len(steps))
    summary = make(
        "summary",
        make("b", "✓" if is_done else str(number), aria_hidden="true"),
        make("span", words.chapter_name(key)),
        make("span", *dots, class_="dots", role="img", aria_label=progress),
    )
    buttons = (
        make(
            "button",
            "✓ " * (s in done) + words.step_name(s),
            data_action="course",
            data_value=s.name,
        )
        for s in steps
    )
    about = make(
        "p", words.chapter_sentence(key), make("small", method.certainty(key) if key else "")
    )
    body = make("div", about, make("div", *buttons, class_="buttons"))
    details = make("details", summary, body, name="chapter")
    return make("li", details, data_done=_flag(is_done), data_next=_flag(is_next))


def _earlier(learner: Learner, today: date) -> list[Element]:
    """The rated puzzles and then the player's own mistakes, each with the latest first."""
    names = {str(key): method.name(key) for key in taught_in(learner.variant)}
    rows = [
        _row(
            t.board,
            names.get(t.technique, _("Puzzle")),
            _("Solved") if t.is_solved else _("Missed"),
        )
        for t in reversed(learner.tries)
        if t.aim and t.is_solved is not None
    ]
    tried = (mistake for mistake in learner.mistakes if mistake.tried or mistake.is_solved)
    for mistake in sorted(tried, key=lambda m: -m.tried)[:_MOST_MISTAKES_LISTED]:
        rows.append(_row(mistake.board, _("From your games"), words.comeback(mistake, today)))
    return rows


def _row(board: str, name: str, about: str) -> Element:
    button = make("button", _("Replay"), data_action="earlier-puzzle", data_value=board)
    return make("li", make("span", name, make("small", about)), button)
