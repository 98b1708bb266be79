"""Turns what the player points at into moves, the same for mouse, finger and keyboard."""

from fan.engine import autoplay, rules
from fan.engine.cards import Card
from fan.engine.moves import Move
from fan.engine.piles import move_to, pile_of, target_pile
from fan.engine.rules import RefusedError
from fan.session.session import Session
from fan.text import words
from fan.text.refusals import refusal_words, why_no_move
from web.browser.dom import Timer
from web.table.notes import BRIEFLY, Note, announce
from web.table.sounds import Sounds
from web.table.table import Table


class Hand:
    def __init__(self, session: Session, table: Table, message: Note, sounds: Sounds) -> None:
        self._session, self._table, self._message, self._sounds = session, table, message, sounds
        self.held: Card | None = None
        self.suggestion: Move | None = None  # the move of the hint on screen
        self._shake = Timer(lambda: table.mark("refused", {}))
        session.listeners.append(lambda _: self.release())

    def tap(self, card: Card) -> None:
        """A click or a tap, whose meaning depends on the settings."""
        settings = self._session.settings
        if self.held == card and settings.autoplay:
            self.play(card)
        elif self.held:
            self.put_down(pile_of(self._session.position, card))
        elif settings.tap_to_choose:
            self.pick_up(card)
        elif settings.autoplay:
            self.play(card)
        else:
            self._message.say("Autoplay is off, so drag the card.", seconds=BRIEFLY)

    def play(self, card: Card) -> None:
        # A click's own choice may lose a game that the hinted move of the same card would win.
        hinted = self.suggestion if self.suggestion and self.suggestion.card == card else None
        if move := hinted or autoplay.click_move(self._session.position, card):
            self.try_move(move)
        else:
            self._refuse(card, why_no_move(self._session.position, card))

    def pick_up(self, card: Card) -> bool:
        """Lifts a card and lights its targets. False, with the reason shown, if it is not free."""
        position = self._session.position
        if card not in position.tops:
            self._refuse(card, why_no_move(position, card))
            return False
        self.held = card
        self._message.close_if_brief()
        self._table.mark("held", {card: ""})
        self.light_targets()
        places = ", ".join(map(words.pile_name, self.targets())) or "nowhere"
        announce(f"Picked up the {card.name}. It can go to: {places}.")
        return True

    def targets(self) -> list[str]:
        """The piles that take the held card."""
        position = self._session.position
        moves = rules.moves_of(position, self.held) if self.held else []
        return [target_pile(position, move) for move in moves]

    def light_targets(self, over: str | None = None) -> None:
        faces = {
            self._table.face_of(pile): "over" if pile == over else "" for pile in self.targets()
        }
        self._table.mark("target", faces)

    def put_down(self, pile: str) -> None:
        card, position = self.held, self._session.position
        self.release()
        if card and pile == pile_of(position, card):
            announce(f"Put back the {card.name}.")
        elif card:
            self.try_move(move_to(position, card, pile))

    def release(self) -> None:
        self.held = None
        self._table.mark("held", {})
        self._table.mark("target", {})

    def try_move(self, move: Move) -> None:
        try:
            self._session.play(move)
        except RefusedError as refusal:
            self._refuse(move.card, refusal_words(refusal.position, move, refusal.refusal))

    def _refuse(self, card: Card, reason: str) -> None:
        self.release()
        self._table.mark("refused", {card: ""})
        self._shake.start(300)
        self._message.say(reason, seconds=BRIEFLY)
        self._sounds.refuse()
