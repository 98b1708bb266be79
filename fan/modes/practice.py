"""Practice mode: the verdict stays on screen, and a mistake is flagged as soon as it is made."""

from functools import partial
from typing import TYPE_CHECKING

from fan.coach.facts import WON, is_lost
from fan.coach.free import is_free
from fan.language import _, ngettext
from fan.modes import commands
from fan.modes.analysis import known_outlook
from fan.modes.host import SolverUnavailableError
from fan.modes.scene import BRIEFLY, Button, Change, Event, Message, Verdict
from fan.text.hints import task_words
from fan.text.review import step_words
from fan.tree import Node

if TYPE_CHECKING:
    from fan.modes.play import Play
    from fan.modes.stack import ModeStack


def offer_practice(modes: "ModeStack") -> None:
    if not modes.session.settings.practice and modes.session.claim_offer("practice"):
        accept = Button(_("Practice mode"), partial(modes.session.change_settings, practice=True))
        question = _("Shall I tell you at once when a move is a mistake?")
        modes.offers.make(Message(question, (accept,)), "practice")


class Practice:
    def __init__(self, game: "Play") -> None:
        self._game, self._modes = game, game.modes
        self._judged = game.node  # a quick player's moves wait their turn
        self._retried: Node | None = None  # from where a mistake is being tried again
        self._is_checking = False

    def retry(self) -> None:
        """Watches the next choice, with practice mode or without."""
        self._retried = self._judged = self._game.node
        self._modes.say(task_words(self._game.node.position))

    def watch(self, change: Change | None = None) -> None:
        game, node = self._game, self._game.node
        if self._retried and not self._retried.leads_to(node):
            self._retried = None
        is_on = self._modes.session.settings.practice or self._retried is not None
        self._is_checking = is_on and not game.round.is_won
        if not (self._is_checking and change and change.event is Event.PLAYED):
            self._judged = node
        game.stop("practice")
        if self._is_checking:
            game.run("practice", partial(self._check, node))

    async def _check(self, node: Node) -> None:
        try:
            for played in node.path[self._judged.depth + 1 :]:
                if not await self._is_sound(played):
                    return
                self._judged = played
            await self._modes.analyst.outlook(node)
        except SolverUnavailableError:
            pass
        else:
            if self._game.round.is_begun:
                self._game.note_help()
        self._is_checking = False
        self._modes.redraw()

    async def _is_sound(self, node: Node) -> bool:
        """Flags the move if it is proved a mistake."""
        step, position = await self._modes.analyst.step(node), node.before.position
        if self._modes.top is not self._game:
            return True  # the player has turned to something else
        if step.is_mistake:
            commands.explain(self._modes, node)
        elif self._retried and step.is_decided and is_free(position, node.move):
            self._modes.say(_("Safe. The real choice is still to come."), seconds=BRIEFLY)
        elif self._retried:
            self._retried = None
            self._modes.say(step_words(position, step), seconds=BRIEFLY)
        return not step.is_mistake

    @property
    def verdict(self) -> Verdict | None:
        node = self._game.node
        if self._game.round.is_won:
            return None
        if not (outlook := known_outlook(node)) or outlook.reach is None:
            if self._is_checking:
                return Verdict("checking", "…", _("Checking…"))
            return Verdict("unknown", "?", _("Undecided"))
        if outlook.reach == WON:
            return Verdict("won", "✓", _("Can be won"))
        if is_lost(node.position, outlook.reach):
            return Verdict("lost", "✕", _("Cannot be won"))
        more = outlook.reach - node.position.cards_home
        text = ngettext("{count} more card can go home", "{count} more cards can go home", more)
        return Verdict("reach", f"+{more}", text.format(count=more))
