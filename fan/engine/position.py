"""Where the cards lie, and what the player still has in hand."""

from typing import NamedTuple

from fan.engine.cards import HOME_RANKS, SUITS, Card
from fan.engine.variant import Variant

Fan = tuple[Card, ...]


class Reserve(NamedTuple):
    """What some games have beside their fans."""

    cells: tuple[Card | None, ...] = ()
    redeals: int = 0  # this and the next count what is left
    draws: int = 0
    deal_number: int = 1  # where the redeals' shuffles come from


def unused_reserve(variant: Variant, deal_number: int = 1) -> Reserve:
    cells = (None,) * variant.cells
    return Reserve(cells, variant.redeals, variant.draws, deal_number if variant.redeals else 1)


class Position(NamedTuple):
    """All that Undo restores. Prints as a board."""

    variant: Variant
    fans: tuple[Fan, ...]  # each has its bottom card first
    foundations: tuple[int, ...]  # the top rank of each suit in SUITS; 0 when empty
    reserve: Reserve

    @property
    def cells(self) -> tuple[Card | None, ...]:
        return self.reserve.cells

    @property
    def redeals(self) -> int:
        return self.reserve.redeals

    @property
    def draws(self) -> int:
        return self.reserve.draws

    @property
    def deal_count(self) -> int:
        """1 in the first deal, 2 after one redeal, and so on."""
        return self.variant.redeals - self.reserve.redeals + 1

    @property
    def can_draw(self) -> bool:
        """The draw comes only after the last redeal."""
        return self.reserve.draws > 0 and not self.reserve.redeals

    @property
    def cards_home(self) -> int:
        return sum(self.foundations)

    def home_rank(self, suit: str) -> int:
        return self.foundations[SUITS.index(suit)]

    def is_home(self, card: Card) -> bool:
        return card.rank <= self.home_rank(card.suit)

    def fan_of(self, card: Card) -> int | None:
        """The index of the fan that holds `card`, or None if it is home or in a cell."""
        for index, fan in enumerate(self.fans):
            if card in fan:
                return index
        return None

    def covers(self, card: Card) -> Fan:
        """The cards that lie on `card`, the nearest first."""
        index = self.fan_of(card)
        return () if index is None else self.fans[index][self.fans[index].index(card) + 1 :]

    @property
    def tops(self) -> list[Card]:
        return [fan[-1] for fan in self.fans if fan]

    @property
    def free_cards(self) -> list[Card]:
        """The cards that can be picked up: those on top of a fan, then those in a cell."""
        return self.tops + [card for card in self.cells if card]

    def __str__(self) -> str:
        variant, reserve = self.variant, self.reserve
        homes = (f"{suit}-{HOME_RANKS[self.home_rank(suit)]}" for suit in SUITS)
        lines = [" ".join(["Foundations:", *homes])]
        if variant.cells:
            lines.append(" ".join(["Freecells:", *(str(card or "-") for card in reserve.cells)]))
        if variant.redeals:
            lines += [f"Deal: {reserve.deal_number}", f"Redeals: {reserve.redeals}"]
        if variant.draws:
            lines.append(f"Draws: {reserve.draws}")
        lines += [" ".join([":", *map(str, fan)]) for fan in self.fans]
        return "\n".join(lines) + "\n"
