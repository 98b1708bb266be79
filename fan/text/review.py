"""A game looked back on."""

from collections.abc import Sequence

from fan.coach.facts import Blame, DealResult, Step
from fan.engine.history import Turn
from fan.engine.position import Position
from fan.language import _, ngettext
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
            return _("The last deal could not be won.")
        return _("This deal was never winnable.")
    last = move_number(turns, blame.lost_by - 1)
    if blame.was_winnable:
        sentence = _("One of moves {number} to {last} lost the game. Which one is undecided.")
    else:
        sentence = _("The game was lost by move {last}. Whether it was ever winnable is undecided.")
    return sentence.format(number=number, last=last)


def summary_words(steps: Sequence[Step]) -> str:
    mattered = sum(step.mattered for step in steps)
    if not mattered:
        return _("No move was a real decision.")
    found = mattered - sum(step.is_mistake for step in steps)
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


def deal_words(number: int, result: DealResult) -> str:
    sentence = _("Deal {number}: {reached} home, of {most} possible.")
    return sentence.format(number=number, **result._asdict())
