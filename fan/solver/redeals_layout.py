"""One deal in play, for `redeals`. Cards are bits, as in `table`.

seeker    a King that a space would be of use to: it lies on a card, or could be drawn
anchored  can never usefully land again: a card on its parent, a King that is no seeker, or the
          bottom card of a fan while no seeker lacks a space. Such a bottom card gains nothing by
          landing: it uncovers nothing, and its child can land on it where it is
leads     by the search's choice, its child does not land on it until it has moved
declined  by the search's choice, this seeker leaves the next space to another
wild      the one card that may be drawn. Its child can follow it, so is not anchored on it

Take these fans, bottom card first, where spaces take nothing and the hearts are home up to the 4:

    5H 9H      6H 8H      TH      7H

The TH is anchored, so the 9H lands on it *freely*: nothing else could use the TH. The 7H is
anchored too, and stays. The 8H would be a choice while the 9H lay over the 5H, since landing there
would pin the 9H for good. With the 9H on the TH, it lands freely as well, and all go home.
"""

from typing import Self

from fan.engine.position import Position
from fan.engine.variant import Space
from fan.solver.table import ACES, ALL, HOME, KINGS, SPACE, UP, BitMove, each, numbering

_HIGHER = ALL // ACES << UP  # times a card, the higher cards of its suit


def place_for(card: int) -> int:
    """The one place other than home that a card can go to."""
    return SPACE if card & KINGS else card << UP


class Layout:
    __slots__ = (
        "declined",
        "drawn",
        "fillers",
        "home",
        "leads",
        "moves",
        "spaces",
        "tops",
        "under",
        "wild",
    )

    def __init__(self, position: Position) -> None:
        bit = numbering(position.variant).bit
        self.under: dict[int, int] = {}  # the card that each lies on, or 0
        self.tops = self.leads = self.declined = self.wild = self.drawn = 0
        self.moves: list[BitMove] = []
        for fan in position.fans:
            below = 0
            for card in fan:
                self.under[bit[card]] = below
                below = bit[card]
            self.tops |= below
        self.home = ALL - sum(self.under)
        self.fillers = KINGS if position.variant.space is Space.KING else 0  # what a space takes
        self.spaces = position.fans.count(())

    def copy(self, *, wild: int = 0) -> Self:
        twin = object.__new__(type(self))
        twin.under, twin.moves = self.under.copy(), self.moves.copy()
        twin.tops, twin.home, twin.drawn = self.tops, self.home, self.drawn
        twin.wild, twin.leads, twin.declined = self.wild | wild, self.leads, self.declined
        twin.fillers, twin.spaces = self.fillers, self.spaces
        return twin

    def put_off(self, card: int) -> None:
        """Chooses that a card does not land until its parent has moved, or another King."""
        if card & KINGS:
            self.declined |= card
        else:
            self.leads |= card << UP

    def play(self, card: int, to: int) -> None:
        under = self.under
        if card & self.tops:
            self.tops ^= card | under[card]
            self.spaces += not under[card]
        else:
            cover = next(other for other in under if under[other] == card)
            under[cover] = under[card]
            self.drawn = card
            self.leads = 0  # the draw may have anchored a card that was to move first
        under[card] = to & ALL
        if to == HOME:
            self.home |= card
        else:
            self.tops ^= card | to & ALL
        if to == SPACE:
            self.spaces -= 1
            self.declined = 0
        self.wild &= ~card
        self.leads &= ~card
        self.moves.append((card, to))

    def next_home(self) -> int:
        """The cards that their foundations would take."""
        return (self.home << UP | ACES) & ALL & ~self.home

    def send_home(self) -> None:
        """Always right: a card's only child is home before it, so no card will miss it."""
        while cards := self.next_home() & self.tops:
            self.play(cards & -cards, HOME)

    def seekers(self) -> int:
        if not (kings := self.fillers & ~self.home):
            return 0
        return (
            sum(king for king in each(kings) if self.under[king]) | kings & self.wild & ~self.tops
        )

    def allows(self, card: int, to: int) -> bool:
        """Whether a top card or the wild card can go home, or to its other place."""
        if not card & (self.tops | self.wild):
            return False
        if to == HOME:
            return bool(card & self.next_home())
        if to == SPACE:
            return bool(self.spaces and card & self.seekers())
        return bool(to & self.tops) and (card & self.tops != 0 or not self._is_in_wild_fan(to))

    def _is_in_wild_fan(self, top: int) -> bool:
        while top and top != self.wild:
            top = self.under[top]
        return top != 0

    def _landings(self, seekers: int, are_spaces_short: bool) -> int:
        """The cards that can land now, and are not anchored."""
        tops, under = self.tops, self.under
        ready = tops | self.wild
        found = ready & seekers if self.spaces else 0
        for card in each(ready & tops >> UP):
            if (under[card] or are_spaces_short) if card & tops else self.allows(card, card << UP):
                found |= card
        return found

    def _lands_freely(self, card: int, seekers: int, are_spaces_short: bool) -> bool:
        """Whether its landing takes no option away.

        An anchored card leaves only for home, after its child, so it loses nothing by taking it.
        But no card is drawn onto its own fan, and a higher card of the wild card's suit that lands
        there may bring the wild card's parent after it.
        """
        if card & KINGS:
            return not are_spaces_short
        parent, wild = card << UP, self.wild
        below = self.under[parent]
        if parent & KINGS:
            is_anchored = not parent & seekers
        else:
            is_anchored = below == parent << UP and below != wild if below else not are_spaces_short
        return is_anchored and not (card & wild * _HIGHER and self._is_in_wild_fan(parent))

    def play_free_moves(self) -> int:
        """Makes every move that takes no option away. Returns the landings left to choose from.

        The wild card is the only one to be drawn, so there is nothing to save the draw for.
        """
        while True:
            self.send_home()
            seekers = self.seekers()
            are_spaces_short = seekers.bit_count() > self.spaces
            landings = self._landings(seekers, are_spaces_short)
            # The draw comes last, as a person would play it.
            for card in (*each(landings & self.tops), *each(landings & ~self.tops)):
                if self._lands_freely(card, seekers, are_spaces_short):
                    self.play(card, place_for(card))
                    break
            else:
                if not self.wild & self.next_home():
                    return landings & ~(self.leads >> UP | self.declined)
                self.play(self.wild, HOME)

    def reach(self) -> int:
        """The cards that get home in an easier game: no line that keeps the choices gets another.

        Here a landing does not stop the parent from moving, and a King does not use up its space.
        No move shuts out another, so all are made. The first card of a real line to do what this
        game could not would need only things that this game did do, and so this game would have
        moved it too.
        """
        under, wild, leads, spaces = self.under, self.wild, self.leads, self.spaces
        clear, home, gone = self.tops, self.home, self.home
        seekers = self.seekers()
        rivals = seekers & ~self.declined
        while True:
            ready = clear | wild
            while homed := (home << UP | ACES) & ready & ~home:
                home |= homed
            leaving = home | ready & (clear & (gone | ~leads)) >> UP
            if seekers and spaces:
                # A King that declined comes after a rival, who holds a space until it goes home.
                is_their_turn = rivals & home or (rivals & gone and spaces > 1)
                leaving |= ready & (seekers if is_their_turn else rivals)
            if not (leaving := leaving & ~gone):
                return home
            gone |= leaving
            uncovering = leaving & clear
            clear |= leaving
            while uncovering:
                card = uncovering & -uncovering
                uncovering ^= card
                below = under[card]
                if below & gone:
                    below = under[below]
                clear |= below
                spaces += not below
