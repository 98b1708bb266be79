"""One deal in play, for `redeals`. Cards are bits, as in `table`.

mover     a top card that has a card under it. A card alone in its fan gains nothing by landing:
          it uncovers nothing, nothing fills its space, and its child can land on it where it is
anchored  can never usefully land again: a King, the bottom card of a fan, or a card on its parent
leads     by the search's choice, its child does not land on it until it has moved
wild      the one card that may be drawn. Its child can follow it, so is not anchored on it
"""

from typing import Self

from fan.engine.position import Position
from fan.solver.table import ACES, ALL, HOME, KINGS, UP, Step, each, numbering

_HIGHER = ALL // ACES << UP  # times a card, the higher cards of its suit


class Layout:
    __slots__ = ("drawn", "home", "leads", "steps", "tops", "under", "wild")

    def __init__(self, position: Position) -> None:
        bit = numbering(position.variant).bit
        self.under: dict[int, int] = {}  # the card that each lies on, or 0
        self.tops = self.leads = self.wild = self.drawn = 0
        self.steps: list[Step] = []
        for fan in position.fans:
            below = 0
            for card in fan:
                self.under[bit[card]] = below
                below = bit[card]
            self.tops |= below
        self.home = ALL - sum(self.under)

    def copy(self, *, wild: int = 0, leads: int = 0) -> Self:
        twin = object.__new__(type(self))
        twin.under, twin.steps = self.under.copy(), self.steps.copy()
        twin.tops, twin.home, twin.drawn = self.tops, self.home, self.drawn
        twin.wild, twin.leads = self.wild | wild, self.leads | leads
        return twin

    def play(self, card: int, to: int) -> None:
        under = self.under
        if card & self.tops:
            self.tops ^= card | under[card]
        else:
            cover = next(other for other in under if under[other] == card)
            under[cover] = under[card]
            self.drawn = card
            self.leads = 0  # the draw may have anchored a card that was to move first
        under[card] = to
        if to == HOME:
            self.home |= card
        else:
            self.tops ^= card | to
        self.wild &= ~card
        self.leads &= ~card
        self.steps.append((card, to))

    def next_home(self) -> int:
        """The cards that their foundations would take."""
        return (self.home << UP | ACES) & ALL & ~self.home

    def send_home(self) -> None:
        """Always right: a card's only child is home before it, so no card will miss it."""
        while cards := self.next_home() & self.tops:
            self.play(cards & -cards, HOME)

    def landings(self) -> int:
        """The movers whose parent is on top, and the wild card if it can be drawn onto its own."""
        cards = (self.tops | self.wild) & self.tops >> UP
        return sum(card for card in each(cards) if self.allows(card, card << UP))

    def allows(self, card: int, to: int) -> bool:
        """Whether a mover or the wild card can go home or onto its parent, whichever `to` is."""
        if to == HOME:
            return bool(card & (self.tops | self.wild) & self.next_home())
        if not to & self.tops:
            return False
        if card & self.tops:
            return self.under[card] != 0
        return card == self.wild and not self._is_in_wild_fan(to)

    def _is_in_wild_fan(self, top: int) -> bool:
        while top and top != self.wild:
            top = self.under[top]
        return top != 0

    def lands_freely(self, card: int) -> bool:
        """Whether its landing takes no option away.

        An anchored card leaves only for home, after its child, so it loses nothing by taking it.
        But no card is drawn onto its own fan, and a higher card of the wild card's suit that lands
        there may bring the wild card's parent after it.
        """
        parent, wild = card << UP, self.wild
        below = self.under[parent]
        is_anchored = parent & KINGS or not below or (below == parent << UP and below != wild)
        return bool(is_anchored) and not (card & wild * _HIGHER and self._is_in_wild_fan(parent))

    def play_free_moves(self) -> int:
        """Makes every move that takes no option away. Returns the landings left to choose from.

        The wild card is the only one to be drawn, so there is nothing to save the draw for.
        """
        while True:
            self.send_home()
            landings = self.landings()
            # The draw comes last, as a person would play it.
            for card in (*each(landings & self.tops), *each(landings & ~self.tops)):
                if self.lands_freely(card):
                    self.play(card, card << UP)
                    break
            else:
                if not self.wild & self.next_home():
                    return landings & ~(self.leads >> UP)
                self.play(self.wild, HOME)

    def reach(self) -> int:
        """The cards that get home in an easier game: no line that keeps to `leads` gets another.

        Here a landing does not stop the parent from moving. No move shuts out another, so all are
        made. The first card of a real line to do what this game could not would need only things
        that this game did do, and so this game would have moved it too.
        """
        under, wild, leads = self.under, self.wild, self.leads
        clear, home, gone = self.tops, self.home, self.home
        while True:
            ready = clear | wild
            while homed := (home << UP | ACES) & ready & ~home:
                home |= homed
            leaving = (home | ready & (clear & (gone | ~leads)) >> UP) & ~gone
            if not leaving:
                return home
            gone |= leaving
            uncovering = leaving & clear
            clear |= leaving
            while uncovering:
                card = uncovering & -uncovering
                uncovering ^= card
                below = under[card]
                clear |= under[below] if below & gone else below
