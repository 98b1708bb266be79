"""The card and pile nodes. It is told where cards lie and what to mark, and knows no rules."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from time import monotonic

from js import document, getComputedStyle, matchMedia

from fan.engine.cards import CARDS, Card
from fan.engine.piles import Pile
from fan.text.words import pile_words
from web.browser.dom import Element, Timer, by_id
from web.browser.geometry import Box

GLIDE = 0.24  # seconds, as in motion.css
_DEALING = 0.7
_FIRST_FOLLOWER = 0.16
_LONGEST_PROCESSION = 1.7

Markable = Card | str  # a card, the name of a pile, "redeal" or "draw"


class Table:
    def __init__(self) -> None:
        self.element = by_id("table")
        self.cards = {CARDS[node.dataset.card]: node for node in by_id("cards").children}
        self.slots = {node.dataset.slot: node for node in by_id("slots").children}
        self.piles: dict[str, Pile] = {}
        self._styles = {card: node.style for card, node in self.cards.items()}
        self._marks: dict[str, Mapping[Markable, str]] = {}
        self._landing: dict[Card, float] = {}
        # Each card that moves is lifted above all others, so it flies over them and lands on top.
        self._heights = count(100)
        self._waiting: Card | None = None
        self._its_turn = Timer(self._stop_waiting)
        # Ending the deal restyles every card, which the first move should not have to wait for.
        self._dealt = Timer(self._stop_dealing)
        self._calm = matchMedia("(prefers-reduced-motion: reduce)")

    def is_painted_as(self, piles: Mapping[str, Pile]) -> bool:
        return all(
            self.cards[card].getAttribute("data-pile") == name
            for name, pile in piles.items()
            for card in pile.cards
        )

    def show(self, piles: dict[str, Pile], procession: Sequence[Card] = ()) -> None:
        """Cards glide to their places, those of `procession` one after another."""
        self._stop_dealing()
        self._stop_waiting()
        gap = min(0.09, _LONGEST_PROCESSION / max(len(procession), 1))
        delays = {
            card: index and _FIRST_FOLLOWER + index * gap for index, card in enumerate(procession)
        }
        moved: list[tuple[float, int, Card, str]] = []
        for name, pile in piles.items():
            if pile != (old := self.piles.get(name)):
                kept = _common_length(old.cards, pile.cards) if old else 0
                self._shape(name, pile, kept)
                arrivals = list(enumerate(pile.cards))[kept:]
                moved += [(delays.get(card, 0), depth, card, name) for depth, card in arrivals]
        now, calm = monotonic(), self._calm.matches or not self.piles
        for delay, depth, card, name in sorted(moved):
            style = self._styles[card]
            style.setProperty("--depth", depth)
            style.transitionDelay = f"{delay:.3f}s"
            style.zIndex = next(self._heights)
            self.cards[card].setAttribute("data-pile", name)
            self._landing[card] = 0 if calm else now + delay + GLIDE
        self.piles = piles

    def call_at(self, card: Card, stop: Markable) -> None:
        """Has a card of the procession wait for its turn on `stop`, where the player put it."""
        if not self._calm.matches:
            style = self._styles[card]
            x, _, y = str(getComputedStyle(self._node(stop)).translate).partition(" ")
            step = 1 if isinstance(stop, Card) else 0
            style.translate = (
                f"calc({x} + {step} * var(--step-x)) calc({y or '0px'} + {step} * var(--step-y))"
            )
            style.transitionDelay = "0s"
            self._waiting = card
            self._its_turn.start((self._landing[card] - GLIDE - monotonic()) * 1000)

    def _stop_waiting(self) -> None:
        if self._waiting:
            self._styles[self._waiting].translate = ""
            self._waiting = None

    def _shape(self, name: str, pile: Pile, kept: int) -> None:
        slot = self.slots[name]
        slot.setAttribute("aria-label", pile_words(name, pile.cards))
        slot.style.setProperty("--count", len(pile.cards))
        if not pile.firm:  # a foundation, whose cards all lie on one spot
            return
        slot.style.setProperty("--firm", pile.firm)
        for depth, card in enumerate(pile.cards):
            style = self._styles[card]
            style.setProperty("--count", len(pile.cards))
            style.setProperty("--firm", pile.firm)
            if depth < kept:
                style.transitionDelay = "0s"

    def deal(self, piles: dict[str, Pile]) -> None:
        """Like `show`, but the cards come from the deck."""
        self.element.setAttribute("data-still", "")
        self.show(piles)
        self.restyle()
        self.element.removeAttribute("data-still")
        self.element.setAttribute("data-dealing", "")
        self._dealt.start(2 * _DEALING * 1000)  # well after the last card has landed
        self._landing = dict.fromkeys(
            self.cards, 0 if self._calm.matches else monotonic() + _DEALING
        )

    def redeal(self, piles: dict[str, Pile]) -> None:
        self.deal(piles)

    def _stop_dealing(self) -> None:
        self.element.removeAttribute("data-dealing")

    def celebrate(self, on: bool) -> None:
        self.element.toggleAttribute("data-celebrating", on)

    def restyle(self) -> None:
        """Makes the browser apply the changes so far, so that the next ones start from them."""
        self.element.getBoundingClientRect()

    @property
    def seconds_to_land(self) -> float:
        return max(max(self._landing.values(), default=0) - monotonic(), 0)

    def mark(self, name: str, marks: Mapping[Markable, str]) -> None:
        """Sets `data-<name>` on just these cards and piles."""
        old, attribute = self._marks.get(name, {}), f"data-{name}"
        for thing in old.keys() - marks.keys():
            self._node(thing).removeAttribute(attribute)
        for thing, value in marks.items():
            if old.get(thing) != value:
                self._node(thing).setAttribute(attribute, value)
        self._marks[name] = marks

    def face_of(self, pile: str) -> Markable:
        """What shows at a pile: its top card, or its empty place."""
        cards = self.piles[pile].cards
        return cards[-1] if cards else pile

    def boxes(self, piles: Iterable[str]) -> dict[str, Box]:
        return {pile: box_of(self.slots[pile]) for pile in piles}

    def card_at(self, target: Element, x: float, y: float) -> Card | None:
        """The card that a pointer means, taking those in the air to have landed."""
        card = CARDS.get(target.getAttribute("data-card"))
        now = monotonic()
        if card and not any(self._landing[other] > now for other in self._with_covers(card)):
            return card
        if not card and not self.seconds_to_land:
            return None
        for node in document.elementsFromPoint(x, y):
            if pile := node.getAttribute("data-slot"):
                face = self.face_of(pile)
                return face if isinstance(face, Card) else None
        return None

    def _with_covers(self, card: Card) -> tuple[Card, ...]:
        cards = next(pile.cards for pile in self.piles.values() if card in pile.cards)
        return cards[cards.index(card) :]

    def _node(self, thing: Markable) -> Element:
        if isinstance(thing, Card):
            return self.cards[thing]
        return self.slots.get(thing) or by_id(thing)


def box_of(element: Element) -> Box:
    box = element.getBoundingClientRect()
    return Box(box.left, box.top, box.width, box.height)


def _common_length(old: Sequence[Card], new: Sequence[Card]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((depth for depth, (a, b) in pairs if a != b), min(len(old), len(new)))
