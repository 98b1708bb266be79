"""What the coach finds out. `fan.text` words it, and the page can load it without the solver."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from fan.engine.cards import DECK, Card
from fan.engine.moves import AnyMove, Move, Place
from fan.engine.position import Position

Line = tuple[AnyMove, ...]
WON = len(DECK)
LOST = 0

# Wherever the coach counts `reach`, it means the same. With a redeal left, it is the most cards
# that can be home when this deal ends. With none, it is WON or LOST. None is undecided.
Reach = int | None


class Outlook(NamedTuple):
    reach: Reach
    line: Line = ()  # the play that reaches it


UNDECIDED = Outlook(None)
LONGEST_ANSWER = 4  # the most moves that a person is asked to follow


def is_lost(position: Position, reach: Reach) -> bool:
    """With a redeal left nothing is, even if this deal can bring no card home."""
    return reach == LOST and not position.redeals


class Kind(StrEnum):
    """The kinds of mistake. The values are printed by `fan review` and stored in saves."""

    PINNED = "pinned"
    TOO_EARLY = "too-early"
    WRONG_PARENT = "wrong-parent"
    WRONG_KING = "wrong-king"
    HOME_TOO_SOON = "home-too-soon"
    WASTED_CELL = "wasted-cell"
    FULL_FAN = "full-fan"
    CLOSED_FAN = "closed-fan"
    EARLY_REDEAL = "early-redeal"
    WASTED_DRAW = "wasted-draw"


class Gain(NamedTuple):
    """The next move to use what another leaves behind."""

    move: Move
    frees: bool  # it moves the card that was uncovered; else it lands where the other card lay


class Bar(Enum):
    """What shuts one of a card's ways out."""

    COVERED = auto()  # the card that it needs lies under a stuck one
    STUCK = auto()  # the card that must go first is stuck itself
    GONE = auto()  # the parent is home
    NO_ROOM = auto()  # the parent is stuck in a cell or a full fan, or stuck cards fill the cells
    PIN = auto()  # the parent is stuck, and landing there would lock in a lower card under it
    TOO_SOON = auto()  # the parent is stuck, and by a case it has to move first


class Shut(NamedTuple):
    """One of a card's ways out of its place, and what shuts it."""

    way: Place
    bar: Bar
    needs: Card | None = None  # the parent, or a card that must go home first; None for a cell
    by: Card | None = None  # the stuck card that shuts it, if that is one card
    pinned: Card | None = None  # the lower card of a PIN


class Hold(NamedTuple):
    """A card that stays where it lies, and why."""

    card: Card
    ways: tuple[Shut, ...]
    # By a case, `card` stays for this one to land on it. The ways are then those by which the guest
    # could get off again, or else there is just one: the guest's way there.
    guest: Card | None = None


class Case(NamedTuple):
    """A knot: cards that shut all of each other's ways out, so that none ever moves."""

    card: Card  # one that it keeps from getting home
    holds: tuple[Hold, ...]  # in the order of telling
    # What is supposed, and so ruled out for the cases that follow: that this move's parent stays
    # where it lies until the move is made, or that it moves first. The last case supposes nothing.
    move: Move | None = None
    stays: bool = False


Proof = tuple[Case, ...]


class Reason(NamedTuple):
    """Why a position is lost."""

    card: Card | None  # the card to tell of, which no play brings home
    rivals: tuple[Card, ...] = ()  # with no such card: some that cannot all get home in one game
    hold: Hold | None = None  # where the telling starts
    # None if only a search shows the loss. Two if the draw is left, since it can undo only one.
    proofs: tuple[Proof, ...] = ()
    moved: Card | None = None  # the card whose move led to the position

    @property
    def is_whole(self) -> bool:
        """Whether a person can check every step on the cards."""
        return bool(self.proofs)


def undone_by_drawing(proof: Proof) -> list[Card]:
    """The cards that a proof counts on staying covered."""
    shuts = [shut for case in proof for hold in case.holds for shut in hold.ways]
    cards = [shut.needs for shut in shuts if shut.bar in (Bar.COVERED, Bar.PIN)]
    cards += [shut.pinned for shut in shuts]
    parents = [case.move.to for case in proof if case.move]
    return sorted({card for card in (*cards, *parents) if isinstance(card, Card)})


class Lesson(NamedTuple):
    """A mistake, set against best play from just before it."""

    kind: Kind
    move: AnyMove
    answer: Line  # the shortest start of best play that ends in a move which the mistake ruled out
    gain: Gain | None  # the later move of that play which the answer makes way for
    then_right: bool  # the same move is right straight after the answer
    most: int  # the reach before
    left: int  # and after
    reason: Reason | None = None  # if it lost the game for good, and that was looked into

    @property
    def better(self) -> AnyMove:
        return self.answer[0]

    @property
    def missed(self) -> AnyMove:
        return self.answer[-1]


class Plan(NamedTuple):
    """What a hint knows about its move."""

    move: AnyMove
    is_free: bool = False
    aim: Card | None = None  # the first covered card whose way home needs this move
    route: Line = ()  # that whole way
    gain: Gain | None = None  # the later move which it makes way for
    trap: Lesson | None = None  # a tempting move that is proved a mistake
    harmless: bool = False  # it is proved that no move is a mistake here, a redeal aside


class Step(NamedTuple):
    """One move of a game, judged."""

    most: Reach  # before the move
    left: Reach  # after it
    mattered: bool = False  # it was a real decision: the move was not free, and some move loses
    lesson: Lesson | None = None  # of a mistake

    @property
    def is_decided(self) -> bool:
        return self.most is not None and self.left is not None

    @property
    def is_mistake(self) -> bool:
        return self.most is not None and self.left is not None and self.left < self.most


class Option(NamedTuple):
    """A legal move, judged."""

    move: AnyMove
    step: Step
    line: Line  # best play after it


class DealResult(NamedTuple):
    reached: int
    most: int


class Blame(NamedTuple):
    """Where a game first went wrong. With neither a lesson nor a reason, that is undecided."""

    at: int  # the turns played before the mistake, or before the deal that could not be won
    lesson: Lesson | None = None
    reason: Reason | None = None
    lost_by: int = 0  # if undecided: the turns played when the game was surely lost
    was_winnable: bool = True  # if undecided: whether it is proved winnable at `at`


class Puzzle(NamedTuple):
    position: Position
    trap: Lesson
