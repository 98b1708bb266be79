"""Practice mode: the verdict stays on screen, and a mistake is flagged as soon as it is made."""

import asyncio
from typing import Any

from fan.coach.facts import WON, Blame, Outlook, Step, is_lost
from fan.coach.free import why_free
from fan.coach.protocol import JudgeMove, Priority
from fan.engine.moves import REDEAL
from fan.language import _, ngettext
from fan.session.session import Change, Event, Session
from fan.text.review import step_words
from web.browser.dom import by_id, make
from web.coach.client import SolverUnavailableError
from web.coach.lessons import Lessons, story_of
from web.coach.outlooks import Outlooks
from web.coach.searches import Searches
from web.table.notes import BRIEFLY, Note


class Practice:
    def __init__(
        self,
        session: Session,
        message: Note,
        searches: Searches,
        outlooks: Outlooks,
        lessons: Lessons,
    ) -> None:
        self._session, self._message, self._searches = session, message, searches
        self._outlooks, self._lessons = outlooks, lessons
        self._badge, self._shown = by_id("verdict"), ""
        self._task: asyncio.Task[Any] | None = None
        self._judged = len(session.round.game.turns)  # a quick player's moves wait their turn
        self._retried: int | None = None  # the turn at which a mistake is being tried again

    def retry(self) -> None:
        """Watches the next choice, with practice mode or without."""
        self._retried = self._judged = len(self._session.round.game.turns)
        if self._session.position.redeals:
            self._message.say(_("Find the move that lets the most cards go home."))
        else:
            self._message.say(_("Find the move that keeps the win."))

    def update(self, change: Change) -> None:
        round_ = self._session.round
        played = len(round_.game.turns)
        is_on = self._session.settings.practice and not round_.is_exercise
        if change.event is Event.OPENED or played < (self._retried or 0):
            self._retried = None
        is_watching = (is_on or self._retried is not None) and not round_.is_won
        if not is_watching or change.event not in (Event.PLAYED, Event.SETTINGS):
            self._judged = played
        if self._task:
            self._task.cancel()
        self._badge.hidden = not is_on or round_.is_won
        if is_watching:
            self._task = self._searches.in_background(self._watch, Priority.SHOWN)

    async def _watch(self) -> None:
        played = len(self._session.round.game.turns)
        self._show(self._outlooks.known_at(played))
        try:
            while self._judged < played and await self._is_sound(self._judged):
                self._judged += 1
            self._judged = played
            self._show(await self._outlooks.now())
        except SolverUnavailableError:
            self._show(Outlook(None))
        else:
            if self._session.round.is_begun:
                self._session.note_help()

    async def _is_sound(self, turn: int) -> bool:
        """Flags the move if it is proved a mistake."""
        game = self._session.round.game
        position, move = game.positions[turn], game.turns[turn][0]
        before = await self._outlooks.at(turn)
        left = position.cards_home if move == REDEAL else (await self._outlooks.at(turn + 1)).reach
        step = Step(before.reach, left)
        if not step.is_mistake:
            if self._retried is not None and not why_free(position, move):
                self._retried = None
                self._message.say(step_words(position, step), seconds=BRIEFLY)
            return True
        lesson = (await self._searches.ask(JudgeMove(position, move, before.line))).lesson
        if lesson:
            story = story_of(position, game.turns, Blame(turn, lesson))
            self._lessons.show(story, self._lessons.take_back(turn))
        return False

    def _show(self, outlook: Outlook | None) -> None:
        """A narrow header has room only for the sign."""
        if outlook is None:
            word, sign, text = "checking", "…", _("Checking…")
        elif (reach := outlook.reach) is None:
            word, sign, text = "unknown", "?", _("Undecided")
        elif reach == WON:
            word, sign, text = "won", "✓", _("Can be won")
        elif is_lost(self._session.position, reach):
            word, sign, text = "lost", "✕", _("Cannot be won")
        else:
            text = ngettext("{count} card can get home", "{count} cards can get home", reach)
            word, sign, text = "reach", str(reach), text.format(count=reach)
        if text != self._shown:
            self._shown = self._badge.title = text
            self._badge.dataset.word = word
            self._badge.replaceChildren(
                make("b", data_sign=sign, aria_hidden="true"), make("span", text)
            )
