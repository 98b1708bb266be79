"""Reads the method's English, and checks each sentence against the cards with the engine alone."""

import re
from collections import Counter
from functools import reduce
from random import Random
from typing import NamedTuple

import fan
from fan import method
from fan.engine import rules
from fan.engine.cards import DECK, KING, Card
from fan.engine.moves import HOME, REDEAL, Cell, EmptyFan
from fan.engine.piles import pile_of
from fan.engine.position import Position
from fan.text.cards import brief
from fan.text.method import tell_advice, tell_needs, tell_objection
from fan.text.telling import move_label

CARDS = {brief(card): card for card in DECK}
A_CARD = "(?:10|[2-9AJQK])[♥♣♦♠]\ufe0e"


class Scene(NamedTuple):
    """What a sentence may speak of."""

    at: Position  # on the table
    move: object = None
    line: tuple = ()  # the chain that is advised, or the one that is objected to
    then: tuple = ()
    better: tuple = ()  # the advised chain, beside one that is objected to

    @property
    def end(self):
        return after(self.at, self.line)

    def goes(self, card, kind):
        return any(move.card == card and isinstance(move.to, kind) for move in self.line)

    def lands(self, card, parent):
        return (card, parent) in self.line and parent in self.at.variant.parents(card)

    def under(self, card, *covers):
        return self.at.covers(card)[::-1] == covers

    def leaves_for(self, card, other, kind):
        """Whether `other` takes the very pile that `card` has left."""
        position, pile = self.at, None
        for move in self.line:
            if move.card == card:
                pile = pile or pile_of(position, card)
            position = rules.play(position, move)
            if move.card == other and isinstance(move.to, kind) and pile:
                return pile_of(position, other) == pile or pile_is_empty(position, pile)
        return False


def after(position, moves):
    return reduce(rules.play, moves, position)


def moves_on_for(scene, card, other):
    first = next(at for at, move in enumerate(scene.line, 1) if move.card == card)
    later = scene._replace(at=after(scene.at, scene.line[:first]), line=scene.line[first:])
    return later.leaves_for(card, other, Cell | EmptyFan)


def pile_is_empty(position, pile):
    return all(pile_of(position, card) != pile for card in DECK)


def beneath(position, card):
    return next((fan[: fan.index(card)] for fan in position.fans if card in fan), ())


def over_lower(position, card):
    return any(other.rank < card.rank for other in beneath(position, card))


def is_before(position, lower, card):
    return lower.suit == card.suit and lower.rank < card.rank and not position.is_home(lower)


def must_move(position, card):
    return any(is_before(position, other, card) for other in beneath(position, card))


def is_loose(position, card):
    under = beneath(position, card)
    return bool(under) and under[-1] not in position.variant.parents(card)


def loose(position):
    return sum(is_loose(position, card) for card in DECK)


def blockers(position):
    return sum(over_lower(position, card) for card in DECK)


def stuck_cards(position):
    """The cards that stay put even if every uncovered card could take any number of children."""
    gone, variant = set(), position.variant
    can_pin = position.redeals or position.draws or len(variant.parents(DECK[0])) > 1

    def is_clear(card):
        return gone.issuperset(position.covers(card))

    def can_leave(card):
        lower = [c for c in DECK if is_before(position, c, card)]
        parents = [p for p in variant.parents(card) if not position.is_home(p) and is_clear(p)]
        return (
            variant.fills_space(card)
            or gone.issuperset(lower)
            or any(can_pin or p in gone or not must_move(position, p) for p in parents)
        )

    cards = {card for fan in position.fans for card in fan}
    while movers := {card for card in cards - gone if is_clear(card) and can_leave(card)}:
        gone |= movers
    return cards - gone


def shuts_in(s, card, holder):
    return holder in s.end.covers(card) and holder in stuck_cards(s.end)


def is_unneeded(s):
    """Each child is home, could go home instead, or is a King with a fan to itself."""
    return all(
        not rules.predecessor(s.at, child) or (child.rank == KING and not beneath(s.at, child))
        for child in s.at.variant.children(s.move.card)
    )


def has_spaces(s):
    kings = [c for c in DECK if c.rank == KING and (beneath(s.at, c) or c in s.at.cells)]
    return s.at.fans.count(()) >= len(kings)


def has_nowhere_better(s, parent):
    """It has no move, or lies in a run from the foot of its fan."""
    run = (*beneath(s.at, parent), parent)
    is_firm = not any(is_loose(s.at, card) for card in run)
    return is_firm or set(s.at.variant.parents(parent)) <= set(run)


def will_cover(s, card, other):
    return any(card in after(s.at, s.line[:n]).covers(other) for n in range(len(s.line)))


def leads(s, card, child):
    moved = [move.card for move in s.line[: s.line.index((child, card))]]
    return over_lower(s.at, card) and card in moved


def can_get_home(position, card):
    chain = method.needs(position, card).chain
    return bool(chain) and after(position, chain.moves).is_home(card)


def takes_home(s, count):
    return after(s.end, s.then).cards_home == s.end.cards_home + count


def is_parent(s, card, parent):
    return parent in s.at.variant.parents(card)


def holds(s, card, under):
    return under in s.at.covers(card)


# In a pattern, @ is a card, @@ a list of them, # a number, and * any words.
CLAIMS = {
    "Send the @ home.": lambda s, c: s.move == (c, HOME) and not rules.is_draw(s.at, s.move),
    "Play *.": lambda s, words: words == move_label(s.move) and not rules.is_draw(s.at, s.move),
    "Use the draw: *.": lambda s, words: (
        words == move_label(s.move) and rules.is_draw(s.at, s.move)
    ),
    "Redeal: no more cards can go home in this deal.": lambda s: fan.solve(s.at).moves[0] == REDEAL,
    "Going home is always safe in this game.": lambda s: all(
        parent.suit == card.suit for card in DECK for parent in s.at.variant.parents(card)
    ),
    "No card lies over a lower one, so all the rest can follow.": lambda s: (
        not any(over_lower(s.at, card) for card in DECK)
    ),
    "That is safe: no card needs it to build on.": is_unneeded,
    "That is free: there is a space for every King that needs one.": has_spaces,
    "That is free: the @ has nowhere better to go.": has_nowhere_better,
    "Now is the time: I see no other way forward.": lambda s: (
        not any(rules.play(s.at, m).cards_home > s.at.cards_home for m in plain_moves(s.at))
    ),
    "That starts a chain that takes the @ home.": lambda s, c: (
        s.line[0] == s.move and s.end.is_home(c) and not s.at.is_home(c)
    ),
    "That starts a chain that gets the @ out of the way.": lambda s, c: (
        s.line[0] == s.move and pile_of(s.end, c) != pile_of(s.at, c)
    ),
    "That uncovers the @.": lambda s, c: s.under(c, s.move.card),
    "That empties its fan.": lambda s: (s.move.card,) in s.at.fans,
    "That frees its cell.": lambda s: s.move.card in s.at.cells,
    "The @ lies under the @.": Scene.under,
    "The @ lies under the @ and the @.": Scene.under,
    "The @ lies under these cards: @@.": Scene.under,
    "The @ goes home next.": lambda s, c: s.at.home_rank(c.suit) == c.rank - 1,
    "The @ can go home after the @.": lambda s, c, b: (
        b == Card(c.rank - 1, c.suit) and s.end.is_home(c)
    ),
    "The @ needs a free cell.": lambda s, c: s.goes(c, Cell),
    "The @ needs a space.": lambda s, c: s.goes(c, EmptyFan),
    "The @ can go on the @.": lambda s, c, p: s.lands(c, p) and s.under(p),
    "The @ needs the @, under the @.": lambda s, c, p, *on: s.lands(c, p) and s.under(p, *on),
    "The @ needs the @, under the @ and the @.": lambda s, c, p, *on: (
        s.lands(c, p) and s.under(p, *on)
    ),
    "The @ needs the @, under these cards: @@.": lambda s, c, p, *on: (
        s.lands(c, p) and s.under(p, *on)
    ),
    "By then the @ will cover the @.": will_cover,
    "Move the @ first, or the @ will lock it over a lower card.": leads,
    "The @ has to leave its fan, to make a space for the @.": lambda s, c, k: s.leaves_for(
        c, k, EmptyFan
    ),
    "The @ has to leave its cell, to make room for the @.": lambda s, c, k: s.leaves_for(
        c, k, Cell
    ),
    "The @ will have to move a second time, to make room for the @.": moves_on_for,
    "So play *.": lambda s, words: words == ", ".join(map(move_label, s.line)) and s.end,
    "Safe moves then take # more cards home.": takes_home,
    "Safe moves then take # more card home.": takes_home,
    "Why not the chain that starts with *?": lambda s, words: (
        words == move_label(s.line[0]) and s.line[1:]
    ),
    "Why not *?": lambda s, words: words == ", ".join(map(move_label, s.line)),
    "Do not redeal yet.": lambda s: fan.solve(s.at).moves[0] != REDEAL,
    "The @ can still get home in this deal.": lambda s, c: can_get_home(s.at, c),
    "The @ still has to move, and may need to land on the @.": lambda s, c, p: (
        is_parent(s, c, p) and s.end.is_home(p) and must_move(s.at, c)
    ),
    "You can dig out the @ now, but after that move I see no way to it.": lambda s, c: (
        can_get_home(s.at, c) and not can_get_home(s.end, c)
    ),
    "With the @ home, its suit would be far ahead of the slowest one.": lambda s, c: (
        s.end.is_home(c) and c.rank > min(s.end.foundations) + 2
    ),
    "It would empty the fan of the @, and an empty fan takes no card.": lambda s, c: (
        not beneath(s.at, c) and not s.end.fans[s.at.fan_of(c)]
    ),
    "It would leave more cards over lower ones, such as the @.": lambda s, c: (
        over_lower(s.end, c) and blockers(s.end) > blockers(after(s.at, s.better))
    ),
    "It would uncover fewer cards: the @ would still be in the way.": lambda s, c: (
        beneath(s.end, c) == beneath(s.at, c) and loose(s.end) > loose(after(s.at, s.better))
    ),
    "It would leave the @ in a cell.": lambda s, c: c in s.end.cells,
    "It would leave a card on the @, locking it over the cards beneath.": lambda s, c: (
        is_loose(s.end, c) and is_parent(s, s.end.covers(c)[0], c)
    ),
    "It would bring fewer cards home: the @ would have to wait.": lambda s, c: (
        not s.end.is_home(c) and s.end.cards_home < after(s.at, s.better).cards_home
    ),
    "The @ lies over a lower card, and would be locked there.": lambda s, c: (
        s.line[0].to == c and over_lower(s.at, c)
    ),
    "It would pin the @ over the @.": lambda s, holder, c: shuts_in(s, c, holder),
    "It would shut in the @, under the @.": shuts_in,
    "It would spend the draw while other moves are left.": lambda s: (
        rules.is_draw(s.at, s.line[0]) and rules.has_plain_move(s.at)
    ),
    "The @ goes home only after the @, which lies under it.": lambda s, c, b: (
        is_before(s.at, b, c) and holds(s, b, c)
    ),
    "The @ goes home only after the @, which is stuck too.": lambda s, c, b: (
        is_before(s.at, b, c) and b in stuck_cards(s.at)
    ),
    "The @ goes home only after the @, which lies under the @.": lambda s, c, b, u: (
        is_before(s.at, b, c) and holds(s, b, u)
    ),
    "The @ cannot go on the @, which is home.": lambda s, c, p: (
        is_parent(s, c, p) and s.at.is_home(p)
    ),
    "The @ cannot move to the @, which lies under it.": lambda s, c, p: (
        is_parent(s, c, p) and holds(s, p, c)
    ),
    "The @ would pin the @, which has to move first.": lambda s, c, p: (
        s.at.variant.parents(c) == (p,) and must_move(s.at, p)
    ),
    "The @ needs the @, which lies under the @.": lambda s, c, p, u: (
        is_parent(s, c, p) and holds(s, p, u)
    ),
    "A King can go nowhere but home.": lambda s: not s.at.variant.fills_space(Card(KING, "S")),
    "So these cards wait for each other, and none can go first.": lambda s: (
        len(stuck_cards(s.at)) > 1
    ),
    "The @ is home.": lambda s, c: s.at.is_home(c),
    "I can trace no short way to uncover the @ yet.": lambda s, c: s.at.covers(c),
    "I can trace no good way to move the @ yet.": lambda s, c: (
        not s.at.covers(c) and rules.refusal(s.at, fan.Move(c, HOME))
    ),
}


def plain_moves(position):
    return [m for m in rules.legal_moves(position) if not rules.is_draw(position, m)]


def _regex(pattern):
    parts = {
        "@@": f"((?:{A_CARD}(?:, )?)+)",
        "@": f"({A_CARD})",
        "#": r"(\d+)",
        "*": "(.+)",
        ".": r"\.",
        "?": r"\?",
    }
    return re.compile(re.sub(r"@@|[@#*.?]", lambda found: parts[found[0]], pattern))


_REGEXES = {pattern: _regex(pattern) for pattern in CLAIMS}


def check_sentence(scene, sentence):
    """The pattern that it has, once it is seen to be true."""
    for pattern, regex in _REGEXES.items():
        if found := regex.fullmatch(sentence):
            if "@" in pattern:
                values = [CARDS[card] for card in re.findall(A_CARD, sentence)]
            else:
                values = [int(group) if "#" in pattern else group for group in found.groups()]
            assert CLAIMS[pattern](scene, *values), f"{sentence}\n{scene}"
            return pattern
    raise AssertionError(f"Nothing checks: {sentence}")


def check(tellings, scene):
    for telling in tellings:
        sentences = re.split(r"(?<=[.?]) ", telling.text)
        assert len(sentences) <= 2 and telling.position in (scene.at, scene.end)
        for sentence in sentences:
            yield check_sentence(scene._replace(at=telling.position), sentence)


def check_advice(position, advice):
    tellings, (move, _, _, chain, rival) = tell_advice(position, advice), advice
    line, then = (chain.moves, chain.then) if chain else ((), ())
    against = tell_objection(position, rival) if rival else []
    assert tellings[len(tellings) - len(against) :] == against
    yield from check(tellings[: len(tellings) - len(against)], Scene(position, move, line, then))
    yield from check(against, Scene(position, line=rival and rival.moves, better=line + then))


def check_questions(position, random):
    needs = method.needs(position, random.choice(DECK))
    line = needs.chain.moves if needs.chain else ()
    yield from check(tell_needs(position, needs), Scene(position, line=line))
    if objection := method.objection(position, random.choice(rules.legal_moves(position))):
        yield from check(tell_objection(position, objection), Scene(position, line=objection.moves))


def check_game(variant, number, asks=1):
    """The kinds of sentence met in a game by the method, which strays now and then.

    At the share `asks` of its turns, it is also asked about a card and a move.
    """
    position, random, met = fan.deal(variant, number), Random(number), Counter()
    while (advice := method.advise(position)) and met.total() < 3000:
        met.update(check_advice(position, advice))
        if advice.technique != method.Key.HOME and random.random() < asks:
            met.update(check_questions(position, random))
        strays = random.random() < 0.03
        position = fan.play(
            position, random.choice(fan.legal_moves(position)) if strays else advice.move
        )
    return met
