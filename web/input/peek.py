"""Looking at a card: its fan opens out, and the cards that it depends on are marked."""

from fan.engine import rules
from fan.engine.cards import KING, Card
from fan.engine.piles import fan_name
from fan.session.session import Session
from fan.text import words
from web.browser.dom import Timer, by_id
from web.table.notes import Note
from web.table.table import GLIDE, Markable, Table, box_of


class Peek:
    def __init__(self, session: Session, table: Table, message: Note) -> None:
        self._session, self._table, self._message = session, table, message
        self._caption = by_id("caption")
        self.card: Card | None = None
        self._marked: list[Card] = []
        self._opened = Timer(self._raise_covered)
        session.listeners.append(lambda _: self.hide())

    @property
    def would_interrupt(self) -> bool:
        """Whether showing would take away a refusal that the player may still be reading."""
        return self._message.is_brief

    def show(self, card: Card) -> None:
        position = self._session.position
        index = position.fan_of(card)
        if index is None:
            self.hide()
            return
        marks: dict[Markable, str] = {card: "self"}
        for parent in position.variant.parents(card):
            if not position.is_home(parent):
                marks[parent] = "parent"
        if card.rank == KING:
            marks |= {fan_name(n): "parent" for n, fan in enumerate(position.fans) if not fan}
        if before := rules.predecessor(position, card):
            marks[before] = "before"
        self.card = card
        self._message.close_if_brief()
        self._table.mark("related", marks)
        self._table.mark("spread", dict.fromkeys(position.fans[index], ""))
        self._caption.textContent = words.relations(position, card)
        self._caption.hidden = False
        self._marked = [other for other in marks if isinstance(other, Card)]
        self._opened.start(GLIDE * 1000)

    def _raise_covered(self) -> None:
        """Brings a marked card to the front if the opened fan has come to lie over it."""
        fan = next(fan for fan in self._session.position.fans if self.card in fan)
        boxes = {card: box_of(self._table.cards[card]) for card in (*fan, *self._marked)}

        def is_covered(card: Card) -> bool:
            box = boxes[card]
            return any(boxes[over].overlap(box) > box.width * box.height / 4 for over in fan)

        covered = (card for card in self._marked if card not in fan and is_covered(card))
        self._table.mark("raised", dict.fromkeys(covered, ""))

    def hide(self) -> None:
        if self.card:
            self.card = None
            self._opened.stop()
            for name in ("related", "spread", "raised"):
                self._table.mark(name, {})
            self._caption.hidden = True
