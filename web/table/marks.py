"""What a scene draws over the table: marks on the cards, and arrows between them."""

from fan.engine import rules
from fan.engine.cards import Card
from fan.engine.moves import Move
from fan.engine.piles import target_pile
from fan.engine.position import Position
from fan.modes.scene import Marks
from web.table.arrows import Arrow, Arrows
from web.table.table import Markable, Table


class MarksView:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._drawn: tuple[Marks, Position] | None = None
        self.arrows = Arrows(table)

    def show(self, marks: Marks, position: Position) -> None:
        if (marks, position) == self._drawn:
            return
        self._drawn = marks, position

        def end_of(move: Move) -> Markable:
            if isinstance(move.to, Card):
                return move.to
            return self._table.face_of(target_pile(position, move))

        told: dict[Markable, str] = {card: look.value for card, look in marks.cards.items()}
        arrows = []
        for move, look in marks.arrows.items():
            if isinstance(move, Move):
                arrows.append(Arrow(move.card, end_of(move), look.value))
            else:
                told["redeal"] = look.value
        hint: dict[Markable, str] = {"redeal": "from"} if marks.hint else {}
        if isinstance(marks.hint, Move):
            hint = {marks.hint.card: "from", end_of(marks.hint): "to"}
            if rules.is_draw(position, marks.hint):
                hint["draw"] = "with"
        self._table.mark("told", told)
        self._table.mark("hint", hint)
        self.arrows.show(arrows)
