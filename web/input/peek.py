"""Aids to reading the table: what one card depends on, and one suit picked out from the rest."""

from fan.engine import rules
from fan.engine.cards import DECK, Card
from fan.engine.piles import fan_name
from fan.language import _
from fan.modes.scene import BRIEFLY, Change, Event, Message
from fan.modes.stack import ModeStack
from fan.text import words
from web.browser.dom import Timer, by_id
from web.table.fit import box_of
from web.table.notes import announce
from web.table.table import Markable
from web.table.view import View


class Peek:
    def __init__(self, modes: ModeStack, view: View) -> None:
        self._modes, self._table, self._message = modes, view.table, view.message
        self._caption = by_id("caption")
        self.card: Card | None = None
        self._suit: str | None = None
        self._marked: list[Card] = []
        self._opened = Timer(self._raise_covered)

    @property
    def would_interrupt(self) -> bool:
        """Whether showing would take away a refusal that the player may still be reading."""
        return bool(self._modes.message and self._modes.message.seconds)

    def show(self, card: Card) -> None:
        """Opens out the card's fan, and marks the cards that it depends on."""
        position = self._modes.position
        if position.is_home(card):
            self.hide()
            return
        marks: dict[Markable, str] = {card: "self"}
        for parent in position.variant.parents(card):
            if not position.is_home(parent):
                marks[parent] = "parent"
        if position.variant.fills_space(card):
            marks |= {fan_name(n): "parent" for n, fan in enumerate(position.fans) if not fan}
        if before := rules.predecessor(position, card):
            marks[before] = "before"
        self.card = card
        self._message.close_if_brief()
        self._table.mark("related", marks)
        self._table.mark("spread", dict.fromkeys(self._fan, ""))
        self._caption.textContent = words.relations(position, card)
        self._caption.hidden = False
        self._marked = [other for other in marks if isinstance(other, Card) and other != card]
        self._opened.start(self._table.glide * 1000)

    def look_deeper(self, pile: str) -> None:
        """Shows and reads out a pile's uncovered card, and each time after that the one beneath."""
        cards, position = self._table.piles[pile].cards, self._modes.position
        if not cards:
            announce(_("This pile is empty."))
            return
        self.show(cards[cards.index(self.card) - 1] if self.card in cards else cards[-1])
        if self.card:
            announce(f"{self._caption.textContent} {words.whereabouts(position, self._marked)}")

    @property
    def _fan(self) -> tuple[Card, ...]:
        return next((fan for fan in self._modes.position.fans if self.card in fan), ())

    def _raise_covered(self) -> None:
        """Brings a marked card to the front if the opened fan has come to lie over it."""
        fan = self._fan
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

    def pick_out(self, suit: str | None) -> None:
        """Marks a suit and the cards that go home next, from move to move, until asked again."""
        self._suit = None if suit == self._suit else suit
        if following := self._mark_suit():
            announce(words.whereabouts(self._modes.position, following))

    def _mark_suit(self) -> list[Card]:
        position = self._modes.position
        left = [card for card in DECK if self._suit and not position.is_home(card)]
        following = [card for card in left if not rules.predecessor(position, card)]
        marks: dict[Markable, str] = {card: "suit" for card in left if card.suit == self._suit}
        self._table.mark("picked", marks | dict.fromkeys(following, "next"))
        return following

    def update(self, change: Change) -> None:
        if self._suit and change.event is Event.OPENED:
            self.pick_out(None)
        elif self._suit:
            self._mark_suit()
        if self._table.is_folded and self._modes.session.claim_offer("hold"):
            hold = Message(_("Hold a card to open out its fan."), seconds=2 * BRIEFLY)
            self._modes.offers.make(hold)
