"""What the method finds. `fan.text.method` words it."""

from enum import StrEnum, auto
from typing import NamedTuple

from fan.engine.cards import Card
from fan.engine.moves import AnyMove, Move


class Key(StrEnum):
    """A technique."""

    HOME = "home"
    FREE = "free-move"
    REDEAL = "redeal"
    PIN = "pin"
    TRACE = "trace"
    LEVEL = "level"
    LAST_CARD = "last-card"
    COUNT = "count"
    COMPARE = "compare"
    MOST_HOME = "most-home"
    CELLS = "cells"
    CLEAR = "clear"
    PARENT_FIRST = "parent-first"
    LOCK = "lock"
    RING = "ring"
    DRAW = "draw"
    ANY = "any"  # no technique: all that is left is to make some move


class Role(StrEnum):
    """What a link does for the card that it serves."""

    GOAL = auto()  # it is that card's own move
    UNCOVERS = auto()
    PRECEDES = auto()  # it is a lower card of the suit, going home first
    LEADS = auto()  # it is the parent, moving before that card lands on it
    MAKES_SPACE = auto()
    FREES_CELL = auto()


class Link(NamedTuple):
    move: Move
    role: Role
    serves: Card


class Chain(NamedTuple):
    """A way to get one card moving."""

    goal: Card
    links: tuple[Link, ...]  # as they are traced, from the goal back
    moves: tuple[Move, ...]  # the same moves, as they are played
    then: tuple[Move, ...] = ()  # sure moves that follow

    @property
    def cards(self) -> tuple[Card, ...]:
        """Each card that it rests on, in the order of tracing."""
        named = (item for link in self.links for item in link.move if isinstance(item, Card))
        return tuple(dict.fromkeys((self.goal, *named)))


class Wait(NamedTuple):
    """One way for a card to leave its place, and what is in the way."""

    card: Card
    needs: Card  # its parent, or a lower card of its suit that has to go home first
    # A card that lies over `needs`. None if that is home or uncovered. In a ring it may be `needs`
    # itself, which cannot move and, if it is the parent, would be pinned by a landing.
    under: Card | None
    is_for_home: bool


class Ring(NamedTuple):
    """Cards that wait for each other, so that none can be the first to move. One alone is a pin."""

    cards: tuple[Card, ...]  # from the one that shuts in `shut`
    waits: tuple[Wait, ...]  # every way out of each
    shut: Card  # the lowest card of its suit that can no longer get home


class Objection(NamedTuple):
    """What a technique has against a move, or against a chain that begins with it."""

    technique: Key
    moves: tuple[Move, ...]  # `cards` and `ring` are as they lie after these
    cards: tuple[Card, ...]
    ring: Ring | None = None


class Advice(NamedTuple):
    move: AnyMove
    technique: Key  # the one that settled the choice
    cards: tuple[Card, ...]  # what it rests on, in order
    chain: Chain | None = None  # which the move begins; None for a sure move
    rival: Objection | None = None  # why not the chain that the earlier techniques would play

    @property
    def is_sure(self) -> bool:
        """Whether the move is proved to cost nothing. To keep out of a ring proves less."""
        return self.technique in (Key.HOME, Key.FREE, Key.REDEAL)


class Needs(NamedTuple):
    """What a card needs."""

    card: Card
    chain: Chain | None  # takes it home or, failing that, moves it or only uncovers it
    waits: tuple[Wait, ...] = ()  # with no chain: the nearest needs, as far as they lead
