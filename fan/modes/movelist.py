"""A review's moves as buttons: the line, what branches off it, and every legal move."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial

from fan.coach.facts import LONGEST_ANSWER, Option, Step
from fan.engine.cards import Card
from fan.engine.moves import AnyMove, Move, unnumbered
from fan.language import _
from fan.modes.scene import Button, Look, Marks
from fan.text.cards import Name
from fan.text.lessons import title
from fan.text.review import step_words
from fan.text.telling import Symbol, move_label
from fan.tree import Cursor, Node

# More would be a tangle. The cards still have their marks, and a move's button draws its arrow.
_MOST_ARROWS = 6


def _look_of(step: Step | None) -> Look:
    if step and step.is_mistake:
        return Look.WRONG
    return Look.RIGHT if step and step.mattered else Look.PLAIN


def headlines(node: Node, game: Node) -> tuple[str, str]:
    """The move that led to a node, as it is written and as it is spoken."""
    if node.leads_to(game):
        sentence = _("Move {number}: {move}.")
    elif node.is_played:
        sentence = _("Move {number}, taken back: {move}.")
    else:
        sentence = _("Move {number}, in a variation: {move}.")
    number = node.before.move_count + 1
    text, spoken = (move_label(node.move, name) for name in (Symbol, Name))
    return sentence.format(number=number, move=text), sentence.format(number=number, move=spoken)


def moves(
    cursor: Cursor, game: Node, select: Callable[[Node], object], go_to: Callable[[Node], object]
) -> tuple[Button, ...]:
    """The game's moves. Before each come the other tries from there, and their mistakes.

    The one that is on the table is listed whole.
    """
    line, played, chosen = set(cursor.end.path), set(game.path), cursor.next

    def button(node: Node, place: str) -> Button:
        spoken, step = move_label(node.move, Name), node.step
        number = str(node.before.move_count + 1)
        if node not in played:
            spoken = headlines(node, game)[1]
        if step and step.mattered:
            spoken = f"{spoken} {step_words(node.before.position, step)}"
        kind = "" if node in played else "undone" if node.is_played else "variation"
        return Button(
            move_label(node.move),
            partial(select, node),
            f"{kind} {place}".strip(),
            number=number,
            spoken=f"{number}. {spoken}" if node in played else spoken,
            look=_look_of(step),
            is_chosen=node is chosen,
        )

    def listed(nodes: list[Node], place: str) -> Iterator[Button]:
        for node, following in zip(nodes, [*nodes[1:], None], strict=True):
            for branch in (child for child in node.children if child is not following):
                if branch in line:
                    inset = "inset" if following else ""
                    yield button(branch, inset)
                    yield from listed(cursor.end.path[branch.depth :], inset)
                elif branch.is_played or branch.step:
                    yield from (button(shown, "aside") for shown in _worth_listing(branch))
            if node is cursor.end:
                end = partial(go_to, node)
                yield Button(_("End"), end, f"end {place}".strip(), is_chosen=chosen is None)
            if following:
                yield button(following, place)

    return tuple(listed(game.path, ""))


def _worth_listing(branch: Node) -> Iterator[Node]:
    for node in branch.walk():
        is_mistake = node.is_played and node.step and node.step.is_mistake
        if node is branch or is_mistake:
            yield node


def _verdict_look(option: Option) -> Look:
    if option.step.left is None:
        return Look.PLAIN
    is_best = option.step.left == option.step.most or option.step.most is None
    return Look.RIGHT if is_best and (option.step.left or option.line) else Look.WRONG


def revealed(found: Iterable[Option]) -> Iterator[AnyMove]:
    """The right moves that a list of options gives away."""
    for option in found:
        if _verdict_look(option) is Look.RIGHT:
            yield from (option.move, *option.line[:LONGEST_ANSWER])


def options(
    cursor: Cursor, found: Mapping[AnyMove, Option], choose: Callable[[Option], object]
) -> tuple[Button, ...]:
    """Each legal move, with its verdict and the start of its line."""
    chosen = cursor.next and unnumbered(cursor.next.move)

    def button(option: Option) -> Button:
        def detail(name: Callable[[Card], Name]) -> str:
            parts = [step_words(cursor.node.position, option.step)]
            if lesson := option.step.lesson:
                parts.append(title(lesson.kind))
            if line := [move_label(move, name) for move in option.line[:LONGEST_ANSWER]]:
                parts.append(_("Then: {moves}").format(moves=", ".join(line)))
            return " · ".join(parts)

        return Button(
            move_label(option.move),
            partial(choose, option),
            detail=detail(Symbol),
            spoken=f"{move_label(option.move, Name)}: {detail(Name)}",
            look=_verdict_look(option),
            is_chosen=option.move == chosen,
        )

    return tuple(map(button, found.values()))


def marks(cursor: Cursor, found: Mapping[AnyMove, Option] | None) -> Marks:
    """The move about to be made has an arrow. With All moves open, each card shows its best."""
    node = cursor.next or cursor.node
    look = _look_of(node.step)
    if found is None:
        cards = {move.card: look for move in node.turn[:1] if isinstance(move, Move)}
        return Marks(cards, {node.move: look} if cursor.next else {})
    looks = {move: _verdict_look(option) for move, option in found.items()}
    best: dict[Card, Look] = {}
    for look in (Look.WRONG, Look.PLAIN, Look.RIGHT):
        best |= {
            move.card: look for move in looks if isinstance(move, Move) and looks[move] == look
        }
    if cursor.next and (chosen := unnumbered(node.move)) in looks:
        return Marks(best, {node.move: looks[chosen]})
    return Marks(best, looks if len(looks) <= _MOST_ARROWS else {})
