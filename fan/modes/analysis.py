"""Finds out what is true of a node, and keeps it there, so that nothing is searched for twice."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from fan.coach.facts import LONGEST_ANSWER, LOST, UNDECIDED, WON, Lesson, Outlook, Step, is_lost
from fan.coach.lines import after_all, evident, is_proof
from fan.coach.protocol import BestPlay, JudgeLine, JudgeMove
from fan.engine import rules
from fan.engine.moves import REDEAL, Turn, unnumbered
from fan.engine.position import Position
from fan.modes.host import SolverUnavailableError
from fan.modes.searches import Searches
from fan.tree import Node

if TYPE_CHECKING:
    from fan.method import Advice

USUAL_NODES = 20_000  # a few seconds of the hardest searches
# What "Search longer" steps through. The last is more than the solver's memory bound allows.
BUDGETS = (USUAL_NODES, 160_000, 10**9)
# The nodes for one position: so that a review is soon whole, and then for what that left undecided.
REVIEW_NODES = (5000, 100_000)
_SECOND_LOOK = 4_000  # at the method's move, when a move that is right is known already


def known_outlook(node: Node) -> Outlook | None:
    """The outlook, if it follows from what is known of the node or of those before it."""
    if node.outlook:
        return node.outlook
    if rules.is_won(node.position):
        node.outlook = Outlook(WON)
    elif rules.is_stuck(node.position) or any(map(_is_proved_lost, node.path)):
        node.outlook = Outlook(LOST)
    elif node.parent and REDEAL not in node.turn:
        # Following a line only ever shortens it, so hints cannot go round in a loop.
        known = _follow(node.parent.position, node.parent.outlook, node.turn)
        if known:
            keep_outlook(node, known)
    return node.outlook


def _follow(position: Position, known: Outlook | None, moves: Turn) -> Outlook | None:
    for move in moves:
        known = known and evident(position, known, move)
        position = rules.play(position, move)
    return known


def _is_proved_lost(node: Node) -> bool:
    by_step = node.step and REDEAL not in node.turn and is_lost(node.position, node.step.left)
    return bool(by_step or (node.outlook and is_lost(node.position, node.outlook.reach)))


def keep_outlook(node: Node, found: Outlook) -> None:
    """A line is replayed through the rules before it is believed."""
    if is_lost(node.position, found.reach) or is_proof(node.position, found):
        node.outlook = found


def recall_line(node: Node, line: Turn) -> None:
    """Takes up a saved win, which runs from the root, at the last node on the way to `node`."""
    for passed in reversed(node.path):
        if line[: passed.move_count] == passed.moves:
            rest = tuple(map(unnumbered, line[passed.move_count :]))
            if not passed.outlook and REDEAL not in rest:
                keep_outlook(passed, Outlook(WON, rest))
            return


def mistakes_in(root: Node) -> list[Node]:
    """Those that were played, in any try. One that was made twice is listed once."""
    made = (n for n in root.walk() if n.is_played and n.step and n.step.is_mistake)
    return list({(n.before.position, unnumbered(n.move)): n for n in made}.values())


def judged_in(end: Node) -> list[tuple[Node, Step]]:
    """The turns of the game that led to `end`, and the mistakes of its other tries."""
    nodes = dict.fromkeys([*end.path[1:], *mistakes_in(end.root)])
    return [(node, node.step) for node in nodes if node.step]


def given_away(end: Node) -> int:
    """How many of that game's right decisions were moves that the coach had shown."""
    return sum(n.was_shown and s.mattered and not s.is_mistake for n, s in judged_in(end))


def is_decided(end: Node) -> bool:
    nodes = [*end.path[1:], *(node for node in end.root.walk() if node.is_played and node.parent)]
    return all(node.step and node.step.is_decided for node in nodes)


class Analyst:
    def __init__(self, searches: Searches) -> None:
        self._ask = searches.ask

    async def outlook(self, node: Node, nodes: int = USUAL_NODES) -> Outlook:
        if not known_outlook(node) and node.searched < nodes:
            found = await self._ask(BestPlay(node.position, nodes))
            node.searched = nodes
            if found.reach is not None and not node.outlook:
                keep_outlook(node, found)
        return node.outlook or UNDECIDED

    async def keeps(self, node: Node, moves: Turn) -> bool | None:
        """Whether the moves cost nothing, if that is decided. Best play then begins with them."""
        best = await self.outlook(node)
        if moves not in node.keeps:
            left = _follow(node.position, best, moves)
            left = left or await self._ask(BestPlay(after_all(node.position, moves), _SECOND_LOOK))
            is_decided = None not in (best.reach, left.reach)
            node.keeps[moves] = left.reach == best.reach if is_decided else None
            if node.keeps[moves] and best.line:
                keep_outlook(node, Outlook(best.reach, (*moves, *left.line)))
        return node.keeps[moves]

    async def advice(self, node: Node, known: int | None = None) -> "Advice | None":
        """The method's move, if it is proved to cost nothing, and so is the chain that it begins.

        Where only the move is, best play is made to begin with it all the same. The first `known`
        techniques are tried first.
        """
        if known and (plainer := await self._confirmed(node, known)):
            return plainer
        return await self._confirmed(node, None)

    async def _confirmed(self, node: Node, known: int | None) -> "Advice | None":
        from fan.method import Key, advise

        position, best = node.position, await self.outlook(node)
        advice = None if best.reach is None else advise(position, known)
        if not advice or is_lost(position, best.reach):
            return None
        if advice.technique is Key.ANY and not known:  # a student's guess beats an untaught reason
            return None
        if advice.move == REDEAL or not best.line:
            return advice if advice.move == REDEAL and not best.line else None
        # The method could undo a move of the solver's for ever.
        if rules.play(position, advice.move) in (passed.position for passed in node.path):
            return None
        with suppress(SolverUnavailableError):  # the line that is known will do
            if await self.keeps(node, advice.chain.moves if advice.chain else (advice.move,)):
                return advice
            await self.keeps(node, (advice.move,))
        return None

    async def step(self, node: Node) -> Step:
        """The verdict on a node's turn. It does not wait for a mistake's lesson."""
        if not node.step or not node.step.is_decided:
            before = await self.outlook(node.before)
            is_redeal = node.move == REDEAL
            left = (
                node.before.position.cards_home if is_redeal else (await self.outlook(node)).reach
            )
            step = Step(before.reach, left)
            if not node.step or not node.step.is_decided:  # unless a review was quicker
                node.step = step._replace(mattered=step.is_mistake)
        return node.step

    async def lesson(self, node: Node) -> Lesson | None:
        """The whole lesson, if the node's turn is a mistake."""
        step, position = await self.step(node), node.before.position
        is_short = step.lesson and len(step.lesson.answer) <= LONGEST_ANSWER
        is_whole = step.lesson and (step.lesson.reason or (is_short and position.redeals))
        if step.is_mistake and not is_whole:
            best = known_outlook(node.before)
            found = await self._ask(JudgeMove(position, node.move, best and best.line))
            node.step = step = found if found.lesson else step
        return step.lesson

    async def review(
        self, end: Node, nodes: int, on_progress: Callable[[], object] = lambda: None
    ) -> None:
        """Judges each turn that led to `end`, and then those of every other try."""

        def keep(line: list[Node], steps: list[tuple[int, Step]]) -> None:
            for index, step in steps:
                node = line[index]
                node.reviewed = nodes
                if not node.step or (step.is_decided and not node.step.lesson):
                    node.step = step
            on_progress()

        def is_done(node: Node) -> bool:
            return node.reviewed >= (1 if node.step and node.step.is_decided else nodes)

        played = [node for node in end.root.walk() if node.is_played]
        for last in (end, *(n for n in played if not any(c.is_played for c in n.children))):
            if first := next((node for node in last.path[1:] if not is_done(node)), None):
                line = last.path[first.depth :]
                question = JudgeLine(first.before.position, tuple(n.turn for n in line), nodes)
                keep(line, list(enumerate(await self._ask(question, partial(keep, line)))))
