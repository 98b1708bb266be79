"""Shows what the coach says on the table itself: marks on the cards, and arrows between them."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from fan.engine import rules
from fan.engine.cards import Card
from fan.engine.moves import AnyMove, Move
from fan.engine.piles import target_pile
from fan.language import _
from fan.text.telling import Telling
from web.coach.arrows import Arrow, Arrows
from web.table.notes import Choices
from web.table.screen import Screen
from web.table.table import Markable

# How a card or an arrow looks. The styles give each its own line as well as its own colour.
PLAIN, RIGHT, WRONG = "plain", "right", "wrong"


class Teller:
    def __init__(self, screen: Screen) -> None:
        self._table, self._view, self._message = screen.table, screen.view, screen.message
        self._arrows = Arrows(screen.table)
        self._drawn: Telling | None = None

    def say(
        self,
        tellings: Sequence[Telling],
        choices: Choices | None = None,
        on_close: Callable[[], object] | None = None,
    ) -> None:
        """Tells of the position on the table in a note, one telling at a time. Play can go on."""
        first, *rest = tellings
        more: Choices = {_("More"): partial(self.say, rest, choices, on_close)} if rest else {}
        self._message.close()
        interrupted = self._drawn  # such as the first lesson's arrow

        def closed() -> None:
            self.clear()
            if interrupted and interrupted.position == self._view.position:
                self.draw(interrupted)
            if on_close:
                on_close()

        offered = {**more, **(choices or {})}
        self._message.say(
            first.text, offered, spoken=first.spoken, large=len(offered) > 1, on_close=closed
        )
        self.draw(first)

    def draw(self, telling: Telling, culprit: Card | None = None) -> None:
        cards = dict.fromkeys(telling.marks, PLAIN) | ({culprit: WRONG} if culprit else {})
        self.point(dict.fromkeys(telling.arrows, PLAIN), cards)
        self._drawn = telling

    def point(self, moves: Mapping[AnyMove, str], cards: Mapping[Card, str]) -> None:
        """Gives each move an arrow, and each card a mark, of that look."""
        self._drawn = None
        marks: dict[Markable, str] = dict(cards.items())
        arrows = []
        for move, look in moves.items():
            if isinstance(move, Move):
                arrows.append(Arrow(move.card, self._end_of(move), look))
            else:
                marks["redeal"] = look
        self._table.mark("hint", {})
        self._table.mark("told", marks)
        self._arrows.show(arrows)

    def recommend(self, move: AnyMove) -> None:
        """Marks a move's two ends, over what has been drawn."""
        ends: dict[Markable, str] = {"redeal": "from"}
        if isinstance(move, Move):
            ends = {move.card: "from", self._end_of(move): "to"}
        if rules.is_draw(self._view.position, move):
            ends["draw"] = "with"
        self._table.mark("hint", ends)

    def clear(self) -> None:
        self.point({}, {})

    def follow_layout(self) -> None:
        self._arrows.follow_layout()

    def _end_of(self, move: Move) -> Markable:
        if isinstance(move.to, Card):
            return move.to
        return self._table.face_of(target_pile(self._view.position, move))
