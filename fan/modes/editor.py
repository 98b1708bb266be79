"""Entering a game of real cards: each is tapped into its place, from those that are left."""

from functools import partial
from typing import TYPE_CHECKING

from fan.engine import rules
from fan.engine.cards import DECK, SUITS, Card
from fan.engine.deals import DEALT_LENGTH, is_shaped_as_dealt
from fan.engine.piles import cell_index, fan_index, fan_name, pile_of
from fan.engine.position import Position, unused_reserve
from fan.engine.variant import Variant
from fan.formats.codec import board_code
from fan.formats.faults import find_faults, impossible_builds, infer_homes
from fan.formats.links import Link
from fan.language import _
from fan.modes.mode import Mode
from fan.modes.scene import BRIEFLY, Button, Message, Panel, Scene
from fan.text.cards import Name, brief, index_of
from fan.text.rules import limit_words
from fan.text.telling import tell
from fan.text.words import pile_name

if TYPE_CHECKING:
    from fan.modes.stack import ModeStack

_MOST_CARDS_NAMED = 6


def blank_board(variant: Variant, redealt: Position | None = None) -> Position:
    fans = ((),) * variant.fan_count
    homes = (variant.starting_rank,) * len(SUITS)
    return (redealt or Position(variant, fans, homes, unused_reserve(variant)))._replace(fans=fans)


class Editor(Mode):
    def __init__(self, modes: "ModeStack", draft: Position) -> None:
        super().__init__(modes, modes.game.cursor)
        self._draft = draft
        self._pile = fan_name(max((n for n, fan in enumerate(draft.fans) if fan), default=0))
        if len(self._cards_in(self._pile)) >= DEALT_LENGTH:
            self._pile = self._next_empty_fan()
        self._earlier: list[tuple[Position, str]] = []

    def link(self) -> Link:
        return Link(self._draft.variant, edit=board_code(self._draft))

    def leave(self) -> None:
        super().leave()
        self.modes.draft = self._draft

    def _cards_in(self, pile: str) -> tuple[Card, ...]:
        if (cell := cell_index(pile)) is not None:
            return tuple(filter(None, self._draft.cells[cell : cell + 1]))
        return self._draft.fans[fan_index(pile) or 0]

    def _next_empty_fan(self) -> str:
        """After the present pile. If there is none, that pile stays."""
        fans, start = self._draft.fans, fan_index(self._pile) or 0
        order = [*range(start + 1, len(fans)), *range(start)]
        return next((fan_name(index) for index in order if not fans[index]), self._pile)

    @property
    def _placed(self) -> set[Card]:
        draft = self._draft
        return {card for pile in (*draft.fans, draft.cells) for card in pile if card}

    # Placing cards

    def _place(self, card: Card) -> None:
        """A fan of three is as it was dealt, so the next card starts another."""
        cards, variant = self._cards_in(self._pile), self._draft.variant
        is_cell = cell_index(self._pile) is not None
        if variant.fan_limit and len(cards) >= variant.fan_limit:
            self.modes.say(limit_words(variant), seconds=BRIEFLY)
            return
        self._fill(self._pile, (card,) if is_cell else (*cards, card))
        if is_cell or len(cards) + 1 == DEALT_LENGTH:
            self._pile = self._next_empty_fan()
        self.modes.show(None)

    def _take_back(self, card: Card) -> None:
        """The cards over it stay, so that one wrong card is one tap to mend."""
        self._pile = pile_of(self._draft, card)
        self._fill(
            self._pile, tuple(other for other in self._cards_in(self._pile) if other != card)
        )
        self.modes.show(None)

    def _fill(self, pile: str, cards: tuple[Card, ...]) -> None:
        draft = self._draft
        self._earlier.append((draft, self._pile))
        if (cell := cell_index(pile)) is not None:
            cells = (*draft.cells[:cell], cards[0] if cards else None, *draft.cells[cell + 1 :])
            self._draft = draft._replace(reserve=draft.reserve._replace(cells=cells))
        else:
            fans = list(draft.fans)
            fans[fan_index(pile) or 0] = cards
            self._draft = draft._replace(fans=tuple(fans))

    def _turn_to(self, pile: str) -> None:
        if fan_index(pile) is not None or cell_index(pile) is not None:
            self._pile = pile
            self.modes.show(None)

    def undo(self) -> None:
        if self._earlier:
            self._draft, self._pile = self._earlier.pop()
            self.modes.show(None)
        elif cards := self._cards_in(self._pile):  # after a reload
            self._take_back(cards[-1])
            self._earlier.clear()

    def redo(self) -> None:
        pass

    def restart(self) -> None:
        self._earlier.append((draft := self._draft, self._pile))
        empty = draft.reserve._replace(cells=(None,) * len(draft.cells))
        self._draft = blank_board(draft.variant, draft._replace(reserve=empty))
        self._pile = fan_name(0)
        self.modes.show(None)

    # Checking the board

    def _finish(self) -> None:
        draft = self._draft
        board = draft._replace(foundations=infer_homes(self._placed))
        if fault := next(find_faults(board), None):
            names = list(fault.cards[:_MOST_CARDS_NAMED])
            told = tell(draft, _("These cards have no place yet: {cards}."), cards=names)
            self.modes.show(Message(told.text, spoken=told.spoken))
        elif slip := next(impossible_builds(board), None):
            sentence = _("Neither the deal nor a move could put the {card} on the {under}.")
            told = tell(draft, sentence, card=slip[1], under=slip[2])
            anyway = Button(_("Play it anyway"), partial(self._ask_what_is_left, board))
            self.modes.show(Message(told.text, (anyway,), spoken=told.spoken))
        else:
            self._ask_what_is_left(board)

    def _ask_what_is_left(self, board: Position) -> None:
        """Only a whole new deal, or the layout after a known redeal, tells that by itself."""
        most, reserve = board.variant.redeals, board.reserve
        if is_shaped_as_dealt(board) or board.redeals < most:
            self._play(board)
        elif most:
            boards = (board._replace(reserve=reserve._replace(redeals=n)) for n in range(most + 1))
            answers = (Button(str(b.redeals), partial(self._ask_for_draws, b)) for b in boards)
            self.modes.say(_("How many redeals are left?"), *answers)
        else:
            self._ask_for_draws(board)

    def _ask_for_draws(self, board: Position) -> None:
        if board.can_draw:
            spent = board._replace(reserve=board.reserve._replace(draws=0))
            answers = (Button(str(b.draws), partial(self._play, b)) for b in (spent, board))
            self.modes.say(_("How many draws are left?"), *answers)
        else:
            self._play(board)

    def _play(self, board: Position) -> None:
        left = self.modes.session.round
        is_next_deal = left.is_redealt_by_hand and board.redeals < left.root.position.redeals

        def forget_draft() -> None:
            self.modes.draft = None
            if is_next_deal:
                self.modes.show(None)  # there is no other game to go back to

        self.modes.dealer.open(board.variant, board_code(board), "real", then=forget_draft)

    # The scene

    def scene(self) -> Scene:
        draft, placed = self._draft, self._placed
        left = [card for card in DECK if card not in placed and not draft.is_home(card)]
        cards = tuple(
            Button(
                brief(card).replace(index_of(card), f"{index_of(card)}\n"),
                partial(self._take_back if card in placed else self._place, card),
                f"suit-{card.suit}",
                spoken=str(Name(card)),
                is_chosen=card in placed,
                is_usable=not draft.is_home(card),
            )
            for card in DECK
        )
        if left:
            words = _("{pile}: tap its cards, from the deepest to the uncovered one.")
        else:
            words = _("Every card has its place.")
        is_whole = not rules.is_won(draft) and len(placed) > 0
        can_undo = bool(placed or self._earlier)
        finish = _("The rest are home") if left else _("Play")
        buttons = (
            Button(_("Undo"), self.undo, icon="undo-2", is_usable=can_undo),
            Button(
                _("Next fan"), partial(self._turn_to, self._next_empty_fan()), is_usable=bool(left)
            ),
            Button(finish, self._finish, "" if left else "primary", is_usable=is_whole),
        )
        words = words.format(pile=pile_name(self._pile))
        return Scene(
            "editor",
            draft,
            _("Real cards"),
            can_move=False,
            can_undo=can_undo,
            can_restart=bool(placed),
            pointed=self._pile,
            on_pile=self._turn_to,
            panel=Panel(_("Enter your cards"), (words,), buttons, spoken=words, choices=cards),
        )
