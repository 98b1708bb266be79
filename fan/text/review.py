"""A game looked back on."""

from collections.abc import Sequence

from fan.coach.facts import Blame, DealResult, Step
from fan.engine.moves import AnyMove, Turn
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


def supposed_words(position: Position, move: AnyMove) -> str:
    """The headline over the lesson of a move that was not played."""
    if position.redeals:
        return _("This would cost cards: {move}.").format(move=move_label(move))
    return _("This would lose: {move}.").format(move=move_label(move))


def summary_words(steps: Sequence[Step], shown: int = 0) -> str:
    """`shown` counts the right decisions that were the coach's, and no find of the player's."""
    mattered = sum(step.mattered for step in steps)
    if not mattered:
        return _("No move was a real decision.")
    found = mattered - shown - sum(step.is_mistake for step in steps)
    words = ngettext(
        "{count} move mattered; you found {found}.",
        "{count} moves mattered; you found {found}.",
        mattered,
    ).format(count=mattered, found=found)
    if shown:
        credit = ngettext("The coach showed {count}.", "The coach showed {count}.", shown)
        return f"{words} {credit.format(count=shown)}"
    return words


def mistake_count(count: int) -> str:
    return ngettext("{count} mistake", "{count} mistakes", count).format(count=count)


def step_words(position: Position, step: Step) -> str:
    """A short label for a move from `position`, played or not."""
    if step.left is None:
        return _("Undecided")
    if position.redeals:
        words = ngettext("{count} card home in all", "{count} cards home in all", step.left)
        return words.format(count=step.left)
    if step.left:
        return _("Keeps the win")
    return _("Loses") if step.most != step.left else _("Already lost")


def remark_words(position: Position, step: Step) -> str:
    """On a move from `position`, whoever made it. It gives no mistake's answer away."""
    if step.is_mistake:
        cost = cost_words(step.most or 0) if position.redeals else _("It loses the game.")
        named = (
            [_("The lesson: {title}.").format(title=title(step.lesson.kind))] if step.lesson else []
        )
        return " ".join([cost.format(most=step.most, left=step.left), *named])
    if step.left is None:
        return _("That move is undecided.")
    if position.redeals:
        return _("It costs no card.")
    if step.left:
        return _("It keeps the win.")
    return _("The game was already lost.") if step.is_decided else _("The game is now lost.")


def deal_words(number: int, result: DealResult) -> str:
    sentence = _("Round {number}: {reached} home, of {most} possible.")
    return sentence.format(number=number, **result._asdict())
