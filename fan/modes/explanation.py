"""The coach speaks beside the table, one idea at a time, and the table shows what is said."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from fan.engine.moves import Move
from fan.language import _
from fan.modes.host import SolverUnavailableError
from fan.modes.mode import Mode
from fan.modes.scene import Button, Look, Panel, Scene, marks_of
from fan.modes.searches import Priority, unavailable
from fan.text.telling import Telling, tell
from fan.tree import Node


class Story(NamedTuple):
    headline: str
    links: Sequence[Telling]
    proof: Sequence[Telling] = ()  # further links, for those who ask
    detail: str = ""  # under the headline
    culprit: Node | None = None  # the mistake
    offer: Button | None = None
    sequel: Button | None = None  # in place of Next, once all has been said


class Explanation(Mode):
    """Lies over a mode in which cards are played, and moves none itself."""

    def __init__(self, under: Mode, meanwhile: Story, at: int) -> None:
        super().__init__(under.modes, under.cursor, under.round)
        self.under, self.at, self._story = under, at, meanwhile
        self._is_told = False

    @abstractmethod
    async def find_story(self) -> Story: ...

    def enter(self) -> None:
        self.run("story", self._load, Priority.AWAITED)

    def scene(self) -> Scene:
        story, at = self._story, self.at if self._is_told else 0
        links = [*story.links, *story.proof] if at >= len(story.links) else story.links
        telling, is_last = links[at], at == len(links) - 1
        marks, culprit = marks_of(telling), story.culprit
        if (
            culprit
            and isinstance(move := culprit.move, Move)
            and telling.position != culprit.before.position
        ):
            marks = marks._replace(cards={**marks.cards, move.card: Look.WRONG})
        has_more = at < len(story.links) + len(story.proof) - 1
        onward = Button(
            _("The proof") if is_last and has_more else _("Next"),
            partial(self._turn_to, at + 1),
            "step" if is_last else "step primary",
            is_usable=has_more,
        )
        back = Button(
            _("Back"), partial(self._turn_to, at - 1), icon="chevron-left", is_usable=at > 0
        )
        offer = story.offer or Button(_("Close"), self.modes.close)
        steps = back, onward if has_more else story.sequel or onward
        is_one_page = self._is_told and not any(step.is_usable for step in steps)
        panel = Panel(
            story.headline,
            tuple(link.text for link in links),
            (Button(offer.label, offer.act, "primary" if is_last else ""),),
            said=at,
            spoken=telling.spoken,
            details=(story.detail,) if story.detail else (),
            steps=() if is_one_page else steps,
        )
        return self.under.scene()._replace(
            mode="lesson", position=telling.position, marks=marks, panel=panel, **_AS_A_PICTURE
        )

    def _turn_to(self, index: int) -> None:
        self.at = index
        self.modes.show(None)

    def undo(self) -> None:
        self.modes.close()
        self.under.undo()

    def redo(self) -> None:
        self.modes.close()
        self.under.redo()

    def restart(self) -> None:
        self.modes.close()
        self.under.restart()

    async def _load(self) -> None:
        self.note_help()
        try:
            self._story = await self.find_story()
        except SolverUnavailableError:
            position = self._story.links[0].position
            self._story = self._story._replace(links=[tell(position, unavailable())])
        self.at = min(self.at, len(self._story.links) + len(self._story.proof) - 1)
        self._is_told = True
        self.modes.redraw()


_AS_A_PICTURE: dict[str, Any] = {
    **dict.fromkeys(("can_move", "can_finish", "celebrates"), False),
    **dict.fromkeys(("prompt", "ending", "on_beat"), None),
    "pointed": "",
}
