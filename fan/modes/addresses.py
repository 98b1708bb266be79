"""From a link to the modes that it names. `Mode.link` is the way back."""

from datetime import date
from typing import TYPE_CHECKING

from fan.dealing.daily import FIRST_DAY
from fan.engine.cards import CARDS
from fan.formats.codec import draft_of, start_of
from fan.formats.house_rules import is_house_game
from fan.formats.links import Link
from fan.modes.daily import daily_code
from fan.modes.mode import Mode

if TYPE_CHECKING:
    from fan.modes.stack import ModeStack


async def fetch_linked_game(modes: "ModeStack", link: Link) -> None:
    """So that `open_link` finds the moves of an earlier game at hand."""
    if code := linked_code(link, modes.session.clocks.today()):
        shelf = modes.session.shelf_for(link.variant)
        await shelf.fetch(filter(shelf.record, [code]))


def open_link(modes: "ModeStack", link: Link) -> None:
    """A board that is on the table stays as it is, even won. Raises NotationError."""
    modes.close_to_depth(0)
    if link.day and not modes.daily.is_open(link.variant, link.day):
        return
    if link.names_a_mode:
        _open_modes(modes, link)
    elif not is_on_table(modes, link):
        _open_board(modes, link)


def is_on_table(modes: "ModeStack", link: Link) -> bool:
    round_ = modes.game.round
    is_that_day = link.day in (None, round_.day)
    is_that_game = link.variant == round_.variant
    return is_that_game and is_that_day and linked_code(link) in ("", round_.code)


def _open_board(modes: "ModeStack", link: Link) -> None:
    if link.day:
        modes.daily.open(link.variant, link.day, link.grade)
    elif link.code:
        modes.dealer.open(link.variant, link.code)
    else:
        modes.dealer.switch_game(link.variant)


def linked_code(link: Link, today: date = date.max) -> str:
    """Of the board that a link names, if there is one."""
    if not link.day:
        return link.code or ""
    is_open = FIRST_DAY <= link.day <= today and not is_house_game(link.variant)
    return daily_code(link.variant, link.day, link.grade) if is_open else ""


def _open_modes(modes: "ModeStack", link: Link) -> None:
    """Each lies over the one before: a puzzle or a drill, then a review, then a lesson."""
    from fan.modes.editor import Editor
    from fan.modes.lesson import Lesson
    from fan.modes.sharing import follow_moves
    from fan.modes.tracing import Tracing

    # Only the review of a game leaves the table alone. An exercise counts for the game on it.
    if (link.moves is None or link.puzzle or link.learn) and not is_on_table(modes, link):
        _open_board(modes, link)
    if link.edit:
        modes.push(Editor(modes, draft_of(link.variant, link.edit)))
        return
    if exercise := _exercise(modes, link):
        played = follow_moves(exercise.node, link.played or ())
        modes.push(exercise)
        exercise.take_up(played)
    elif link.learn:
        modes.course.open(link.learn)
        return
    if link.moves is not None:
        _open_review(modes, link, exercise)
    if link.why is not None and not modes.dialog:
        under = modes.top
        modes.push(Lesson(under, follow_moves(under.node.root, link.why), link.step or 0), under)
    elif link.trace and not modes.dialog:
        modes.push(Tracing(modes.top, CARDS.get(link.trace), link.step or 0), modes.top)
    elif exercise and link.step is not None and link.moves is None:
        exercise.introduce(link.step)


def _exercise(modes: "ModeStack", link: Link) -> Mode | None:
    """None for a step of the course that does not name its board."""
    if not link.puzzle and not link.learn:
        return None
    from fan.course.chapters import Task, step_named
    from fan.modes.drill import Drill
    from fan.modes.puzzle import Puzzle
    from fan.modes.tutorial import Tutorial

    step = step_named(link.variant, link.learn or "")
    if step and not step.technique:
        return Tutorial(modes, link.variant, step.stage)
    if link.puzzle and (step or link.aim):
        return Drill(modes, link.variant, Task(link.puzzle, link.aim), step)
    return Puzzle(modes, start_of(link.variant, link.puzzle), link.trap) if link.puzzle else None


def _open_review(modes: "ModeStack", link: Link, exercise: Mode | None) -> None:
    """A link to somebody's own review is, anywhere else, a game that they have shared."""
    from fan.modes.review import Review
    from fan.modes.sharing import follow_moves, shared_game

    moves, saved = link.moves or (), None
    if link.own and not exercise:
        saved = modes.session.saved_round(link.variant, linked_code(link))
    if exercise:
        review = Review.of(exercise)
    elif saved and is_on_table(modes, link) and modes.game.node.moves == moves:
        review = Review.of(modes.game)
    elif saved and any(n.move_count == len(moves) and n.moves == moves for n in saved.root.walk()):
        review = Review.of_past(modes, saved, moves)
    else:
        end = shared_game(start_of(link.variant, linked_code(link)), moves)
        board = Link(link.variant, link.code, link.day, link.grade, cards=link.cards)
        game = board._replace(seconds=link.seconds, helped=link.helped, mistakes=link.mistakes)
        review = Review(modes, end, game)
    end = follow_moves(review.node.root, link.line or moves)
    reached = [node for node in end.path if link.at is None or node.move_count <= link.at]
    modes.push(review, exercise)
    review.show(reached[-1], end)
