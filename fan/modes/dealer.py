"""Putting another board on the table, without losing the game that was there."""

import asyncio
from datetime import date
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from fan.engine.deals import deal, random_deal_number
from fan.engine.moves import Turn
from fan.engine.variant import Variant
from fan.formats.house_rules import is_house_game
from fan.language import _
from fan.modes.host import SolverUnavailableError
from fan.modes.scene import Act, Button, Message

if TYPE_CHECKING:
    from fan.dealing.shuffles import Shuffle
    from fan.modes.stack import ModeStack

_SECONDS_TO_GO_BACK = 8


class _Found(NamedTuple):
    number: int
    line: Turn
    grade: str


class Dealer:
    def __init__(self, modes: "ModeStack") -> None:
        self._modes, self._session, self._searches = modes, modes.session, modes.searches
        self._ready: dict[tuple[Variant, str], _Found] = {}
        self._preparing: asyncio.Task[Any] | None = None

    def open(
        self,
        variant: Variant,
        code: str,
        kind: str = "chosen",
        day: date | None = None,
        then: Act = lambda: None,
    ) -> None:
        """Opens a board, and calls `then`. An earlier game takes a moment to fetch."""

        def open_() -> None:
            self._open(variant, code, kind, day)
            then()

        self._session.shelf_for(variant).with_round(code, open_)

    def _open(self, variant: Variant, code: str, kind: str, day: date | None) -> None:
        """Offers the way back to an unfinished game that the board displaces."""
        self._modes.close_to_depth(0)
        left = self._session.open(variant, code, kind, day)
        if not self._session.round.is_begun:
            self._modes.game.auto_complete()
        if left and not left.is_lost:
            back = Button(_("Go back to it"), partial(self.open, variant, left.code))
            self._modes.say(_("Your unfinished game is kept."), back, seconds=_SECONDS_TO_GO_BACK)

    def switch_game(self, variant: Variant) -> None:
        self._modes.close_to_depth(0)
        is_first = self._session.on_table(variant) is None
        self._session.switch_game(variant)
        if is_house_game(variant):
            self._session.change_settings(house_rules=variant.key)
            if is_first:  # no proved deal is made ahead for it
                self.new_deal()

    # Shuffling

    @property
    def shuffle(self) -> str:
        """The kind of deal that New deal gives."""
        return self._session.settings.shuffle

    def choose_shuffle(self, kind: str) -> None:
        self._session.change_settings(shuffle=kind)
        self.new_deal()

    def new_deal(self) -> None:
        variant, kind = wanted = self._session.variant, self.shuffle
        if kind == "any":
            self.open(variant, str(random_deal_number(self._modes.host.random_below)), kind)
        elif found := self._ready.pop(wanted, None):
            from fan.coach.facts import WON, Outlook
            from fan.modes.analysis import keep_outlook

            def keep_line(line: Turn = found.line) -> None:
                keep_outlook(self._session.round.root, Outlook(WON, line))

            self.open(variant, str(found.number), found.grade, then=keep_line)
        else:
            self._modes.close_to_depth(0)
            self._searches.wait_for(_("Shuffling for a winnable deal…"), self._shuffle_and_deal)

    def prepare_next(self) -> None:
        """Keeps a deal ready, so that New deal needs no wait."""
        if self._preparing:
            self._preparing.cancel()
        self._preparing = self._searches.in_background(self._shuffle)

    async def _shuffle(self) -> None:
        from fan.coach.protocol import FindDeal, Grade

        variant, kind = wanted = self._session.variant, self.shuffle
        if kind != "any" and wanted not in self._ready:
            ask, seed = self._searches.ask, self._modes.host.random_below(2**48)
            number, line = await ask(FindDeal(variant, cast("Shuffle", kind), seed))
            # A grade stays true when the game is lost, as the word "winnable" would not.
            if kind == "winnable":
                kind = await ask(Grade(deal(variant, number)))
            self._ready[wanted] = _Found(number, line, kind)

    async def _shuffle_and_deal(self) -> None:
        try:
            await self._shuffle()
        except SolverUnavailableError:
            self._deal_unproved()
        else:
            self.new_deal()

    def _deal_unproved(self) -> None:
        """The player's choice of shuffle stands, for when the solver is back."""
        number = random_deal_number(self._modes.host.random_below)
        self.open(self._session.variant, str(number), "any")
        text = _("The solver could not run, so this shuffle comes with no promise of a win.")
        self.introduce(text)

    def introduce(self, text: str, *buttons: Button, seconds: float | None = None) -> None:
        """Says something of the board just opened, and keeps the way back to the one before."""
        kept = self._modes.message or Message("")
        self._modes.say(f"{text} {kept.text}".strip(), *(kept.buttons or buttons), seconds=seconds)
