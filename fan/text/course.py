"""The course in words: the idea of each chapter, the aim of a drill, and the rating."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import reduce

from fan.course.chapters import Stage, Step, chapter_of, chapters, level_of, taught_in
from fan.course.learner import GAPS, is_due
from fan.course.rating import level
from fan.course.students import temptation
from fan.engine import rules
from fan.engine.cards import Card
from fan.engine.moves import HOME, AnyMove, Move
from fan.engine.position import Position
from fan.engine.variant import Building, Space, Variant
from fan.language import N_, _, ngettext
from fan.method import TECHNIQUES, Advice, Key, Objection, advise, objection
from fan.method.sketch import Sketch
from fan.saves.mistakes import Mistake
from fan.text import method
from fan.text.telling import Telling, joined, tell

# Why each technique matters, and how to see that it applies. Each entry is one page.
_IDEAS = {
    Key.HOME: (
        N_("A card that has gone home never comes back, so nothing can be built on it any more."),
        N_(
            "Before you send a card home, look for the cards that could go on it."
            " If one of them is still in the way somewhere, wait."
        ),
    ),
    Key.REDEAL: (
        N_("Cards that are home stay home, and a redeal shuffles only the rest."),
        N_(
            "So each card that you send home first makes the next deal smaller and easier."
            " Look at all four suits before you press Redeal."
        ),
    ),
    Key.TRACE: (
        N_(
            "Do not ask which moves you can make."
            " Ask which card goes home next, and what it is waiting for."
        ),
        N_(
            "What covers that card, and where can the cover go?"
            " If that place is covered too, ask the same again."
        ),
        N_(
            "Once you reach a card that can move now, you have a chain."
            " Play it from that end, and move nothing until you have seen all of it."
        ),
    ),
    Key.LEVEL: (
        N_("Any card one rank higher or lower is a place to land, until it goes home."),
        N_(
            "A suit that races ahead takes those places from the low cards of the others."
            " So dig for the slowest suit first."
        ),
    ),
    Key.LAST_CARD: (
        N_("A fan with one card is the best place on the table: it has room for more."),
        N_(
            "Once that card leaves, the fan is closed for good."
            " Of two chains, take the one that empties fewer fans."
        ),
    ),
    Key.COUNT: (
        N_(
            "A blocker is a card that lies over a lower one, of any suit."
            " When no blocker is left, the game is won."
        ),
        N_(
            "Trace a chain for each suit before you play one."
            " Count the blockers that each takes away, less the new ones that it makes."
        ),
    ),
    Key.COMPARE: (
        N_(
            "Often two suits each have a chain, and playing one spoils the other."
            " So trace all four suits before you move."
        ),
        N_(
            "A card is in the way if it covers another and is not built on it."
            " Each one that moves uncovers a new card."
        ),
        N_(
            "Picture each chain, with the safe moves that follow it: free moves, and cards home."
            " Take the one that leaves the fewest cards in the way."
        ),
    ),
    Key.CELLS: (
        N_("A free cell can take any card, so it is the way out of almost any trouble."),
        N_(
            "Fill one only if you can see how that card gets out again."
            " Of two chains, take the one that ends with more cells free."
        ),
    ),
    Key.CLEAR: (
        N_("Sometimes no card that goes home next has a good chain. There is still work to do."),
        N_(
            "Pick a card that is in the way, and trace back from it: where can it go,"
            " and what covers that place? Up to three moves is enough."
        ),
    ),
    Key.LOCK: (
        N_(
            "A card cannot move while another lies on it."
            " If it covers other cards, building on it locks those in too."
        ),
        N_(
            "Firm ground is a card that is alone in its fan, or already built on its parent."
            " Of two chains, take the one that builds on firm ground."
        ),
    ),
    Key.MOST_HOME: (
        N_("A card that is home is out of everyone's way."),
        N_("When two chains leave about as many blockers, count the cards that each sends home."),
    ),
    Key.PARENT_FIRST: (
        N_(
            "A parent is a card that another can go on."
            " Once you build on it, it stays where it is, over whatever it covers."
        ),
        N_(
            "So at each link of a chain, look under the parent."
            " If a lower card of any suit lies there, see whether the parent can move away first."
        ),
    ),
    Key.RING: (
        N_(
            "Two cards can each cover what the other needs, and then neither ever moves."
            " That is a ring, and it can run through several cards and suits."
        ),
        N_(
            "A card that you build must wait for the lower cards of its suit."
            " Does freeing one of those need a card that you are about to bury?"
        ),
    ),
    Key.DRAW: (
        N_("The draw frees any one buried card, and you have only one."),
        N_("Play every chain first. Only when you are stuck can you see which card it has to be."),
    ),
}
# What a technique that compares chains would count on the table.
_TALLIES = {
    Key.LEVEL: N_("Cards too far ahead: {count}."),
    Key.LAST_CARD: N_("Fans closed: {count}."),
    Key.COUNT: N_("Blockers left: {count}."),
    Key.COMPARE: N_("Cards still in the way: {count}."),
    Key.CELLS: N_("Cards in cells: {count}."),
    Key.LOCK: N_("Cards locked over others: {count}."),
    Key.MOST_HOME: N_("Cards not yet home: {count}."),
}
_STAGES = {
    Stage.SHOW: N_("The idea"),
    Stage.SMALL: N_("A few cards"),
    Stage.HALF: N_("More cards"),
    Stage.FULL: N_("A full table"),
    Stage.DEAL: N_("A whole deal"),
}
_RULES = {
    "home": N_("Going home"),
    "space": N_("Spaces"),
    "trap": N_("A trap"),
    "cells": N_("Free cells"),
    "redeal": N_("The redeal"),
    "draw": N_("The draw"),
}
_LEVELS = (N_("Beginner"), N_("Improver"), N_("Capable"), N_("Strong"), N_("Expert"))


def chapter_name(key: Key | None) -> str:
    return method.name(key) if key else _("First lesson")


def chapter_sentence(key: Key | None) -> str:
    return method.sentence(key) if key else _("The rules, on a few tiny boards.")


def step_name(step: Step) -> str:
    if step.technique:
        return _(_STAGES[Stage(step.stage)])
    return _(_RULES[step.stage]) if step.stage in _RULES else _("Building")


# The idea of a chapter


def idea(variant: Variant, key: Key) -> list[str]:
    """These two differ with the rules."""
    if key is Key.FREE:
        return list(_free_moves(variant))
    return list(_pins(variant)) if key is Key.PIN else [_(page) for page in _IDEAS[key]]


def _free_moves(variant: Variant) -> Iterator[str]:
    if variant.building is Building.SAME_SUIT:
        yield _("In this game it is always safe to send a card home, so do that first.")
        yield _(
            "Each card can go on just one other, its parent: the next higher card of its suit."
            " A parent cannot move while it is covered."
        )
        if variant.cells:
            yield _(
                "So building is free when the parent has no reason to move:"
                " its whole fan is in order, from a King down."
            )
        elif variant.space is Space.KING:
            yield _(
                "So building is free when the parent has nowhere to go anyway:"
                " it lies over its own parent, or is a King alone in its fan."
            )
        else:
            yield _(
                "So building is free when the parent has no use for a move:"
                " it is a King, or is alone in its fan, or lies over its own parent."
            )
    else:
        yield _("Most moves cover one card to uncover another. A free move gives up nothing.")
    if variant.space is Space.KING:
        yield _("A King's move is free if each King that covers a card can have a space.")


def _pins(variant: Variant) -> Iterator[str]:
    yield _(
        "A card that lies over a lower one of its suit cannot go home from there."
        " It has to move away first."
    )
    if variant.building is Building.SAME_SUIT:
        yield _(
            "Once built, a card lies on its only parent, and can leave only for home."
            " Build it over a lower card of its suit, and both are stuck: that is a pin."
        )
        yield _("So before you build, look through that whole fan for a lower card of the suit.")
    else:
        yield _(
            "For that it needs a parent: a card one higher, of the other colour."
            " If both its parents are home or beneath it, that is a pin."
        )
        yield _("So before you bury a lower card of the suit, find the parent that will free it.")


def tell_routine(position: Position, key: Key) -> list[Telling]:
    """Every technique up to this one, in the order in which to use them."""
    keys, words = taught_in(position.variant), _("{technique}: {rule}")
    return [
        tell(position, words, technique=method.name(known), rule=method.sentence(known))
        for known in keys[: keys.index(key) + 1]
    ]


def tell_idea(position: Position, key: Key) -> list[Telling]:
    pages = [tell(position, page) for page in idea(position.variant, key)]
    return [*pages, tell(position, method.sentence(key), method.certainty(key))]


def tell_example(start: Position, key: Key, aim: Card) -> list[Telling]:
    """The idea, then the tempting way on this board and the right one, and last the rule."""
    known = level_of(start.variant, key)
    *pages, rule = tell_idea(start, key)
    pages.append(tell(start, _("Here is an example. The aim is to get the {aim} home."), aim=aim))
    if advice := advise(start, known):
        first, *rest = _tell_right_way(start, advice, key)
        if rival := temptation(start, key):
            pages += _tell_rival(start, rival)
            first = joined([tell(start, _("Now for the better way.")), first])
        pages += [first, *rest]
    return [*pages, rule]


def _tell_rival(start: Position, rival: Objection) -> list[Telling]:
    moves, key = rival.moves, rival.technique
    if not moves or rules.is_draw(start, moves[0]):
        return method.tell_objection(start, rival)
    end = reduce(rules.play, moves, start)
    tempting = tell(
        start, _("It is tempting to play {moves}."), moves=list(moves), arrows=moves[:2]
    )
    if key is Key.CLEAR and (seen := objection(start, moves[0])) and seen.ring:
        rival, key = seen, seen.technique
    if key is Key.CLEAR:
        words = _("That looks as good as any other move.")
        warning, *waits = [tell(end, words)]
    else:
        warning, *waits = method.tell_objection(start, rival)
    if rival.ring:
        words = _("But then the {holder} shuts in the {card}.")
        warning = tell(end, words, holder=rival.ring.cards[0], card=rival.ring.shut)
    elif key in _TALLIES:
        warning = _tell_tally(start, moves, key, _("That would lead here."))
    elif key is Key.PARENT_FIRST:
        words = _("But then the {parent} could not move off the cards that it covers.")
        warning = tell(end, words, parent=rival.cards[0])
    elif key is Key.TRACE:
        warning = tell(end, _("But then no chain would reach the {card}."), card=rival.cards[0])
    cost = _("Fewer cards could then go home.") if end.redeals else _("The game would be lost.")
    pages = [tempting, warning, *waits]
    return [*pages[:-1], joined([pages[-1], tell(end, cost)])]


def _tell_right_way(start: Position, advice: Advice, key: Key) -> list[Telling]:
    chain = advice.chain
    if not chain or len(chain.moves) == 1:
        pages = [tell_lead(start, advice)]
    else:
        pages = method.tell_chain(start, chain)
        if chain.moves[-1].to != HOME:
            aim = tell(start, _("Start from the {goal}, which is in the way."), goal=chain.goal)
            pages.insert(0, aim)
    if chain and key in _TALLIES:
        opening = _("With the safe moves after it, that leads here.")
        opening = opening if chain.then else _("That leads here.")
        pages.append(_tell_tally(start, (*chain.moves, *chain.then), key, opening))
    return pages


def _tell_tally(start: Position, moves: Sequence[Move], key: Key, opening: str) -> Telling:
    tally = TECHNIQUES[key].tally
    cards = tally(reduce(Sketch.after, moves, Sketch(start))) if tally else []
    end = reduce(rules.play, moves, start)
    told = tell(end, opening, _(_TALLIES[key]), count=len(cards))
    return told._replace(marks=tuple(card for card in cards if not end.is_home(card)))


# A drill


def tell_aim(position: Position, aim: Card | None) -> Telling:
    if not aim:
        return tell(position, _("Win this deal with all that you have learnt."))
    if position.redeals:
        words = _("Get the {aim} home, and give up no card that this deal can bring home.")
    else:
        words = _("Get the {aim} home, and keep the game winnable.")
    return tell(position, words, aim=aim)


def reminder(key: Key, stage: str) -> str:
    return _("I will stop you at any mistake.") if stage == Stage.DEAL else method.sentence(key)


def tell_lead(position: Position, advice: Advice) -> Telling:
    """A move and its reason, with no more than that."""
    return method.tell_advice(position, advice._replace(rival=None))[0]


def tell_miss(before: Position, move: AnyMove, key: Key | None) -> tuple[Telling, str]:
    """What the move cost, and what would have warned. The card that moved is marked first."""
    if not isinstance(move, Move):
        words = _("That redeal came too soon.")
    else:
        words = _("That costs you cards: {move}.") if before.redeals else _("That loses: {move}.")
    told = tell(before, words, move=move)._replace(marks=move[:1] if isinstance(move, Move) else ())
    known = objection(before, move, level_of(before.variant, key)) if key else None
    if not (warning := known or objection(before, move)):
        return told, _("That one was hard to see. Hint shows a better move.")
    name, sentence = method.name(warning.technique), method.sentence(warning.technique)
    words = _("{technique}: {rule}")
    if key and level_of(before.variant, warning.technique) > level_of(before.variant, key):
        words = _("A later chapter, {technique}, shows how to see that. Hint has a better move.")
    return told._replace(marks=(*told.marks, *warning.cards)), words.format(
        technique=name, rule=sentence
    )


def tell_success(position: Position, aim: Card | None, *, is_example: bool) -> Telling:
    if is_example:
        words = _("That is all there is to it. Now try some by yourself.")
    elif not aim or rules.is_won(position):
        words = _("Right! Every card is home.")
    elif position.redeals:
        words = _("Right! The {aim} is home, and it cost no other card.")
    else:
        words = _("Right! The {aim} is home, and the game can still be won.")
    return tell(position, words, aim=aim)


def called_for(key: Key) -> str:
    return _("The technique here: {technique}.").format(technique=method.name(key))


def comeback(mistake: Mistake, today: date) -> str:
    """When one of the player's own mistakes is set again."""
    if is_due(mistake, today):
        return _("It is due again.")
    if not mistake.due or mistake.successes >= len(GAPS):
        return _("You have put this one right.")
    days = (mistake.due - today).days
    words = ngettext("It comes back in {count} day.", "It comes back in {count} days.", days)
    return words.format(count=days)


# Progress


def chapters_done(variant: Variant, done: set[Step]) -> str:
    course = chapters(variant)
    count = sum(map(done.issuperset, course))
    return _("Chapters done: {done} of {total}").format(done=count, total=len(course))


def next_words(
    variant: Variant, step: Step | None, done: set[Step], due: int
) -> tuple[str, str, str]:
    """The next thing to do: where it comes, its name, and what it is."""
    if step:
        steps = chapter_of(variant, step)
        if done.isdisjoint(steps):
            place = _("Next: chapter {chapter}")
        else:
            place = _("Chapter {chapter}, step {step} of {total}")
        chapter, at = chapters(variant).index(steps) + 1, steps.index(step) + 1
        place = place.format(chapter=chapter, step=at, total=len(steps))
        return place, chapter_name(step.technique), chapter_sentence(step.technique)
    if due:
        about = ngettext(
            "Put right {count} mistake from your own games.",
            "Put right {count} mistakes from your own games.",
            due,
        )
        return _("Due today"), _("A second chance"), about.format(count=due)
    return _("The course is done"), _("Puzzles"), _("Each one is chosen to suit your rating.")


# The rating


def level_name(rating: int) -> str:
    return _(_LEVELS[level(rating)])


def rating_words(rating: int) -> str:
    return _("{level}, rated {rating}").format(level=level_name(rating), rating=rating)


def rating_change(ratings: Sequence[int]) -> str:
    """The latest, and how far it has just moved."""
    change = f" ({ratings[-1] - ratings[-2]:+})".replace("-", "−") if ratings[1:] else ""
    return rating_words(ratings[-1]) + change if ratings else ""
