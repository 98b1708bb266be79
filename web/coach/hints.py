"""Hint, and "Can I still win?"."""

from collections.abc import Callable
from functools import partial

from fan.coach.blame import blame_words, find_blame
from fan.coach.hints import guess, hint_words
from fan.engine.cards import CARDS
from fan.engine.moves import Move
from fan.engine.piles import pile_of, target_pile
from fan.engine.position import Position
from fan.session.session import Session
from fan.text import words
from web.browser.actions import Actions
from web.coach.searches import USUAL_NODES, Searches, about
from web.input.hand import Hand
from web.table.notes import BRIEFLY, Choices, Note
from web.table.table import Markable, Table


def mark_move(table: Table, position: Position, move: Move) -> None:
    table.mark("hint", {move.card: "from", table.face_of(target_pile(position, move)): "to"})


class Hints:
    def __init__(
        self,
        session: Session,
        table: Table,
        hand: Hand,
        message: Note,
        searches: Searches,
        actions: Actions,
    ) -> None:
        self._session, self._table, self._message = session, table, message
        self._hand, self._searches, self._actions = hand, searches, actions
        actions.add({"hint": self.hint, "can-win": self.can_win})

    def hint(self, nodes: int = USUAL_NODES) -> None:
        if self._session.round.is_won:
            self._message.say("This game is won.", seconds=BRIEFLY)
        else:
            self._searches.wait_for("Looking for a win", partial(self._hint, nodes))

    def can_win(self, nodes: int = USUAL_NODES) -> None:
        if self._session.round.is_won:
            self.hint()
        else:
            self._searches.wait_for("Looking for a win", partial(self._can_win, nodes))

    def close(self) -> None:
        self._message.close()

    async def _hint(self, nodes: int) -> None:
        verdict = await self._searches.verdict_now(nodes)
        position = self._session.position
        if verdict.word == "lost":
            await self._explain_loss()
        elif verdict.word == "won":
            self._session.note_help()
            self._suggest(verdict.line[0], hint_words(position, verdict.line), {})
        elif move := guess(self._session.round.game):
            self._session.note_help()
            text = f"Undecided so far. An unproved suggestion: {words.move_words(move)}."
            self._suggest(move, text, self._searches.longer(self.hint, nodes))
        else:
            self.say_undecided(self.hint, nodes)

    async def _can_win(self, nodes: int) -> None:
        word = (await self._searches.verdict_now(nodes)).word
        if word == "unknown":
            self.say_undecided(self.can_win, nodes)
            return
        self._session.note_help()
        if word == "won":
            self._message.say("Yes, this game can still be won.")
        else:
            self._message.say("No, this position cannot be won.", {"Why?": self.hint})

    def say_undecided(self, again: Callable[[int], object], nodes: int) -> None:
        text = "Undecided: the search has proved neither a win nor a loss."
        self._message.say(text, self._searches.longer(again, nodes), large=True)

    def _suggest(self, move: Move, text: str, choices: Choices) -> None:
        position = self._session.position
        route = map(words.pile_name, (pile_of(position, move.card), target_pile(position, move)))
        self._message.say(
            text,
            choices,
            spoken="Hint: {} From {} to {}.".format(text, *route),
            large=bool(choices),
            on_close=self._withdraw,
        )
        self._hand.suggestion = move
        mark_move(self._table, position, move)

    def _withdraw(self) -> None:
        self._hand.suggestion = None
        self._table.mark("hint", {})

    async def _explain_loss(self) -> None:
        game = self._session.round.game
        blame = await find_blame(game.positions, self._searches.verdict)
        knot = await self._searches.ask({"ask": "knot", **about(game.position)})
        self._session.note_help()
        choices: dict[str, Callable[[], object]] = {}
        if blame.last_winnable is not None:
            choices["Go back to where I could win"] = partial(self._go_back, blame.last_winnable)
        else:
            choices["Try another deal"] = partial(self._actions.run, "new-deal")
        text = blame_words(game, blame, is_deal=self._session.round.counts)
        if knot["stuck"]:
            text += " Cards marked ✕ are stuck for good:"
        self._message.say(
            text,
            choices,
            details=knot["reasons"],
            spoken=f"{text} {knot['spoken']}",
            large=True,
            on_close=lambda: self._table.mark("knot", {}),
        )
        marks: dict[Markable, str] = {
            CARDS[card]: role for role in ("stuck", "needed") for card in knot[role]
        }
        self._table.mark("knot", marks)

    def _go_back(self, turns_played: int) -> None:
        self._session.go_to(turns_played)
        self._message.say("From here the game can be won.", seconds=BRIEFLY)
