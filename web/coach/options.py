"""Every legal move of a position in the review, and whether it keeps the win."""

from fan.coach.facts import Step
from fan.coach.protocol import JudgeOptions
from fan.engine.cards import Card
from fan.engine.moves import AnyMove, Move
from fan.engine.position import Position
from fan.text.cards import Name
from fan.text.review import step_words
from fan.text.telling import move_label
from web.browser.dom import Element, by_id, make
from web.coach.searches import Searches
from web.coach.teller import PLAIN, RIGHT, WRONG, Teller

# More would be a tangle. The cards still have their marks, and a move's button draws its arrow.
_MOST_ARROWS = 6


class Options:
    def __init__(self, position: Position, teller: Teller) -> None:
        self._position, self._teller = position, teller
        self._steps: dict[AnyMove, Step] = {}
        self._buttons: dict[AnyMove, Element] = {}
        self._chosen: AnyMove | None = None
        by_id("review-options").replaceChildren()

    async def fill(self, searches: Searches) -> None:
        steps = await searches.ask(JudgeOptions(self._position), lambda part: self._add(*part))
        for move, step in steps.items():
            self._add(move, step)

    def choose(self, written: str) -> None:
        """Shows one move alone, or all again."""
        move = next(move for move in self._steps if str(move) == written)
        self._chosen = None if move == self._chosen else move
        for each, button in self._buttons.items():
            button.setAttribute("aria-pressed", "true" if each == self._chosen else "false")
        self._draw()

    def _add(self, move: AnyMove, step: Step) -> None:
        if move in self._steps:
            return
        self._steps[move] = step
        outcome = step_words(self._position, step)
        self._buttons[move] = make(
            "button",
            make("span", move_label(move), make("small", outcome), aria_hidden="true"),
            make("i", f"{move_label(move, Name)}: {outcome}", class_="unseen"),
            aria_pressed="false",
            data_action="review-option",
            data_value=str(move),
        )
        by_id("review-options").append(make("li", self._buttons[move], data_look=self._look(move)))
        self._draw()

    def _look(self, move: AnyMove) -> str:
        step = self._steps[move]
        if step.left is None:
            return PLAIN
        keeps = step.left == step.most if self._position.redeals else step.left > 0
        return RIGHT if keeps else WRONG

    def _draw(self) -> None:
        looks = {
            move: self._look(move) for move in ([self._chosen] if self._chosen else self._steps)
        }
        cards: dict[Card, str] = {}
        for look in (WRONG, PLAIN, RIGHT):  # a card is marked by its best move
            cards |= {m.card: look for m in looks if isinstance(m, Move) and looks[m] == look}
        self._teller.point(looks if len(looks) <= _MOST_ARROWS else {}, cards)
