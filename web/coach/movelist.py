"""The review's list of moves, with the decisions and the mistakes marked."""

from fan.coach.facts import Step
from fan.coach.report import Judged
from fan.engine.history import Game, Turn
from fan.engine.moves import AnyMove
from fan.engine.position import Position
from fan.language import _
from fan.text.cards import Name
from fan.text.review import move_number, step_words
from fan.text.telling import move_label
from web.browser.dom import Element, by_id, make, options, set_attributes
from web.coach.teller import PLAIN, RIGHT, WRONG


def look_of(step: Step | None) -> str:
    if step and step.is_mistake:
        return WRONG
    return RIGHT if step and step.mattered else PLAIN


class Entry:
    """A point of the game, and the move that was made there. The end has none."""

    def __init__(self, name: str, position: Position, before: list[Turn], turn: Turn) -> None:
        self.position, self.before = position, before
        self.move: AnyMove | None = turn[0] if turn else None
        self.number = move_number(before, len(before))
        self.step: Step | None = None
        self.is_undone = False
        label = move_label(self.move) if self.move else _("End")
        self._spoken = make("i", class_="unseen")
        self.button: Element = make(
            "button",
            make("b", str(self.number) if self.move else "", aria_hidden="true"),
            make("span", label, aria_hidden="true"),
            self._spoken,
            data_action="review-go",
            data_value=name,
            tabindex="-1",
        )
        self.node: Element = make("li", self.button)
        self._describe()

    def judge(self, step: Step) -> None:
        if step != self.step:
            self.step = step
            self.node.dataset.look = look_of(step)
            self._describe()

    def headline(self, *, spoken: bool = False) -> str:
        if self.move is None:
            return _("End")
        sentence = (
            _("Move {number}, taken back: {move}.")
            if self.is_undone
            else _("Move {number}: {move}.")
        )
        label = move_label(self.move, Name) if spoken else move_label(self.move)
        return sentence.format(number=self.number, move=label)

    def _describe(self) -> None:
        said = [self.headline(spoken=True)]
        if self.step and self.step.mattered:
            said.append(step_words(self.position, self.step))
        self._spoken.textContent = " ".join(said)


class MoveList:
    def __init__(self, game: Game) -> None:
        self._start, self._turns = game.start, game.turns
        turns = [*self._turns, ()]
        self._played = [
            Entry(str(index), position, self._turns[:index], turns[index])
            for index, position in enumerate(game.positions)
        ]
        self.entries = list(self._played)  # in the order shown, with the mistakes taken back
        self.named = {str(index): entry for index, entry in enumerate(self._played)}
        self._undone: set[tuple[Turn, ...]] = set()
        self.current = self.entries[0]
        by_id("review-moves").replaceChildren(*(entry.node for entry in self.entries))

    def add(self, judged: Judged) -> None:
        played = self._played[judged.at]
        if not judged.detour:
            played.judge(judged.step)
        elif (path := judged.path(self._turns)) not in self._undone:
            self._undone.add(path)
            *before, turn = path
            position = judged.position_in(self._start, self._turns)
            name = str(len(self.named))
            entry = self.named[name] = Entry(name, position, before, turn)
            entry.is_undone, entry.node.className = True, "undone"
            entry.judge(judged.step)
            self.entries.insert(self.entries.index(played), entry)
            played.node.before(entry.node)

    def select(self, entry: Entry) -> None:
        had_focus = self.current.button.matches(":focus")
        set_attributes(self.current.button, {"aria-current": None, "tabindex": "-1"})
        self.current.node.removeAttribute("data-current")
        self.current = entry
        set_attributes(entry.button, {"aria-current": "step", "tabindex": "0"})
        entry.node.setAttribute("data-current", "")
        entry.button.scrollIntoView(options(block="nearest", inline="center"))
        if had_focus:
            entry.button.focus()

    def beside(self, by: int) -> Entry | None:
        index = self.entries.index(self.current) + by
        return self.entries[index] if 0 <= index < len(self.entries) else None
