"""What a button or a key can ask for. Each loads its mode only now, so the table does not wait."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from fan.engine.cards import Card
from fan.engine.position import Position
from fan.language import _
from fan.modes.scene import BRIEFLY
from fan.tree import Node

if TYPE_CHECKING:
    from fan.modes.hints import Hints
    from fan.modes.mode import Mode
    from fan.modes.stack import ModeStack


def _board(modes: "ModeStack") -> "Mode":
    """The mode in which cards are played. Any that lies over it is closed."""
    while not modes.top.scene().can_move:
        modes.close()
    return modes.top


def _hints(modes: "ModeStack") -> "Hints":
    from fan.modes.hints import Hints

    return Hints(_board(modes))


def hint(modes: "ModeStack") -> None:
    if modes.scene().on_pile:
        modes.say(_("Enter your cards first, and then ask for a hint."), seconds=BRIEFLY)
    else:
        _hints(modes).hint()


def nudge(modes: "ModeStack") -> None:
    _hints(modes).nudge()


def can_win(modes: "ModeStack") -> None:
    _hints(modes).can_win()


def explain(modes: "ModeStack", node: Node | None = None) -> None:
    """What went wrong at or before a node, which is the one on the table unless given."""
    from fan.modes.lesson import Lesson

    board = _board(modes)
    modes.push(Lesson(board, node or board.node), over=board)


def trace(modes: "ModeStack", card: Card | None = None) -> None:
    """What a card needs or, without one, the reasons for the hint."""
    from fan.modes.tracing import Tracing

    board = next(mode for mode in reversed(modes.stack) if mode.scene().can_move)
    modes.push(Tracing(board, card), over=board)


def review(modes: "ModeStack") -> None:
    from fan.modes.review import Review

    board = _board(modes)
    if not isinstance(board, Review):
        modes.push(Review.of(board), over=board)


def try_moves(modes: "ModeStack", lost: Node) -> None:
    """Opens the review at a lost position, where each move is answered by what stops it."""
    from fan.modes.review import Review

    review(modes)
    if isinstance(modes.top, Review):
        modes.top.invite_moves(lost)


def solution(modes: "ModeStack", show: Callable[[], object]) -> None:
    """Where there is no line to show, the coach says why."""
    _hints(modes).if_there_is_a_line(show)


def puzzles(modes: "ModeStack", lesson: str = "") -> None:
    """With a lesson's name, only puzzles of that lesson."""
    from fan.modes.puzzle import PuzzleSeries

    PuzzleSeries(modes, lesson).open_next()


def learn(modes: "ModeStack", step: str = "") -> None:
    """Opens the step of the course that has that name, or else the next thing to do."""
    modes.course.open(step)


def edit(modes: "ModeStack", redealt: Position | None = None) -> None:
    """Opens the editor: for a whole board, or for the real layout of the cards just redealt."""
    from fan.modes.editor import Editor, blank_board

    blank, draft = blank_board(modes.session.variant, redealt), modes.draft
    is_begun = draft and _stage_of(draft) == _stage_of(blank)
    modes.push(Editor(modes, draft if draft and is_begun else blank))


def _stage_of(board: Position) -> object:
    return board.variant, board.foundations, board.redeals


def dismiss(modes: "ModeStack") -> None:
    """Escape: takes away the last thing said, or else the panel."""
    if modes.scene().message:
        modes.show(None)
    elif modes.scene().panel:
        modes.close()
