"""The card and pile nodes. It is told where cards lie and what to mark, and knows no rules."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from time import monotonic

from js import document, getComputedStyle, matchMedia

from fan.engine.cards import CARDS, Card
from fan.text.words import pile_words
from web.browser.dom import Element, Timer, by_id
from web.browser.geometry import Box
from web.table.fit import Fit, box_of
from web.table.picture import Pile
from web.table.room import Room

# Seconds at the usual pace, as in motion.css.
_GLIDE = 0.24
_GATHERING = 0.45
_DEALING = 0.9
_CELEBRATING = 1.45
_SETTLING = 0.1  # the end of a glide, in which a card seems to be there already

_DEALT = 3  # layout.css lays out every shorter fan as one of this size
_FIRST_FOLLOWER = 0.16
_LONGEST_PROCESSION = 1.7

Markable = Card | str  # a card, the name of a pile, or the id of a button


class Table:
    def __init__(self) -> None:
        self.element = by_id("table")
        self.cards = {CARDS[node.dataset.card]: node for node in by_id("cards").children}
        self.slots = {node.dataset.slot: node for node in by_id("slots").children}
        self.piles: dict[str, Pile] = {}
        self._styles = {card: node.style for card, node in self.cards.items()}
        self._marks: dict[str, Mapping[Markable, str]] = {}
        self.fit = Fit(self.element)
        self._room = Room(self.element, self.cards, self.slots)
        self._landing: dict[Card, float] = {}
        self._delayed: list[Card] = []
        # Each card that moves is lifted above all others, so it flies over them and lands on top.
        self._heights = count(100)
        self._waiting: Card | None = None
        self._its_turn = Timer(self._stop_waiting)
        self._scene = ""  # what all the cards are doing together
        self._gathered = Timer(self._deal_out)
        # Ending the deal restyles every card, which the first move should not have to wait for.
        self._dealt = Timer(self._stop_dealing)
        self._calm = matchMedia("(prefers-reduced-motion: reduce)")
        self._chosen_pace = 1.0

    def set_pace(self, pace: float) -> None:
        """Every movement of the cards takes this many times as long as usual."""
        if pace != self._chosen_pace:
            self._chosen_pace = pace
            self.element.style.setProperty("--pace", pace)

    @property
    def _pace(self) -> float:
        return 0 if self._calm.matches else self._chosen_pace

    def is_painted_as(self, piles: Mapping[str, Pile]) -> bool:
        return all(
            self.cards[card].getAttribute("data-pile") == name
            for name, pile in piles.items()
            for card in pile.cards
        )

    def show(self, piles: dict[str, Pile], procession: Sequence[Card] = ()) -> None:
        """Cards glide to their places, those of `procession` one after another."""
        if piles == self.piles:
            return
        self._stop_dealing()
        self._stop_waiting()
        while self._delayed:
            self._styles[self._delayed.pop()].transitionDelay = ""
        pace = self._pace if self.piles else 0
        gap = min(0.09, _LONGEST_PROCESSION / max(len(procession), 1))
        delays = {
            card: index and _FIRST_FOLLOWER + index * gap for index, card in enumerate(procession)
        }
        moved: list[tuple[float, int, Card, str]] = []
        for name, pile in piles.items():
            if pile != (old := self.piles.get(name)):
                kept = _common_length(old.cards, pile.cards) if old else 0
                self._shape(name, pile, old, kept)
                arrivals = list(enumerate(pile.cards))[kept:]
                moved += [(delays.get(card, 0), depth, card, name) for depth, card in arrivals]
        now = monotonic()
        for delay, depth, card, name in sorted(moved):
            style = self._styles[card]
            style.setProperty("--depth", depth)
            if delay:
                style.transitionDelay = f"{delay * pace:.3f}s"
                self._delayed.append(card)
            style.zIndex = next(self._heights)
            self.cards[card].setAttribute("data-pile", name)
            self._landing[card] = now + (delay + _GLIDE) * pace
        if sum(len(pile.cards) for pile in piles.values()) < len(self.cards):  # in the editor
            for card in self.cards.keys() - {c for pile in piles.values() for c in pile.cards}:
                self.cards[card].removeAttribute("data-pile")
        if len(piles) != len(self.piles):
            self._room.forget_grid()
        self.piles = piles
        self._room.share(piles)

    def call_at(self, card: Card, stop: Markable) -> None:
        """Has a card of the procession wait for its turn on `stop`, where the player put it."""
        if self._pace:
            style = self._styles[card]
            x, _, y = str(getComputedStyle(self._node(stop)).translate).partition(" ")
            step = 1 if isinstance(stop, Card) else 0
            style.translate = (
                f"calc({x} + {step} * var(--step-x)) calc({y or '0px'} + {step} * var(--step-y))"
            )
            style.transitionDelay = "0s"
            self._waiting = card
            self._its_turn.start((self._landing[card] - self.glide - monotonic()) * 1000)

    def _stop_waiting(self) -> None:
        if self._waiting:
            self._styles[self._waiting].translate = ""
            self._waiting = None

    def _shape(self, name: str, pile: Pile, old: Pile | None, kept: int) -> None:
        """Tells a changed pile's slot and cards its size. Each write costs a restyle."""
        slot, size = self.slots[name], len(pile.cards)
        slot.setAttribute("aria-label", pile_words(name, pile.cards))
        if not pile.firm:  # a foundation or a cell, whose cards all lie on one spot
            for card in pile.cards[kept:]:
                self.cards[card].removeAttribute("data-covered")
            return
        if not (size and old and old.cards):
            slot.toggleAttribute("data-filled", bool(size))
        is_resized = not old or max(size, len(old.cards)) > _DEALT
        if is_resized:
            slot.style.setProperty("--count", size)
        for depth, card in enumerate(pile.cards):
            if is_resized or depth >= kept:
                self._styles[card].setProperty("--count", size)
            if depth >= kept - 1:
                self.cards[card].toggleAttribute("data-covered", depth < size - 1)

    def deal(self, piles: dict[str, Pile]) -> None:
        """Like `show`, but the cards come from the deck."""
        self._set_scene("")
        self._room.forget_grid()
        self._restyle()
        self.show(piles)
        self._deal_out()

    def redeal(self, piles: dict[str, Pile]) -> None:
        """Like `deal`, but the cards are first seen to gather."""
        self.show(piles)
        if self._pace:
            self._set_scene("gathering", _GATHERING + _DEALING)
            self._gathered.start(_GATHERING * self._pace * 1000)

    def _deal_out(self) -> None:
        self._set_scene("dealing", _DEALING)
        self._dealt.start(2 * _DEALING * self._pace * 1000)  # well after the last has landed

    def _stop_dealing(self) -> None:
        if self._scene in ("gathering", "dealing"):
            self._set_scene("")

    def celebrate(self, on: bool) -> None:
        """Opens the four suits into fans. `seconds_to_land` then says how long that takes."""
        if on != (self._scene == "celebrating"):
            self._set_scene(*(("celebrating", _CELEBRATING) if on else ("", _GLIDE)))

    def _set_scene(self, scene: str, seconds: float = 0) -> None:
        self._gathered.stop()
        self._dealt.stop()
        self._scene = self.element.dataset.scene = scene
        landing = monotonic() + seconds * self._pace
        self._landing = dict.fromkeys(self.cards, landing)

    @property
    def glide(self) -> float:
        """The seconds that one card takes to move."""
        return _GLIDE * self._pace

    @property
    def is_folded(self) -> bool:
        """Whether some fan is so tight that holding it would show more."""
        return self._room.is_folded

    def _restyle(self) -> None:
        """Makes the browser apply the changes so far, so that the next ones start from them."""
        self.element.getBoundingClientRect()

    @property
    def seconds_to_land(self) -> float:
        return max(max(self._landing.values(), default=0) - monotonic(), 0)

    def touchdowns(self) -> Iterator[float]:
        """The seconds until each card that is in the air is seen to land."""
        now, early = monotonic(), _SETTLING * self._pace
        yield from (max(at - now - early, 0) for at in self._landing.values() if at > now)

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

    def boxes(self, places: Iterable[str]) -> dict[str, Box]:
        return {place: box_of(self._node(place)) for place in places}

    def focus(self, place: str) -> None:
        self._node(place).focus()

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


def _common_length(one: Sequence[Card], other: Sequence[Card]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(one), len(other)))
