"""An exercise on the table, and the note in the dock that stays with it."""

from collections.abc import Callable

from js import document

from fan.engine.position import Position
from fan.session.session import Session
from fan.text.telling import Telling
from web.browser.actions import Actions
from web.browser.dom import by_id, set_attributes
from web.coach.teller import Teller
from web.table.notes import announce, focus_table, hide, show_buttons


class Prompter:
    def __init__(self, session: Session, teller: Teller, actions: Actions) -> None:
        self._session, self._teller = session, teller
        self._follow: Callable[[], object] | None = None
        self._said = "", ""
        self._note = by_id("exercise")
        by_id("message").after(self._note)
        actions.add({"leave-exercise": session.leave_exercise})

    def open(self, position: Position, follow: Callable[[], object]) -> None:
        """`follow` is called now, and after each change until the exercise leaves the table."""
        self._follow, self._said = follow, ("", "")
        self._session.open_exercise(position)

    def update(self) -> None:
        if not self._follow:
            return
        self._teller.clear()
        self._point_at(None)
        if self._session.round.is_exercise:
            self._follow()
        else:
            self._follow = None
            hide(self._note)

    def say(
        self, stage: str, telling: Telling, *, count: str = "", button: str | None = None
    ) -> None:
        """The stage chooses the note's own buttons; `button` is another, to be pointed out."""
        self._teller.draw(telling)
        self._point_at(button)
        if (stage, telling.text) == self._said:
            return  # a player who plays on keeps the focus, and is not told again
        self._said = stage, telling.text
        had_focus = self._note.contains(document.activeElement)
        by_id("exercise-count").textContent = count
        by_id("exercise-text").textContent = telling.text
        show_buttons(self._note, stage)
        self._note.dataset.stage, self._note.hidden = stage, False
        self._note.classList.toggle("large", stage.endswith("done"))
        if onward := self._note.querySelector(".primary:not([hidden])"):
            onward.focus()
        elif had_focus:
            focus_table()
        announce(telling.spoken)

    def _point_at(self, button: str | None) -> None:
        for node in document.querySelectorAll("button[data-pointed]"):
            set_attributes(node, {"data-pointed": None})
        if button:
            set_attributes(by_id(button), {"data-pointed": ""})
