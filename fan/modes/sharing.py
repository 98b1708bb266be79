"""Links and texts to pass on, and the moves that a link brings."""

from datetime import date
from typing import TYPE_CHECKING

from fan.engine import rules
from fan.engine.errors import NotationError
from fan.engine.moves import Turn
from fan.engine.position import Position
from fan.engine.variant import Variant
from fan.formats.codec import board_code
from fan.formats.links import MOST_MOVES, Link
from fan.language import _, pgettext
from fan.modes.analysis import is_decided, mistakes_in
from fan.modes.daily import grade_of, link_to
from fan.saves.rounds import SavedRound
from fan.session.dailies import Dailies
from fan.session.round import Round
from fan.text.dailies import streak_words
from fan.text.records import win_words
from fan.text.refusals import refusal_words
from fan.text.review import mistake_count
from fan.text.scores import score_words
from fan.text.words import board_label, board_name, duration, move_count
from fan.tree import Node

if TYPE_CHECKING:
    from fan.modes.stack import ModeStack


def share_deal(modes: "ModeStack") -> None:
    modes.host.share(modes.game.link(), _("Copied a link to this deal."))


def share_position(modes: "ModeStack") -> None:
    node = modes.top.node
    node = node.root if rules.is_won(node.position) else node
    link = Link(node.position.variant, board_code(node.position))
    is_deal = node is modes.game.round.root
    modes.host.share(modes.game.link() if is_deal else link, _("Copied a link to this position."))


def last_of(round_: Round) -> Node:
    """Where a round ended: at its win, if any try was won, and else where it stands."""
    wins = (n for n in round_.root.walk() if n.is_played and rules.is_won(n.position))
    return round_.node if round_.is_won else next(wins, round_.node)


def share_past_game(modes: "ModeStack", variant: Variant, code: str, day: date | None) -> None:
    """An earlier version did not keep the moves of a win, and then the link has none."""
    session = modes.session

    def share() -> None:
        round_ = session.saved_round(variant, code)
        round_ = round_ or Round(variant, SavedRound(code, day=day), session.clocks)
        share_game(modes, round_, last_of(round_))

    session.shelf_for(variant).with_round(code, share)


def share_game(modes: "ModeStack", round_: Round, end: Node | None = None) -> None:
    """With its moves, so that a friend can review it, or play the same deal and compare."""
    end, day, variant = end or round_.node, round_.day, round_.variant
    shelf, host = modes.session.shelf_for(variant), modes.host
    record = shelf.record(round_.code)
    # The record holds the first win, which need not be this one.
    is_that_win = record and record.moves == end.move_count and rules.is_won(end.position)
    record = record if record and record.won and (is_that_win or not end.parent) else None
    seconds = record.seconds if record else round_.milliseconds // 1000
    link = link_to(round_)
    if day:
        title, grade = _("{game}, daily board for {date}: {grade}"), grade_of(round_)
        named = {"game": _(variant.title), "date": host.long_day(day)}
        lines = [title.format(**named, grade=board_label("", grade))]
    else:
        lines = [_("{game}: {board}.").format(game=_(variant.title), board=board_name(round_.code))]
    if record:
        lines.append(win_words(record))
    elif end.root.position.redeals and rules.is_stuck(end.position):
        lines.append(score_words(end.position.cards_home))
    dailies = Dailies(shelf.totals())
    if day and dailies.is_on_time(day) and (days := dailies.streak(modes.session.clocks.today())):
        lines.append(streak_words(days))
    if not end.parent:
        host.share(link, _("Copied your result."), *lines)
    elif end.move_count > MOST_MOVES:
        confirmation = _("Copied a link to the deal alone: a link holds at most {count} moves.")
        host.share(link, confirmation.format(count=host.number(MOST_MOVES)), *lines)
    else:
        opening = end.root if rules.is_won(end.position) else end  # a win leaves a bare table
        link = game_link(round_, end)._replace(seconds=seconds, cards=board_code(opening.position))
        link = link._replace(at=None if opening is end else 0)
        host.share(link, _("Copied your result."), *lines)


def game_link(round_: Round, end: Node) -> Link:
    """A link carries no tries, so it counts their mistakes, if those are known."""
    mistakes = len(mistakes_in(end.root)) if is_decided(end) else None
    link = link_to(round_)._replace(moves=end.moves, seconds=round_.milliseconds // 1000)
    return link._replace(helped=bool(round_.help), mistakes=mistakes)


def figures_of(end: Node, link: Link) -> str:
    """A game in a few figures. Its moves have been judged."""
    is_won = rules.is_won(end.position)
    won = pgettext("one game", "Won with help") if link.helped else pgettext("one game", "Won")
    figures = [won if is_won else _("Not won")]
    figures += [] if link.seconds is None else [duration(link.seconds)]
    figures.append(move_count(end.move_count))
    mistakes = max(link.mistakes or 0, len(mistakes_in(end.root)))
    if mistakes or link.mistakes is not None:
        figures.append(mistake_count(mistakes))
    return "\xa0· ".join(figures)


def follow_moves(root: Node, moves: Turn) -> Node:
    """Where a link's moves lead, by turns that the tree has where it can. Raises NotationError."""
    node = root
    while rest := moves[node.move_count :]:
        known = (child.turn for child in node.children if child.turn == rest[: len(child.turn)])
        turn = max(known, key=len, default=rest[:1])
        if refusal := rules.refusal(node.position, turn[0]):
            words = _("Move {number}, {move}, is illegal.").format(
                number=node.move_count + 1, move=turn[0]
            )
            raise NotationError(f"{words} {refusal_words(node.position, turn[0], refusal)}")
        node = node.after(turn)
    return node


def shared_game(start: Position, moves: Turn) -> Node:
    end = follow_moves(Node(start), moves)
    end.note_played()
    return end
