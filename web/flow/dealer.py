"""Putting another board on the table, without losing the game that was there."""

import asyncio
import json
import os
from datetime import date
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from js import document

from fan.engine.deals import LAST_SHORT_DEAL, deal
from fan.engine.moves import AnyMove
from fan.engine.variant import Variant
from fan.language import _
from fan.session.preferences import EASY_WINS
from fan.session.session import Change, Event, Session
from web.browser.actions import Actions
from web.browser.dom import by_id
from web.coach import Coach
from web.coach.client import SolverUnavailableError
from web.table.notes import Choices
from web.table.screen import Screen

if TYPE_CHECKING:
    from fan.dealing.shuffles import Shuffle

_SECONDS_TO_GO_BACK = 8


class _Found(NamedTuple):
    number: int
    line: tuple[AnyMove, ...]
    grade: str


def random_below(limit: int) -> int:
    return int.from_bytes(os.urandom(8)) % limit


def _any_shuffle() -> str:
    return str(1 + random_below(LAST_SHORT_DEAL))


def first_deal(variant: Variant) -> int:
    """The deal that the first paint chose, or another of the easy ones that the page carries."""
    deals = [picture["deal"] for picture in json.loads(by_id("first-deals").text)[variant.key]]
    painted = document.body.getAttribute("data-first-deal")
    document.body.removeAttribute("data-first-deal")
    return int(painted if painted in deals else deals[random_below(len(deals))])


class Dealer:
    def __init__(self, session: Session, screen: Screen, coach: Coach, actions: Actions) -> None:
        self._session, self._coach = session, coach
        self._screen, self._message = screen, screen.message
        self._ready: dict[tuple[Variant, str], _Found] = {}
        self._preparing: asyncio.Task[Any] | None = None
        self._actions = actions
        actions.add(
            {"new-deal": self.new_deal, "shuffle": self._choose_shuffle, "restart": self._restart}
        )

    def open(
        self, variant: Variant, code: str, kind: str = "chosen", day: date | None = None
    ) -> None:
        """Opens a board, and offers the way back to an unfinished game that it displaces."""
        if back := self._open(variant, code, kind, day):
            self._message.say(_("Your unfinished game is kept."), back, seconds=_SECONDS_TO_GO_BACK)

    def _open(self, variant: Variant, code: str, kind: str, day: date | None = None) -> Choices:
        left = self._session.open(variant, code, kind, day)
        return {_("Go back to it"): partial(self.open, variant, left.code)} if left else {}

    def new_deal(self) -> None:
        variant, kind = wanted = self._wanted
        if kind == "any":
            self.open(variant, _any_shuffle(), kind)
        elif wanted in self._ready:
            found = self._ready.pop(wanted)
            self._coach.searches.verdicts.add_line(deal(variant, found.number), found.line)
            self.open(variant, str(found.number), found.grade)
        else:
            self._coach.searches.wait_for(
                _("Shuffling for a winnable deal…"), self._shuffle_and_deal
            )

    def _restart(self) -> None:
        if self._session.can_restart:
            self._session.restart()
            self._message.say(_("Restarted."), {_("Undo the restart"): self._session.undo})

    def update(self, change: Change) -> None:
        if change.event is Event.OPENED:
            self.prepare_next()
            self._offer_harder_deals()

    def _offer_harder_deals(self) -> None:
        session = self._session
        if session.round.is_exercise or session.was_offered("harder") or session.wins < EASY_WINS:
            return
        session.note_offered("harder")
        choices = {_("Choose a grade"): partial(self._actions.run, "deals")}
        self._screen.offer_in_turn(_("Well played! You are ready for harder deals."), choices)

    def prepare_next(self) -> None:
        """Keeps a deal ready, so that New deal needs no wait."""
        if self._preparing:
            self._preparing.cancel()
        self._preparing = self._coach.searches.in_background(self._shuffle)

    @property
    def _wanted(self) -> tuple[Variant, str]:
        return self._session.variant, self._session.settings.shuffle

    def _choose_shuffle(self, kind: str) -> None:
        self._session.change_settings(shuffle=kind)
        self.new_deal()

    async def _shuffle(self) -> None:
        from fan.coach.protocol import FindDeal, Grade

        variant, kind = wanted = self._wanted
        if kind != "any" and wanted not in self._ready:
            ask = self._coach.searches.ask
            number, line = await ask(FindDeal(variant, cast("Shuffle", kind), random_below(2**48)))
            # A grade stays true when the game is lost, as the word "winnable" would not.
            grade = await ask(Grade(deal(variant, number))) if kind == "winnable" else kind
            self._ready[wanted] = _Found(number, line, grade)

    async def _shuffle_and_deal(self) -> None:
        try:
            await self._shuffle()
        except SolverUnavailableError:
            self._deal_unproved()
        else:
            self.new_deal()

    def _deal_unproved(self) -> None:
        """The player's choice of shuffle stands, for when the solver is back."""
        words = [_("The solver could not run, so this shuffle comes with no promise of a win.")]
        if back := self._open(self._session.variant, _any_shuffle(), "any"):
            words.append(_("Your unfinished game is kept."))
        self._message.say(" ".join(words), back)
