"""Reads the reason for a loss as a doubter would: from its English and the table, with no search.

Each sentence must be so on the table. Together they must shut every way out of every card that
they call held, in every case, and lock in a card that the opening named.
"""

import re
from collections import defaultdict

import fan
from fan import Card, parse_card
from tests.coach import loss_checker  # noqa: F401
from tests.coach.checker import TALLY, _written, check, fan_with, is_home, lower, over, reach

_CARD = r"\b[2-9TJQKA][HCDS]\b"
_STEPS = {}


def check_reason(tellings, before, move=None):
    """Whether it is a whole proof. Raises if it is untrue, or has a gap that it does not own to."""
    opening, *pages = tellings
    check([opening], before, move)
    reader = Reader(opening.position, _cards(_sentences(opening)[0]))
    try:
        for page in tellings:
            assert set(_cards(_written(page.text))) <= set(page.marks), "A card is not marked."
            assert page.position == opening.position
        for page in pages:
            reader.read(page)
        return reader.finish()
    except AssertionError as error:
        told = "\n".join(telling.text for telling in tellings)
        raise AssertionError(f"{error}\n{told}\n{opening.position}") from error


def _sentences(telling):
    return re.split(r"(?<=\.) ", _written(telling.text))


def _cards(text):
    return [parse_card(word) for word in re.findall(_CARD, text)]


def step(*templates):
    """In a template, C is a card and CS a list. The step gets all the cards, in order."""

    def register(read):
        for template in templates:
            pattern = re.sub(r"\bCS\b", "C(?:, C)*", template)
            _STEPS[re.sub(r"\bC\b", lambda _: _CARD, pattern)] = read
        return read

    return register


class Reader:
    def __init__(self, position, doomed):
        self.at, self.doomed, self.page, self.marks = position, doomed, "", set()
        self.at_stake = doomed
        self.is_trusted = self.is_spent = False
        self.drawn = None  # the cards of which one has taken the draw
        self._start_proof()

    def _start_proof(self):
        # For a card and a way out: the cards that shut it by staying, and the case that it needs.
        self.shut = defaultdict(list)
        self.guests = defaultdict(set)
        self.known = set()  # of every win: (card, parent, whether the parent stays for the card)
        self.choice = self.supposed = self.host = self.last = None
        self.held = set()  # the cards spoken of in this case
        self.buried = set()  # those that it counts on staying covered

    def read(self, page):
        sentences, self.page, self.marks = _sentences(page), page.text, set(page.marks)
        assert 1 <= len(sentences) <= 2, page.text
        for sentence in sentences:
            reads = [read for pattern, read in _STEPS.items() if re.fullmatch(pattern, sentence)]
            assert reads, f"An unknown sentence: {sentence}"
            assert reads[0](self, *_cards(sentence)) is not False, f"Untrue: {sentence}"
            TALLY["sentences"] += 1

    def finish(self):
        if not self.is_trusted:
            assert not self.at.redeals and (not self.at.draws or self.drawn), "The draw is left."
            self._end_proof()
            assert not self.buried.intersection(self.drawn or ()), "One draw undoes both."
        return not self.is_trusted

    def _end_proof(self):
        assert not self.supposed, "A case is left open."
        self._must_be_a_knot()
        assert any(map(self._is_locked_in, self.doomed)), "No card of the opening is locked in."

    # What follows from the sentences so far

    def _must_be_a_knot(self):
        assert self.held, "No card is held."
        for card in self.held:
            guests = (g for g in self.guests[card] if self._holds((g, card, True)))
            hosts = any(self._is_shut(g, "comes") or self._has_no_way(g, card) for g in guests)
            assert hosts or self._has_no_way(card), f"The {card} has a way out."

    def _has_no_way(self, card, host=None):
        variant = self.at.variant
        ways = {"home", *variant.parents(card)} - {host}
        ways |= {"space"} if variant.fills_space(card) else set()
        ways |= {"cell"} if variant.cells and (host or card not in self.at.cells) else set()
        return all(self._is_shut(card, way) for way in ways)

    def _is_shut(self, card, way):
        return any(by <= self.held and self._holds(case) for by, case in self.shut[card, way])

    def _holds(self, case):
        """A case is a supposition, or the card that would be lost by ignoring a pin."""
        if isinstance(case, Card):
            return self._is_among(case, self.at_stake)
        return case is None or case == self.supposed or case in self.known

    def _is_locked_in(self, card):
        return any(
            c in self.held
            or (
                self.held.intersection(over(self.at, c)) and (not self.at.draws or c in self.buried)
            )
            for c in (card, *lower(self.at, card))
        )

    def _is_among(self, card, cards):
        """Whether losing this card loses one of those."""
        return any(card == other or card in lower(self.at, other) for other in cards)

    def _note(self, card, way, *by, case=None):
        if self.host and self.host[0] != card:
            self.host = None
        if not self.host:
            self.held.add(card)
        self.last = card
        self.shut[card, way].append((set(by), case))
        return way in ("home", "cell", "comes") or way in self.at.variant.parents(card)

    def _covers(self, top, card):
        self.buried.add(card)
        return top in over(self.at, card)

    def _has_no_room(self, card):
        cards, limit = fan_with(self.at, card), self.at.variant.fan_limit
        return bool(cards and limit) and cards.index(card) + 1 >= limit and not self.at.draws

    # A card's ways out

    @step(
        "The C goes home only after the C, which lies under it.",
        "The C goes home only after the C, which lies under the C.",
    )
    def _home_covered(self, card, needs, top=None):
        top = top or card
        return self._stuck_too(card, needs, top) and self._covers(top, needs)

    @step("The C goes home only after the C, which is stuck too.")
    def _stuck_too(self, card, needs, top=None):
        return self._note(card, "home", top or needs) and needs in lower(self.at, card)

    @step(
        "The C cannot go on the C, which lies under it.",
        "The C cannot go on the C, which lies under the C.",
    )
    def _parent_covered(self, card, parent, top=None):
        return self._note(card, parent, top or card) and self._covers(top or card, parent)

    @step("The C cannot go on the C, which is home.")
    def _parent_home(self, card, parent):
        return self._note(card, parent) and is_home(self.at, parent)

    @step("The C cannot go on the C, which is stuck in a cell.")
    def _parent_in_cell(self, card, parent):
        return self._note(card, parent, parent) and parent in self.at.cells

    @step("The C cannot go on the C, which is stuck in a full fan.")
    def _parent_full(self, card, parent):
        return self._note(card, parent, parent) and self._has_no_room(parent)

    @step("In this game it has nowhere else to go.")
    def _only_home(self):
        variant, card = self.at.variant, self.last
        return not (variant.parents(card) or variant.fills_space(card) or variant.cells)

    @step("The C needs a free cell, and the cells hold these: CS.")
    def _cells_full(self, card, *cards):
        return self._note(card, "cell", *cards) and cards == self.at.cells

    @step(
        "Every card that the C could go on is home.",
        "Every card that the C could go on is home, or blocked by: CS.",
    )
    def _crowd(self, card, *cards):
        def is_blocked(parent):
            is_full = parent in cards and (parent in self.at.cells or self._has_no_room(parent))
            return (
                is_home(self.at, parent) or is_full or any(self._covers(c, parent) for c in cards)
            )

        parents = self.at.variant.parents(card)
        return all(self._note(card, parent, *cards) and is_blocked(parent) for parent in parents)

    @step("The C must wait for the C to move, or it locks in the C.")
    def _pin(self, card, parent, low):
        variant = self.at.variant
        self.buried.add(parent)
        has_no_other_way = variant.parents(card) == (parent,) and not variant.cells
        return (
            self._note(card, parent, parent, case=low)
            and has_no_other_way
            and low in lower(self.at, card)
            and self._covers(parent, low)
        )

    # Cases

    @step("The C either moves first, or stays for the C to go on it.")
    def _split(self, parent, card):
        assert not self.supposed, "A case is left open."
        self.choice, self.held, self.host = (card, parent), set(), None
        self.buried.add(parent)
        return parent in self.at.variant.parents(card) and card not in over(self.at, parent)

    @step("Suppose that it stays.")
    def _stays(self):
        self.supposed = (*self.choice, True)

    @step("Suppose that it moves first.")
    def _moves_first(self):
        self.supposed = (*self.choice, False)

    @step("The C must wait for the C, which in this case moves first.")
    def _too_soon(self, card, parent):
        case = card, parent, False
        return self._note(card, parent, parent, case=case) and self._holds(case)

    @step("With the C on it, the C cannot move until the C does.")
    def _hosts(self, card, parent, again):
        self.host = card, parent
        self.held.add(parent)
        self.guests[parent].add(card)
        return again == card and self._holds((card, parent, True))

    @step(
        "The C stays for the C, which is stuck too.",
        "The C stays for the C, which lies under the C.",
    )
    def _never_comes(self, parent, card, top=None):
        is_so = self._hosts(card, parent, card) and self._note(card, "comes", top or card)
        self.host = None
        return is_so and (not top or self._covers(top, card))

    @step("The C is held just as before.", "These cards are held just as before: CS.")
    def _recalled(self, *cards):
        self.held.update(cards)

    @step(r"So \d+ cards all wait for each other, and none is free to go first.")
    def _tied(self):
        self._must_be_a_knot()
        return self.marks == self.held and f"So {len(self.held)} cards" in self.page

    @step("In this case the C is locked in.", "In this case one of these is locked in: CS.")
    def _case_lost(self, *cards):
        self.at_stake = cards
        self._must_be_a_knot()
        self.at_stake, self.is_spent = self.doomed, True
        is_named = all(self._is_among(card, self.doomed) for card in cards)
        return is_named and any(map(self._is_locked_in, cards))

    @step("That leaves the other case: the C stays for the C.")
    def _so_it_stays(self, parent, card, stays=True):
        is_so = self.is_spent and self.supposed == (card, parent, not stays)
        self.known.add((card, parent, stays))
        self.supposed, self.held, self.host, self.is_spent = None, set(), None, False
        return is_so

    @step("That leaves the other case: the C moves before the C goes on it.")
    def _so_it_moves(self, parent, card):
        return self._so_it_stays(parent, card, stays=False)

    # The draw

    @step("The draw can free only one card.", "First see what happens without it.")
    def _one_draw(self):
        return self.at.draws == 1

    @step("Only drawing the C could undo that.", "Only drawing one of these could undo that: CS.")
    def _draw_for(self, *cards):
        self._end_proof()
        is_so, self.drawn = self.buried <= set(cards), cards
        self._start_proof()
        return is_so

    @step("But then there is none left for what follows.")
    def _draw_spent(self):
        return bool(self.drawn) and self.at.draws == 1

    # The end

    @step(
        "However you play, the C never gets home.",
        "However you play, one of these never gets home: CS.",
    )
    def _conclusion(self, *cards):
        return list(cards) == self.doomed

    @step("No card can move.")
    def _no_move(self):
        self.is_trusted = True
        return not fan.legal_moves(self.at)

    @step("I have no short proof of this.", "I know it from trying every order of moves.")
    def _no_proof(self):
        self.is_trusted = True
        return reach(self.at) == 0
