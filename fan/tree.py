"""A game as one tree: every move that was played, taken back or looked at, and what is known there.

    start ── A♠ home ── 7♦ on 8♦ ── 2♠ home      a try that was taken back
                     └─ 6♣ on 7♣ ── 8♦ on 9♦      the game
                                 └─ 4♥ home       a variation, tried in the review

Nothing is ever cut off. A `Cursor` is a place in the tree, and each mode has its own.
"""

from collections.abc import Iterable, Iterator
from functools import reduce
from typing import TYPE_CHECKING

from fan.engine import rules
from fan.engine.moves import REDEAL, AnyMove, Turn, unnumbered
from fan.engine.position import Position

if TYPE_CHECKING:
    from fan.coach.facts import Outlook, Step


class Node:
    """A position, and the turn that led to it."""

    def __init__(self, position: Position, turn: Turn = (), parent: "Node | None" = None) -> None:
        self.position, self.turn, self.parent = position, turn, parent
        self.children: list[Node] = []
        self.root: Node = parent.root if parent else self
        self.depth: int = parent.depth + 1 if parent else 0
        self.move_count: int = parent.move_count + len(turn) if parent else 0
        self.is_played = parent is None  # in the game itself, and not only in its review
        self.shown: tuple[AnyMove, ...] = ()  # moves that the coach has shown from here on
        self.was_shown = False  # the coach had shown this turn's move before it was played
        self.outlook: Outlook | None = None  # once it is proved
        self.searched = 0  # the nodes of the largest search that left the outlook undecided
        self.keeps: dict[Turn, bool | None] = {}  # whether some moves from here cost nothing
        self.step: Step | None = None  # the verdict on the turn
        self.reviewed = 0  # the nodes that a review has given to that verdict

    def after(self, turn: Turn) -> "Node":
        """The child that `turn` leads to. Raises RefusedError, and then nothing has changed."""
        for child in self.children:
            if child.turn == turn:
                return child
        self.children.append(Node(reduce(rules.play, turn, self.position), turn, self))
        return self.children[-1]

    def along(self, turns: Iterable[Turn]) -> "Node":
        return reduce(Node.after, turns, self)

    @property
    def before(self) -> "Node":
        """Where the turn was made. The root has none."""
        assert self.parent
        return self.parent

    @property
    def move(self) -> AnyMove:
        """The move that was chosen. The rest of the turn followed by itself."""
        return self.turn[0]

    @property
    def path(self) -> list["Node"]:
        """From the root to this node."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    @property
    def turns(self) -> list[Turn]:
        return [node.turn for node in self.path[1:]]

    @property
    def moves(self) -> tuple[AnyMove, ...]:
        return tuple(move for turn in self.turns for move in turn)

    @property
    def dealt(self) -> "Node":
        """Where the cards were last dealt."""
        return next((node for node in reversed(self.path) if REDEAL in node.turn), self.root)

    def leads_to(self, other: "Node") -> bool:
        """Whether `other` is this node or comes after it."""
        while other.depth > self.depth:
            other = other.before
        return other is self

    def walk(self) -> Iterator["Node"]:
        """This node and all after it, each before its children."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)

    def note_shown(self, moves: Iterable[AnyMove]) -> None:
        """Finding these moves from here will say nothing of the player's skill."""
        node = next(node for node in reversed(self.path) if node.is_played)
        node.shown = tuple(dict.fromkeys((*node.shown, *map(unnumbered, moves))))

    def note_played(self) -> None:
        """Makes the turns up to here part of the game. Only a turn's first playing earns credit."""
        if self.is_played:
            return
        path, advised = self.path, [node for node in self.root.walk() if node.shown]
        for node in path:
            if not node.is_played:
                node.is_played, move = True, unnumbered(node.move)
                # By position, since another order of moves can lead to where the coach spoke.
                shown_at = [other.position for other in advised if move in other.shown]
                node.was_shown = bool(shown_at) and any(
                    passed.position in shown_at for passed in path[: node.depth]
                )


class Cursor:
    """A place in a tree, on a line that may go on past it. Redo follows that line."""

    def __init__(self, node: Node, end: Node | None = None) -> None:
        self.node, self.end = node, end or node

    @property
    def next(self) -> Node | None:
        return None if self.node is self.end else self.end.path[self.node.depth + 1]

    def go_to(self, node: Node) -> None:
        """The line stays, if the node is on it."""
        self.node = node
        if not node.leads_to(self.end):
            self.end = node
