"""What best play can reach in the game on the table: remembered if possible, else searched for."""

from collections.abc import Callable

from fan.coach.facts import UNDECIDED, WON, Outlook, is_lost
from fan.coach.lines import after_all
from fan.coach.protocol import BestPlay
from fan.engine.history import Game
from fan.engine.moves import REDEAL, unnumbered
from fan.engine.position import Position
from fan.language import _
from fan.session.round import Round
from fan.session.session import Session
from web.coach.searches import USUAL_NODES, Searches
from web.table.notes import Choices

# What "Search longer" steps through. The last is more than the solver's memory bound allows.
_BUDGETS = (USUAL_NODES, 160_000, 10**9)


def dealt_at(game: Game) -> int:
    """The turns that had been played when the cards were last dealt."""
    return max((n for n, turn in enumerate(game.turns, 1) if REDEAL in turn), default=0)


class Outlooks:
    def __init__(self, session: Session, searches: Searches) -> None:
        self._session, self._searches = session, searches
        self._verdicts = searches.verdicts
        self._undecided: dict[Position, int] = {}  # the largest search that was not enough
        self._round: Round | None = None

    async def now(self, nodes: int = USUAL_NODES) -> Outlook:
        """A win is saved with the game, so that a reload does not set off on another line."""
        found = await self.at(len(self._session.round.game.turns), nodes)
        if found.reach == WON:
            self._session.keep_line(found.line)
        elif is_lost(self._session.position, found.reach):
            self._session.note_lost()
        return found

    async def at(self, turns_played: int, nodes: int = USUAL_NODES) -> Outlook:
        if known := self.known_at(turns_played):
            return known
        position = self._session.round.game.positions[turns_played]
        if self._undecided.get(position, 0) < nodes:
            found = await self._searches.ask(BestPlay(position, nodes))
            if found.reach is None:
                self._undecided[position] = nodes
            elif is_lost(position, found.reach):
                self._verdicts.add_loss(position)
            else:
                self._verdicts.add_line(position, found.line)
        return self._verdicts.known(position) or UNDECIDED

    def known_at(self, turns_played: int) -> Outlook | None:
        round_ = self._session.round
        if round_ is not self._round:
            self._round, self._undecided = round_, {}
            self._recall(round_)
        return self._verdicts.known_in(round_.game, turns_played)

    def longer(self, again: Callable[[int], object]) -> Choices:
        """The offer to search the position on the table for longer, if that can help."""
        searched = self._undecided.get(self._session.position, 0)
        nodes = next((budget for budget in _BUDGETS if budget > searched), None)
        return {_("Search longer"): lambda: again(nodes)} if nodes else {}

    def _recall(self, round_: Round) -> None:
        """The saved line runs from the start of the game, and proves its last deal winnable."""
        line = tuple(round_.line)
        # A verdict's line takes the first free place, so it starts after the player took another.
        breaks = (n for n, move in enumerate(line, 1) if move == REDEAL or move != unnumbered(move))
        since = max(breaks, default=0)
        if line and after_all(round_.game.start, line).cards_home == WON:
            self._verdicts.add_line(after_all(round_.game.start, line[:since]), line[since:])
