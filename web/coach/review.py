"""Stepping through a game, with the move that lost it marked."""

from fan.coach.blame import Blame, blame_words, find_blame, move_number, winning_moves
from fan.engine.moves import Move
from fan.engine.piles import target_pile
from fan.session.session import Session
from fan.text.words import brief_move_words, counted, move_words
from web.browser.actions import Actions
from web.browser.dom import by_id, is_dialog_open, listen
from web.coach.hints import mark_move
from web.coach.searches import Searches
from web.table.notes import BRIEFLY, dock
from web.table.screen import Screen
from web.table.table import Markable


class Review:
    def __init__(
        self, session: Session, screen: Screen, searches: Searches, actions: Actions
    ) -> None:
        self._session, self._searches, self._view = session, searches, screen.view
        self._table, self._message = screen.table, screen.message
        self._dialog, self._slider = by_id("review"), by_id("review-slider")
        self._showing = False
        self._summary = ""
        self._losing_turn: int | None = None
        self._keepers: list[Move] = []
        self._undecided = 0
        listen(self._slider, "input", lambda _: self._show(int(self._slider.value)))
        listen(self._dialog, "close", lambda _: self._leave())
        actions.add(
            {
                "review": self._start,
                "review-step": lambda step: self._show(int(self._slider.value) + int(step)),
                "review-resume": lambda: session.go_to(int(self._slider.value)),
            }
        )

    def _start(self) -> None:
        if self._session.round.game.turns:
            self._searches.wait_for("Going over the game", self._prepare)
        else:
            self._message.say("There are no moves to review yet.", seconds=BRIEFLY)

    async def _prepare(self) -> None:
        game, judge = self._session.round.game, self._searches.verdict
        word = (await self._searches.verdict_now()).word
        blame: Blame | None = await find_blame(game.positions, judge) if word == "lost" else None
        self._losing_turn = blame.losing_turn if blame else None
        if self._losing_turn is not None:
            self._keepers, self._undecided = await winning_moves(
                game.positions[self._losing_turn], judge
            )
        if blame:
            self._summary = blame_words(game, blame, is_deal=self._session.round.counts)
        else:
            kept = word == "won"
            self._summary = "Every move kept the win." if kept else "The outcome is undecided."
        if not is_dialog_open():  # else the player has moved on while this was searched
            self._session.note_help()
            self._open(len(game.turns))

    def _open(self, turns: int) -> None:
        mark = by_id("review-mark")
        mark.hidden = self._losing_turn is None
        mark.style.setProperty("--at", (self._losing_turn or 0) / turns)
        self._slider.max = turns
        self._showing = True
        self._message.close()
        self._table.celebrate(False)
        dock(self._dialog, True)
        self._show(self._losing_turn or 0)

    def _show(self, turn: int) -> None:
        """Shows the position before a turn, with that turn's move pointed out."""
        game = self._session.round.game
        turn = max(0, min(turn, len(game.turns)))
        position, text = game.positions[turn], self._summary
        self._slider.value = turn
        self._view.show_instead(position)
        self._clear_marks()
        if turn == len(game.turns):
            title = f"After {counted(len(game.moves), 'move')}."
        elif turn == self._losing_turn:
            move = game.turns[turn][0]
            title, target = self._summary, self._table.face_of(target_pile(position, move))
            more = f" ({self._undecided} more undecided)" if self._undecided else ""
            listed = ", ".join(map(brief_move_words, self._keepers))
            text = f"{counted(len(self._keepers), 'move')} (✓) would have won: {listed}{more}."
            keepers: dict[Markable, str] = {keeper.card: "" for keeper in self._keepers}
            self._table.mark("keeper", keepers)
            landing = {} if target in keepers else {target: "needed"}
            self._table.mark("knot", {move.card: "stuck", **landing})
        else:
            move = game.turns[turn][0]
            title = f"Move {move_number(game, turn)}: {move_words(move)}."
            mark_move(self._table, position, move)
        by_id("review-move").textContent, by_id("review-text").textContent = title, text
        self._slider.setAttribute("aria-valuetext", title)

    def _clear_marks(self) -> None:
        for name in ("hint", "knot", "keeper"):
            self._table.mark(name, {})

    def close(self) -> None:
        if self._showing:
            self._showing = False
            self._view.show_instead(None)
            self._clear_marks()
            dock(self._dialog, False)

    def _leave(self) -> None:
        if self._showing and not self._dialog.open:
            self._session.go_to(len(self._session.round.game.turns))
