"""A game looked back on."""

from collections.abc import Sequence

from fan.coach.facts import Blame, DealResult, Step
from fan.engine.history import Turn
from fan.engine.position import Position
from fan.language import _, ngettext
from fan.text.lessons import cost_words, title
from fan.text.telling import move_label


def move_number(turns: Sequence[Turn], index: int) -> int:
    """The number, as the move counter shows it, of the move that began a turn."""
    return sum(map(len, turns[:index])) + 1


def blame_words(turns: Sequence[Turn], blame: Blame) -> str:
    """The headline over a lesson or a reason."""
    number = move_number(turns, blame.at)
    if lesson := blame.lesson:
        if lesson.reason:
            sentence = _("Move {number} lost the game: {move}.")
        else:
            sentence = _("Move {number} cost you cards: {move}.")
        return sentence.format(number=number, move=move_label(lesson.move))
    if blame.reason:
        if blame.at:
            return _("The last redeal left no way to win.")
        return _("This deal was never winnable.")
    last = move_number(turns, blame.lost_by - 1)
    if blame.was_winnable:
        sentence = _("One of moves {number} to {last} lost the game. Which one is undecided.")
    else:
        sentence = _("The game was lost by move {last}. Whether it was ever winnable is undecided.")
    return sentence.format(number=number, last=last)


def summary_words(steps: Sequence[Step], shown: int = 0) -> str:
    """`shown` counts the right decisions that were the coach's, and no find of the player's."""
    mattered = sum(step.mattered for step in steps)
    if not mattered:
        return _("No move was a real decision.")
    found = mattered - shown - sum(step.is_mistake for step in steps)
    return ngettext(
        "{count} move mattered; you found {found}.",
        "{count} moves mattered; you found {found}.",
        mattered,
    ).format(count=mattered, found=found)


def step_words(position: Position, step: Step) -> str:
    """A short label for a move from `position`, played or not."""
    if step.left is None:
        return _("Undecided")
    if position.redeals:
        return ngettext("Reaches {count} card", "Reaches {count} cards", step.left).format(
            count=step.left
        )
    if step.left:
        return _("Keeps the win")
    return _("Loses") if step.most != step.left else _("Already lost")


def remark_words(position: Position, step: Step, *, was_shown: bool = False) -> str:
    """On a move that was played. It gives no mistake's answer away."""
    if lesson := step.lesson:
        cost = cost_words(lesson) if position.redeals else _("It lost the game.")
        named = _("The lesson: {title}.").format(title=title(lesson.kind))
        return f"{cost.format(most=lesson.most, left=lesson.left)} {named}"
    if step.mattered and was_shown:
        return _("A real decision, and the coach showed you the move.")
    if step.mattered:
        return _("A real decision, and you got it right.")
    if step.left is None:
        return _("That move is undecided.")
    if position.redeals:
        return _("It cost you no card.")
    return _("It kept the win.") if step.left else _("The game was already lost.")


def deal_words(number: int, result: DealResult) -> str:
    sentence = _("Deal {number}: {reached} home, of {most} possible.")
    return sentence.format(number=number, **result._asdict())
