"""Tables of any size to look for drills on, and the ways to vary one."""

from collections.abc import Collection, Iterator
from random import Random

from fan.engine.cards import DECK, KING, SUITS, Card
from fan.engine.deals import DEALT_LENGTH, LAST_SHORT_DEAL, deal
from fan.engine.position import Position, unused_reserve
from fan.engine.variant import Building, Variant

_FEWEST_IN_A_DEAL = 45


def cards_left(position: Position) -> int:
    return len(DECK) - position.cards_home


def random_table(variant: Variant, size: int, random: Random) -> Position:
    """A deal, or the highest cards of a few suits in short fans, with the rest home."""
    number = random.randint(1, LAST_SHORT_DEAL)
    if size >= _FEWEST_IN_A_DEAL:
        return deal(variant, number)
    fewest = max(-(-size // (KING - 1)), 1 if variant.building is Building.SAME_SUIT else 2)
    suits = random.sample(SUITS, random.randint(fewest, len(SUITS)))
    cards = [Card(KING - at // len(suits), suits[at % len(suits)]) for at in range(size)]
    homes = tuple(KING - sum(card.suit == suit for card in cards) for suit in SUITS)
    random.shuffle(cards)
    used = min(-(-size // DEALT_LENGTH) + random.randint(0, 2), variant.fan_count)
    fans = [tuple(cards[first::used]) for first in range(used)]
    spaces = [()] * (variant.fan_count - used)
    return Position(variant, (*fans, *spaces), homes, unused_reserve(variant, number))


def moved_to(variant: Variant, position: Position) -> Position | None:
    """Another game's table under these rules, if it fits them."""
    fans = tuple(fan for fan in position.fans if fan)
    fits = len(fans) <= variant.fan_count and min(position.foundations) >= variant.starting_rank
    if not fits or any(position.cells) or max(map(len, fans)) > (variant.fan_limit or len(DECK)):
        return None
    fans += ((),) * (variant.fan_count - len(fans))
    return Position(variant, fans, position.foundations, unused_reserve(variant))


def smaller_tables(position: Position, random: Random) -> Iterator[Position]:
    """The same table less one suit, one rank or one card."""
    cards = [card for fan in position.fans for card in fan]
    random.shuffle(cards)
    groups = [[card for card in cards if card.suit == suit] for suit in SUITS]
    groups += [[card for card in cards if card.rank == rank] for rank in range(1, KING + 1)]
    groups = [group for group in groups if 1 < len(group) < len(cards)]
    return (_without(position, gone) for gone in (*groups, *([card] for card in cards)))


def rearranged(position: Position, random: Random) -> Position:
    """With two cards changing places, or one put elsewhere."""
    fans = [list(fan) for fan in position.fans]
    source, target = random.choices(
        [fan for fan in fans if fan] + [f for f in fans if not f][:1], k=2
    )
    if source:
        at, to = random.randrange(len(source)), random.randint(0, len(target))
        if to < len(target) and (len(target) >= DEALT_LENGTH or random.random() < 0.5):
            source[at], target[to] = target[to], source[at]
        elif len(target) < DEALT_LENGTH:
            target.insert(to, source.pop(at))
    return position._replace(fans=tuple(map(tuple, fans)))


def packed(position: Position) -> Position:
    """With the empty fans last."""
    return position._replace(fans=tuple(sorted(position.fans, key=lambda fan: not fan)))


def _without(position: Position, gone: Collection[Card]) -> Position:
    """The lower cards of a suit move up a rank to close each gap."""

    def raised(card: Card) -> Card:
        gaps = sum(other.suit == card.suit and other.rank > card.rank for other in gone)
        return Card(card.rank + gaps, card.suit)

    fans = tuple(tuple(raised(card) for card in fan if card not in gone) for fan in position.fans)
    homes = tuple(raised(Card(position.home_rank(suit), suit)).rank for suit in SUITS)
    reserve = position.reserve._replace(cells=tuple(c and raised(c) for c in position.cells))
    return Position(position.variant, fans, homes, reserve)
