"""All that is on the screen, as plain values. The page draws a scene, and knows nothing else."""

from collections.abc import Callable, Mapping
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from fan.engine.cards import Card
from fan.engine.moves import AnyMove, Turn
from fan.engine.position import Position
from fan.text.telling import Telling
from fan.tree import Node

Act = Callable[[], object]
BRIEFLY = 4.0  # seconds


class Look(StrEnum):
    """The styles give each its own line as well as its own colour."""

    PLAIN = auto()
    RIGHT = auto()
    WRONG = auto()


class Marks(NamedTuple):
    """What is drawn over the cards."""

    cards: Mapping[Card, Look] = {}
    arrows: Mapping[AnyMove, Look] = {}  # a redeal's is its button
    hint: AnyMove | None = None  # the move that is recommended, and that a tap on its card plays


def marks_of(telling: Telling, hint: AnyMove | None = None) -> Marks:
    cards, arrows = dict.fromkeys(telling.marks, Look.PLAIN), telling.arrows
    return Marks(cards, dict.fromkeys(arrows, Look.PLAIN), hint)


class Button(NamedTuple):
    """Two are equal if they look alike, so the page redraws only what has changed.

    A dataclass could say that in one line, but making one slows the start.
    """

    label: str
    act: Act | None
    style: str = ""  # such as "primary"
    icon: str = ""  # shown in place of the label
    number: str = ""  # before the label
    detail: str = ""  # under the label
    spoken: str = ""  # for a screen reader, where that differs
    look: Look | None = None
    is_chosen: bool | None = None
    is_usable: bool = True  # one that is not keeps its place and the focus

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Button) and (self.label, self[2:]) == (other.label, other[2:])

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.label)


class Message(NamedTuple):
    """Words under the table. Pressing one of its buttons closes it, unless it stands."""

    text: str
    buttons: tuple[Button, ...] = ()
    title: str = ""
    details: tuple[str, ...] = ()
    spoken: str = ""
    marks: Marks | None = None
    seconds: float | None = None  # after which it closes by itself
    is_large: bool = False
    is_busy: bool = False  # it tells of a search, which closing it cancels
    on_move: Callable[[Turn], object] | None = None  # hears of a turn that is played meanwhile


class Panel(NamedTuple):
    """Beside the table, which shrinks to make room for it."""

    title: str
    words: tuple[str, ...]  # all are laid out from the start, so that the table keeps its size
    buttons: tuple[Button, ...]
    said: int = 0  # which of the words is being said
    spoken: str = ""
    details: tuple[str, ...] = ()  # under the title
    steps: tuple[Button, ...] = ()  # back and forward, which the arrow keys press too
    moves: tuple[Button, ...] = ()  # between those two
    choices: tuple[Button, ...] = ()


class Verdict(NamedTuple):
    """Practice mode's badge. A narrow header has room only for the sign."""

    kind: str
    sign: str
    text: str


class Scene(NamedTuple):
    mode: str
    position: Position
    label: str  # of the board, in the header
    marks: Marks = Marks()
    move_count: int | None = None  # shown with the clock
    verdict: Verdict | None = None
    can_move: bool = True
    can_undo: bool = False
    can_redo: bool = False
    can_restart: bool = False
    can_finish: bool = False
    pointed: str = ""  # a button or a pile that the player should turn to
    on_pile: Callable[[str], object] | None = None  # takes taps on the table, where no card moves
    on_card: Callable[[Card], object] | None = None  # the same, for any card that shows
    on_beat: Act | None = None  # to be called once the cards have landed and can have been seen
    prompt: Message | None = None  # this and the next stand for as long as the mode says so
    ending: Message | None = None
    celebrates: bool = False
    panel: Panel | None = None
    message: Message | None = None  # about the position, and gone when that changes
    offer: Message | None = None  # waits for an answer, behind any other words
    dialog: str = ""


class Event(Enum):
    NONE = auto()
    OPENED = auto()  # another board is on the table
    PLAYED = auto()
    UNDONE = auto()
    JUMPED = auto()  # to another point of the same game


class Change(NamedTuple):
    """How the table got from one node to another, for the cards' flight and the sound."""

    event: Event = Event.NONE
    turn: Turn = ()  # the moves played or undone


def change_between(old: Node | None, new: Node) -> Change:
    if old is new:
        return Change()
    if not old or old.root is not new.root:
        return Change(Event.OPENED)
    if new.parent is old:
        return Change(Event.PLAYED, new.turn)
    return Change(Event.UNDONE, old.turn) if old.parent is new else Change(Event.JUMPED)
