"""The stored form of a game: a board and its tree, believed only once it has been replayed."""

import re
from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from fan.engine.errors import NotationError
from fan.engine.moves import Turn
from fan.engine.rules import RefusedError
from fan.engine.variant import Variant
from fan.formats.codec import start_of
from fan.formats.notation import parse_move
from fan.language import _
from fan.saves.fields import damaged, one_of, optional_day, typed, whole
from fan.saves.records import Help, Standing, decode_help
from fan.saves.settings import SHUFFLES
from fan.tree import Cursor, Node

# How the board was come by. "chosen" is by number or link, and "real" is copied from real cards.
KINDS = (*SHUFFLES, "daily", "chosen", "real")
_ALWAYS_STORED = ("board", "kind", "tree")
_ENTRY = re.compile(r"(?:([0-9]{1,9}):)?([^![]*)(!?)(?:\[(.*)\])?")


class SavedRound(NamedTuple):
    board: str
    kind: str = "chosen"
    tree: str = ""
    at: int = 0  # the entry of the tree that is on the table
    end: int = 0  # the entry that Redo leads to
    moves: int = 0  # as the counter shows them, so that a list of games need replay none
    help: Help = Help.NONE
    watched: int = 0  # moves of the solution
    ms: int = 0
    ms_before_restart: int = 0  # this and the next are the try that a Restart has just ended
    played_before_restart: int = 0
    day: date | None = None  # of a daily board
    opened_on_its_day: bool = False
    first_try: bool = False  # nothing has been taken back
    finished: bool = False  # Redo leads to the win, or it is on the table
    lost: bool = False  # known to have no future where it stands
    line: str = ""  # the coach's line, from the start
    rival: str = ""  # the link to a friend's game of this board
    stuck: bool = False  # it stands at a dead end
    touched: int = 0  # when the table last changed, in milliseconds since 1970

    @property
    def is_in_progress(self) -> bool:
        return bool(self.end) and not self.finished

    def standing(self, *, is_over: bool) -> Standing:
        if self.finished or not self.end:  # a board with a result is unbegun only after its win
            return Standing.FINISHED if self.tree.count(",") else Standing.NO_MOVES
        if self.stuck:
            return Standing.DEAD_END
        is_hopeless = self.lost or self.help is Help.WATCHED
        return Standing.GIVEN_UP if is_over and is_hopeless else Standing.UNFINISHED

    def encode(self) -> dict[str, object]:
        fields = self._asdict() | {"day": self.day and str(self.day)}
        return {name: value for name, value in fields.items() if value or name in _ALWAYS_STORED}


def decode_round(value: object) -> SavedRound:
    """Checks the form alone. `graft` checks the moves."""
    saved = typed(value, dict, "rounds")
    tree = typed(saved.get("tree"), str, "tree")

    def number(name: str) -> int:
        return whole(saved.get(name, 0), name)

    def mark(name: str) -> bool:
        return typed(saved.get(name, False), bool, name)

    return SavedRound(
        typed(saved.get("board"), str, "board"),
        one_of(saved.get("kind"), KINDS, "kind"),
        tree,
        whole(saved.get("at", 0), "at", tree.count(",")),
        whole(saved.get("end", 0), "end", tree.count(",")),
        number("moves"),
        decode_help(saved.get("help", 0)),
        number("watched"),
        number("ms"),
        number("ms_before_restart"),
        number("played_before_restart"),
        optional_day(saved.get("day")),
        mark("opened_on_its_day"),
        mark("first_try"),
        mark("finished"),
        mark("lost"),
        typed(saved.get("line", ""), str, "line"),
        typed(saved.get("rival", ""), str, "rival"),
        mark("stuck"),
        number("touched"),
    )


def with_tree(saved: SavedRound, cursor: Cursor) -> SavedRound:
    """`saved`, with every turn that was played in the cursor's tree, and its place there.

    Each node has an entry, before those of its children, as in `[AS-F],AS-F!,2S-F,1:7D-8D`. The
    first is the root. `1:` goes back to the node after one turn, `!` marks a move that the coach
    had shown, and the brackets hold what it has shown from there on.
    """
    nodes = [node for node in cursor.node.root.walk() if node.is_played]
    entries, previous = [], None
    for node in nodes:
        back = "" if node.parent is previous else f"{node.depth - 1}:"
        shown = f"[{write_turn(node.shown)}]" if node.shown else ""
        entries.append(f"{back}{write_turn(node.turn)}{'!' * node.was_shown}{shown}")
        previous = node
    at, end = nodes.index(cursor.node), nodes.index(cursor.end)
    return saved._replace(tree=",".join(entries), at=at, end=end, moves=cursor.node.move_count)


def graft(root: Node, saved: SavedRound) -> Cursor:
    """Replays a saved tree onto `root`, beside any branches that it has. Raises NotationError."""
    nodes: list[Node] = []
    path: list[Node] = []
    for text in saved.tree.split(","):
        if not (entry := _ENTRY.fullmatch(text)):
            raise damaged("tree")
        back, turn, was_shown, shown = entry.groups()
        if back:
            del path[int(back) + 1 :]
        node = replay(path[-1], [turn]) if path else root
        if not node.is_played:
            node.is_played, node.was_shown = True, bool(was_shown)
        if shown:
            node.note_shown(read_turn(shown))
        path.append(node)
        nodes.append(node)
    if not nodes[saved.at].leads_to(nodes[saved.end]):
        raise damaged("end")
    return Cursor(nodes[saved.at], nodes[saved.end])


def joined(variant: Variant, ours: SavedRound, theirs: SavedRound) -> SavedRound:
    """Two saves of one board as branches of one tree. Raises NotationError.

    It stands where the one does that has all the other's moves; failing that, the one that is
    finished, or else was played last.
    """
    root = Node(start_of(variant, ours.board))
    cursors = {ours: graft(root, ours), theirs: graft(root, theirs)}
    turns = sum(1 for _node in root.walk()) - 1

    def rank(saved: SavedRound) -> tuple[int, ...]:
        has_all = saved.tree.count(",") == turns
        is_won_apart = saved.finished and not has_all
        return (has_all, is_won_apart, saved.touched, saved.ms + saved.ms_before_restart)

    kept, other = (theirs, ours) if rank(theirs) > rank(ours) else (ours, theirs)
    both = with_tree(kept, cursors[kept])._replace(
        help=max(kept.help, other.help),
        watched=max(kept.watched, other.watched),
        first_try=kept.first_try and kept.tree.count(",") == turns,
        rival=kept.rival or other.rival,
    )
    if other.day and kept.day in (None, other.day):
        on_its_day = kept.opened_on_its_day or other.opened_on_its_day
        return both._replace(kind=other.kind, day=other.day, opened_on_its_day=on_its_day)
    return both


def replay(node: Node, turns: Iterable[str]) -> Node:
    try:
        return node.along(map(read_turn, turns))
    except RefusedError:
        raise NotationError(_("A saved game has an illegal move.")) from None


@lru_cache(maxsize=1024)  # every move saves the whole game again
def write_turn(turn: Turn) -> str:
    return " ".join(map(str, turn))


def read_turn(text: str) -> Turn:
    return tuple(map(parse_move, text.split(" ")))
