"""A mistake, told one link at a time: what it did, what it cost, the answer and the rule."""

from typing import Any

from fan import method
from fan.coach.facts import LONGEST_ANSWER, WON, Gain, Kind, Lesson
from fan.coach.kinds import only_moving_helps, pinned_card
from fan.coach.lines import after_all
from fan.engine import rules
from fan.engine.cards import Card
from fan.engine.moves import REDEAL, AnyMove, Cell, Move
from fan.engine.position import Position
from fan.language import N_, _, ngettext
from fan.text import method as method_words
from fan.text.cards import Name
from fan.text.reasons import tell_opening, tell_reason
from fan.text.telling import Telling, joined, move_label, tell

_TITLES = {
    Kind.PINNED: N_("Pinned card"),
    Kind.TOO_EARLY: N_("Built too early"),
    Kind.WRONG_PARENT: N_("Took another card's place"),
    Kind.WRONG_KING: N_("Wrong King"),
    Kind.HOME_TOO_SOON: N_("Home too soon"),
    Kind.WASTED_CELL: N_("Wasted cell"),
    Kind.FULL_FAN: N_("Filled a fan"),
    Kind.CLOSED_FAN: N_("Closed a fan"),
    Kind.EARLY_REDEAL: N_("Redealt too soon"),
    Kind.WASTED_DRAW: N_("Wasted draw"),
}
_RULES = {
    Kind.PINNED: N_("Before you build on a card, look under it for a lower card of its suit."),
    Kind.TOO_EARLY: N_("If a card still has to move, move it before you build on it."),
    Kind.WRONG_PARENT: N_("When two cards want one place, ask which has no other way out."),
    Kind.WRONG_KING: N_("Save a space for the King that holds the most down."),
    Kind.HOME_TOO_SOON: N_("Keep a card on the table while one that goes on it is still stuck."),
    Kind.WASTED_CELL: N_("Before you fill a cell, know how that card will get out again."),
    Kind.FULL_FAN: N_("Before you fill a fan, see which other card needs that room."),
    Kind.CLOSED_FAN: N_("An empty fan is closed for good, so keep a last card while you can."),
    Kind.EARLY_REDEAL: N_("Redeal only when no more cards can go home."),
    Kind.WASTED_DRAW: N_("Save the draw for a card that nothing else can free."),
}
# Each is true of the position just after the mistake, whoever made it.
_DEEDS = {
    Kind.PINNED: N_(
        "The {parent} lies over the {lower}, which must go home before it."
        " The {card} now pins it there."
    ),
    Kind.TOO_EARLY: N_("The {card} now covers the {parent}."),
    Kind.WRONG_PARENT: N_("The {card} took the place on the {parent}."),
    Kind.WRONG_KING: N_("The {card} took a space."),
    Kind.HOME_TOO_SOON: N_("The {card} went home, so nothing can be built on it now."),
    Kind.WASTED_CELL: N_("The {card} took up a cell."),
    Kind.FULL_FAN: N_("The {card} filled this fan, so nothing more can go on it."),
    Kind.CLOSED_FAN: N_("The {card} left its fan empty, and that room is gone for good."),
    Kind.WASTED_DRAW: N_("That spends the draw on the {card}."),
}


def title(kind: Kind) -> str:
    return _(_TITLES[kind])


def rule(kind: Kind) -> str:
    return _(_RULES[kind])


def tell_lesson(position: Position, lesson: Lesson) -> list[Telling]:
    """`position` is the one before the mistake."""
    move, missed = lesson.move, lesson.missed
    assert isinstance(missed, Move)
    if isinstance(move, Move):
        after = rules.play(position, move)
        deed, ruled_out = _deed(position, after, lesson, move), _missed(position, lesson, move)
    else:
        after = position  # the new deal would show nothing of it
        sentence = _("The redeal comes while the {card} can still go home.")
        deed, ruled_out = tell(position, sentence, card=missed.card, arrows=[REDEAL]), []
    answer = _traced(position, lesson) or [
        _answer(position, lesson, is_told=bool(ruled_out) or move == REDEAL)
    ]
    body = [deed, _cost(after, lesson), *ruled_out, *answer]
    if not (warning := method.objection(position, move)):
        hard = _("This was hard to see: no technique warns against {move}.")
        return [_warned(position, move, hard), *body]
    sentence = _("A technique warns against {move}: {technique}.")
    opening = _warned(position, move, sentence, technique=method_words.name(warning.technique))
    seen = joined([opening, method_words.tell_why_not(position, warning)])
    return [seen, *body, tell(position, method_words.sentence(warning.technique))]


def _warned(position: Position, move: AnyMove, sentence: str, technique: str = "") -> Telling:
    """With no arrow, which would read as advice."""
    told = tell(position, sentence, move=move_label(move), technique=technique)
    spoken = sentence.format(move=move_label(move, Name), technique=technique)
    cards = move if isinstance(move, Move) else ()
    return told._replace(spoken=spoken, marks=tuple(c for c in cards if isinstance(c, Card)))


def _traced(position: Position, lesson: Lesson) -> list[Telling]:
    """The better play link by link, where tracing back from its last card comes to the same."""
    missed = lesson.missed
    assert isinstance(missed, Move)
    chain = len(lesson.answer) > 2 and method.needs(position, missed.card).chain
    if not chain or after_all(position, chain.moves) != after_all(position, lesson.answer):
        return []
    opening = tell(position, _("Better: trace back from the {card}."), card=missed.card)
    return [opening, *method_words.tell_chain(position, chain)]


def tell_proof(position: Position, lesson: Lesson) -> list[Telling]:
    """The rest of why the mistake lost, after the first link, which is the lesson's cost."""
    return (
        tell_reason(rules.play(position, lesson.move), lesson.reason)[1:] if lesson.reason else []
    )


def _answer(position: Position, lesson: Lesson, *, is_told: bool) -> Telling:
    """`is_told` says whether the point of its last move has been made already."""
    moves = list(lesson.answer)
    if not is_told:
        gain, cards = gain_words(lesson.gain)
        sentence = _("Better: {move} first.")
        return tell(position, sentence, *gain, move=moves[0], arrows=moves, **cards)
    if len(moves) > LONGEST_ANSWER:
        sentence = _("Better: start with {move}, and work towards {later}.")
        return tell(position, sentence, move=moves[0], later=moves[-1], arrows=moves[:1])
    if lesson.then_right:
        sentence = _("Better: {moves}, and only then {move}.")
        return tell(position, sentence, moves=moves, move=lesson.move, arrows=moves)
    return tell(position, _("Better: {moves}."), moves=moves, arrows=moves)


def _deed(position: Position, after: Position, lesson: Lesson, move: Move) -> Telling:
    sentences = [_(_DEEDS[lesson.kind])]
    if lesson.kind is Kind.TOO_EARLY:
        if only_moving_helps(position):
            sentences = [_("The {card} covers the {parent}, which had to move first.")]
        if lesson.then_right:
            sentences.insert(0, _("Right move, too early."))
    lower = pinned_card(position, move.to) if isinstance(move.to, Card) else None
    return tell(after, *sentences, card=move.card, parent=move.to, lower=lower)


def _missed(position: Position, lesson: Lesson, move: Move) -> list[Telling]:
    """What the mistake has ruled out. It is told as the coach's own play: another may differ."""
    missed = lesson.missed
    assert isinstance(missed, Move)
    arrows = [missed]
    match lesson.kind:
        case Kind.WRONG_KING:
            sentence = _("I would have kept that space for the {card}.")
            arrows = [Move(missed.card, move.card)]
        case Kind.WASTED_CELL if isinstance(missed.to, Cell):
            sentence = _("I would have kept that cell for the {card}.")
            arrows = [Move(missed.card, move.card)]
        case Kind.WASTED_CELL | Kind.HOME_TOO_SOON:
            sentence = _("I would have left it on the table, for the {card} to go on.")
        case Kind.WRONG_PARENT:
            sentence = _("I would have kept that place for the {card}.")
        case Kind.FULL_FAN | Kind.CLOSED_FAN:
            sentence = _("I would have kept that room for the {card}.")
        case Kind.WASTED_DRAW if rules.is_draw(after_all(position, lesson.answer[:-1]), missed):
            sentence = _("I would have saved it for the {card}.")
        case _ if len(lesson.answer) == 1:
            return []  # the answer says it all
        case _:
            sentence, arrows = _("I would have found a way to move the {card} first."), []
    after, (gain, cards) = rules.play(position, move), gain_words(lesson.gain)
    return [tell(after, sentence, *gain, card=missed.card, arrows=arrows, **cards)]


def gain_words(gain: Gain | None) -> tuple[list[str], dict[str, Any]]:
    """A sentence, if there is any to say, and the cards for its placeholders."""
    if not gain:
        return [], {}
    user, place = gain.move
    if gain.frees:
        sentence = _("That frees the {user}.")
    elif isinstance(place, Card):
        sentence = _("That uncovers the {place} for the {user}.")
    elif isinstance(place, Cell):
        sentence = _("That clears a cell for the {user}.")
    else:
        sentence = _("That opens a space for the {user}.")
    return [sentence], {"user": user, "place": place}


def _cost(after: Position, lesson: Lesson) -> Telling:
    if lesson.reason and (lesson.reason.card or lesson.reason.rivals):
        return tell_opening(after, lesson.reason, is_new=True)
    if not after.redeals:
        return tell(after, _("Now no order of moves brings every card home."))
    return tell(after, cost_words(lesson.most), most=lesson.most, left=lesson.left)


def cost_words(most: int) -> str:
    if most == WON:
        return _("That gives up a win in this deal: only {left} of the cards can then be home.")
    return ngettext(
        "{most} card could be home in this deal; after that move, {left}.",
        "{most} cards could be home in this deal; after that move, {left}.",
        most,
    )
