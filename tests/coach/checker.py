"""Reads the coach's English as a player would, and checks each claim against the table.

It sees only the sentences, the public API and the game's declaration: nothing of `fan.coach`. A
sentence that it does not know fails.
"""

import re
from collections import Counter
from functools import lru_cache, reduce
from itertools import takewhile

import fan
from fan import Card, parse_card, parse_move

CLAIMS = {}
TALLY = Counter()
UNPROVED = []  # positions whose search was cut off, during the sentence being checked
_LETTERS = str.maketrans("♥♣♦♠", "HCDS", "\ufe0e")
_FIELDS = {
    "C": r"(\w\w)",
    "CS": r"(\w\w(?:, \w\w)+)",
    "M": r"(\w\w-\w+)",
    "MS": r"(\w\w-\w+(?:, \w\w-\w+)*)",
    "N": r"(\d+)",
}
_READERS = {
    "C": parse_card,
    "CS": lambda text: [parse_card(word) for word in text.split(", ")],
    "M": parse_move,
    "MS": lambda text: [parse_move(word) for word in text.split(", ")],
    "N": int,
}
MOST_STATES = 400


class UndecidedError(Exception):
    """A claim is about a position that is too hard to solve afresh."""


def check(tellings, before, move=None, line=()):
    """`move` is the mistake or the hint told of, and `line` the play that the coach found."""
    story = Story(before, move, line)
    for telling in tellings:
        sentences = re.split(r"(?<=\.) ", _written(telling.text))
        assert 1 <= len(sentences) <= 2, telling.text
        assert not set(telling.spoken) & set("♥♣♦♠{}"), telling.spoken
        story.shown = telling.position
        for sentence in sentences:
            _check_sentence(story, sentence)
        named = {
            parse_card(word) for word in re.findall(r"\b[2-9TJQKA][HCDS]\b", " ".join(sentences))
        }
        assert all(card.name in telling.spoken for card in named), telling.spoken
        assert not named or telling.marks or telling.arrows, telling.text


def _written(text):
    text = re.sub(r"10(?=[HCDS])", "T", text.translate(_LETTERS))
    for words, sign in (" onto ", "-"), (" to a space", "-E"), (" to a cell", "-C"):
        text = re.sub(rf"(?<=\b\w[HCDS]){words}", sign, text)
    return re.sub(r"(?<![Tt]he )\b(\w[HCDS]) home", r"\1-F", text)


def _check_sentence(story, sentence):
    for pattern, (fields, holds) in CLAIMS.items():
        if match := re.fullmatch(pattern, sentence):
            values = (_READERS[f](text) for f, text in zip(fields, match.groups(), strict=True))
            UNPROVED.clear()
            assert holds(story, *values), f"{sentence}\n{story.move}\n{story.before}"
            TALLY.update({"sentences": 1, "not exhausted": bool(UNPROVED)})
            return
    raise AssertionError(f"An unknown sentence: {sentence}")


def claim(*templates):
    def register(holds):
        for template in templates:
            pattern = re.sub(r"<(\w+)>", lambda field: _FIELDS[field[1]], template)
            CLAIMS[pattern] = re.findall(r"<(\w+)>", template), holds
        return holds

    return register


class Story:
    """What the sentences so far have been about."""

    def __init__(self, before, move, line):
        self.line = line
        self.before = self.shown = before
        self.move = move
        self.after = fan.play(before, move) if move else before
        self.subject = self.trap = self.missed = self.better = None
        self.gain = []  # claims about the coach's move, to check once it has been spelt out


# Plain reasoning


def is_card_move(move):
    return isinstance(move, fan.Move)


def place(move):
    return str(move.to).rstrip("0123456789") if not isinstance(move.to, Card) else move.to


def same(move, other):
    return (move.card, place(move)) == (other.card, place(other))


def fan_with(position, card):
    return next((cards for cards in position.fans if card in cards), ())


def over(position, card):
    cards = fan_with(position, card)
    return cards[cards.index(card) + 1 :] if cards else ()


def is_home(position, card):
    return not fan_with(position, card) and card not in position.cells


def lower(position, card):
    cards = (Card(rank, card.suit) for rank in range(1, card.rank))
    return [other for other in cards if not is_home(position, other)]


@lru_cache(maxsize=1000)
def reach(position):
    """The cards that best play has home before it redeals; with no redeal left, 52 or 0."""
    result = fan.solve(position)
    if result.verdict == "unknown":
        raise UndecidedError(position)
    if not position.redeals:
        return 52 * (result.verdict == "won")
    moves = takewhile(is_card_move, result.moves)
    return sum(position.foundations) + sum(place(move) == "F" for move in moves)


def left_by(position, move):
    return reach(fan.play(position, move)) if is_card_move(move) else sum(position.foundations)


def keeps(position, *moves):
    return reach(reduce(fan.play, moves, position)) == reach(position) and (
        position.redeals or reach(position)
    )


# A mistake


def _built(s, card, parent):
    return s.move == (card, parent) and s.shown == s.after and over(s.after, parent) == (card,)


claim("The <C> now covers the <C>.", "The <C> took the place on the <C>.")(_built)


@claim("The <C> covers the <C>, which had to move first.")
def _had_to_move(s, card, parent):
    # Only this card could use the parent, which cannot go home before it.
    only = [
        c
        for c in (Card(r, u) for r in range(1, 14) for u in "HCDS")
        if parent in s.before.variant.parents(c)
    ]
    return _built(s, card, parent) and only == [card] and card in lower(s.before, parent)


@claim("The <C> lies over the <C>, which must go home before it.")
def _lies_over(s, parent, low):
    s.subject = parent
    return parent in over(s.shown, low) and low in lower(s.shown, parent)


claim("The <C> now pins it there.")(lambda s, card: _built(s, card, s.subject))
claim("The <C> took a space.")(lambda s, card: (s.move.card, place(s.move)) == (card, "E"))
claim("The <C> took up a cell.")(lambda s, card: (s.move.card, place(s.move)) == (card, "C"))
claim("The <C> went home, so nothing can be built on it now.")(
    lambda s, card: s.move.card == card and is_home(s.shown, card)
)
claim("That spends the draw on the <C>.")(
    lambda s, card: s.move.card == card and s.after.draws < s.before.draws
)
claim("The <C> filled this fan, so nothing more can go on it.")(
    lambda s, card: (
        s.move.card == card and len(fan_with(s.shown, card)) == s.shown.variant.fan_limit
    )
)
claim("The <C> left its fan empty, and that room is gone for good.")(
    lambda s, card: (
        s.move.card == card
        and (card,) in s.before.fans
        and not s.before.variant.fills_space(Card(13, "H"))
    )
)


@claim("Right move, too early.")
def _too_early(s):
    s.gain.append(lambda start, moves: keeps(start, *moves, s.move))
    return True


@claim("The redeal comes while the <C> can still go home.")
def _redealt(s, card):
    s.missed = lambda _, move: (move.card, place(move)) == (card, "F")
    return not is_card_move(s.move)


@claim("I would have found a way to move the <C> first.")
def _moved_first(s, first):
    s.missed = lambda _, move: move.card == first
    return True


def _kept_for(template, uses):
    @claim(template)
    def kept(s, card):
        s.missed = lambda at, move: move.card == card and uses(s, at, move)
        return card != s.move.card


def _lands_above(s, at, move):
    return move.to == s.move.to or s.move.card in fan_with(at, move.to)


_kept_for("I would have kept that space for the <C>.", lambda s, at, m: place(m) == "E")
_kept_for("I would have kept that cell for the <C>.", lambda s, at, m: place(m) == "C")
_kept_for("I would have kept that place for the <C>.", lambda s, at, m: m.to == s.move.to)
_kept_for("I would have kept that room for the <C>.", _lands_above)
_kept_for("I would have saved it for the <C>.", lambda s, at, m: over(at, m.card))
_kept_for(
    "I would have left it on the table, for the <C> to go on.", lambda s, at, m: m.to == s.move.card
)


def _gain(template, holds):
    """A claim about the place that the mover leaves, checked when the move is made."""

    @claim(template)
    def gains(s, *cards):
        def true_of(start, moves):
            at = reduce(fan.play, moves[:-1], start)
            return holds(at, fan_with(at, moves[-1].card)[:-1], moves[-1].card, *cards)

        s.gain.append(true_of)
        return (s.missed and not s.better) or true_of(s.before, [s.better or s.move])


_gain("That frees the <C>.", lambda at, rest, mover, card: rest[-1:] == (card,))
_gain(
    "That uncovers the <C> for the <C>.",
    lambda at, rest, mover, parent, card: (
        rest[-1:] == (parent,) and parent in at.variant.parents(card) and not is_home(at, card)
    ),
)
_gain("That clears a cell for the <C>.", lambda at, rest, mover, card: mover in at.cells)
_gain(
    "That opens a space for the <C>.",
    lambda at, rest, mover, card: (mover,) in at.fans and at.variant.fills_space(card),
)


@claim("Better: <MS>.")
def _better(s, moves):
    at = reduce(fan.play, moves[:-1], s.before)
    return (
        s.shown == s.before
        and keeps(s.before, *moves)
        and s.missed(at, moves[-1])
        and all(holds(s.before, moves) for holds in s.gain)
    )


@claim("Better: <M> first.")
def _better_first(s, move):
    s.missed, s.better = lambda *_: True, move
    return _better(s, [move]) and not same(move, s.move)


claim("Better: <MS>, and only then <M>.")(
    lambda s, moves, move: (
        same(move, s.move) and _better(s, moves) and keeps(s.before, *moves, move)
    )
)


@claim("Better: start with <M>, and work towards <M>.")
def _start_with(s, first, last):
    # Too long to spell out, so the line comes from the caller.
    moves = s.line
    return same(moves[0], first) and same(moves[-1], last) and _better(s, list(moves))


@claim("<N> cards? could be home in this deal; after that move, <N>.")
def _cost(s, most, left):
    return (
        s.before.redeals
        and left < most == reach(s.before)
        and left == left_by(s.before, s.trap or s.move)
    )


claim("That gives up a win in this deal: only <N> of the cards can then be home.")(
    lambda s, left: _cost(s, 52, left)
)
claim("Now no order of moves brings every card home.")(lambda s: reach(s.after) == 0)

# A hint


@claim("Play <M>.")
def _play(s, move):
    return same(move, s.move) and not over(s.before, move.card) and keeps(s.before, move)


claim("Send the <C> home.")(lambda s, card: _play(s, parse_move(f"{card}-F")))
claim("Use the draw: <M>.")(
    lambda s, move: same(move, s.move) and over(s.before, move.card) and keeps(s.before, move)
)


@claim("Look for a way to dig out the <C>.")
def _dig(s, card):
    return over(s.before, card) and is_home(reduce(fan.play, s.line, s.before), card)


@claim("My plan: <MS>.", "My plan begins: <MS>.")
def _plan(s, moves):
    s.subject = moves
    return same(moves[0], s.move) and keeps(s.before, *moves)


@claim("Then the <C> can go home.")
def _then_home(s, card):
    return over(s.before, card) and keeps(s.before, *s.subject, parse_move(f"{card}-F"))


@claim("After <N> moves the <C> can go home.")
def _home_after(s, count, card):
    # Too long to spell out, so the moves come from the caller.
    *moves, last = s.line[: count + 1]
    begins = all(map(same, s.subject, moves))
    return begins and same(last, parse_move(f"{card}-F")) and keeps(s.before, *moves, last)


claim("Play <M>, digging for the <C>.")(lambda s, move, card: _play(s, move) and _dig(s, card))
claim(
    "Redeal: no more cards can go home in this deal.",
    "See whether any card can still get home in this deal.",
)(lambda s: s.before.redeals and reach(s.before) == sum(s.before.foundations))
claim("Look for a good use of the draw.")(lambda s: s.after.draws < s.before.draws)
claim("Look for a card that can go home.")(lambda s: place(s.move) == "F")
claim("Look at the <C>.")(lambda s, card: card == s.move.card)
claim("Nothing is at stake yet: any card that can move is safe to play.")(
    lambda s: all(keeps(s.before, m) for m in filter(is_card_move, fan.legal_moves(s.before)))
)


def _trap(s, move, redeals):
    s.trap = move
    return bool(s.before.redeals) == redeals and left_by(s.before, move) < reach(s.before)


claim("A real choice: <M> would lose.")(lambda s, move: _trap(s, move, False))
claim("A real choice: <M> would cost you cards.")(lambda s, move: _trap(s, move, True))
claim("It would pin the <C> over a lower card of its suit.")(
    lambda s, card: s.trap.to == card and set(lower(s.before, card)) & set(fan_with(s.before, card))
)
claim("It would cover the <C> too soon.")(lambda s, card: s.trap.to == card)
claim("I need that place for the <C>.")(
    lambda s, card: card != s.trap.card and (card, s.trap.to) in s.line
)
claim("I need that space for the <C>.")(
    lambda s, card: (
        card != s.trap.card and place(s.trap) == "E" and parse_move(f"{card}-E") in s.line
    )
)
claim("I still need the <C> to build on.")(
    lambda s, card: s.trap.card == card and any(move.to == card for move in s.line)
)
claim("It would waste a cell.")(lambda s: place(s.trap) == "C")
claim("It would waste the draw.")(lambda s: over(s.before, s.trap.card))
claim("It would leave no room for the <C>.")(
    lambda s, card: any(m.card == card and isinstance(m.to, Card) for m in s.line)
)
