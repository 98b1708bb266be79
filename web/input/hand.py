"""Turns what the player points at into moves, the same for mouse, finger and keyboard."""

from functools import partial

from fan.engine import autoplay, rules
from fan.engine.cards import SUITS, Card
from fan.engine.moves import REDEAL, AnyMove, Move
from fan.engine.piles import foundation_name, move_to, pile_of, target_pile
from fan.language import _
from fan.modes import commands
from fan.modes.scene import BRIEFLY, Button, Message
from fan.modes.stack import ModeStack
from fan.text import words
from fan.text.cards import Name
from fan.text.refusals import refusal_words, why_no_move
from fan.text.telling import move_label
from web.browser.actions import Actions
from web.browser.dom import Event, Timer, by_id, listen
from web.table.notes import announce
from web.table.view import View

_SHAKE_MILLISECONDS = 300
_FLASH_MILLISECONDS = 1200
FOUNDATIONS = tuple(map(foundation_name, SUITS))


class Hand:
    def __init__(self, modes: ModeStack, view: View, actions: Actions) -> None:
        self._modes, self._view, self._table = modes, view, view.table
        self.held: Card | None = None
        self.draws: list[Move] = []  # while the player has asked for the draw: all it could play
        self._shake = Timer(lambda: self._table.mark("refused", {}))
        self._flash = Timer(lambda: self._table.mark("covering", {}))
        actions.add(
            {
                "redeal": partial(self.try_move, REDEAL),
                "draw": self.toggle_draw,
                "finish": self._finish,
            }
        )
        listen(by_id("redeal"), "click", self._refuse_if_spent)

    def can_lift(self, card: Card) -> bool:
        """A covered card only once the draw is asked for, so that no slip spends it."""
        return card in self._modes.position.free_cards or any(m.card == card for m in self.draws)

    def tap(self, card: Card) -> None:
        """A click, a tap or Enter, whose meaning depends on the settings."""
        settings, position = self._modes.session.settings, self._modes.position
        if self.held == card and settings.autoplay:
            self._play(card)
        elif self.held:
            self.put_down(pile_of(position, card))
        elif position.is_home(card):
            self.send_safe_cards_home()
        elif not self.can_lift(card):
            self._explain(card)
        elif settings.tap_to_choose:
            self.pick_up(card)
        elif settings.autoplay:
            self._play(card)
        else:
            self._modes.say(_("Autoplay is off, so drag the card."), seconds=BRIEFLY)

    def _play(self, card: Card) -> None:
        # A click's own choice may lose a game that the hinted move of the same card would win.
        hint = self._view.scene.marks.hint
        hinted = hint if isinstance(hint, Move) and hint.card == card else None
        drawn = next((move for move in self.draws if move.card == card), None)
        if move := hinted or drawn or autoplay.click_move(self._modes.position, card):
            self.try_move(move)
        else:
            self._explain(card)

    def send_safe_cards_home(self) -> None:
        if moves := autoplay.followers(self._modes.position, safe_home=True, auto_complete=False):
            self._modes.top.play(*moves)
        elif not rules.is_won(self._modes.position):
            text = _("No card is safe to send home yet. Hold a foundation to pick out its suit.")
            self._modes.say(text, seconds=BRIEFLY)

    def pick_up(self, card: Card) -> bool:
        """Lifts a card and lights its targets. False, with the reason shown, if it is not free."""
        if not self.can_lift(card):
            self._explain(card)
            return False
        self.held = card
        self._view.message.close_if_brief()
        self._table.mark("held", {card: ""})
        self.light_targets()
        if places := ", ".join(map(words.pile_name, self.targets())):
            sentence = _("Picked up the {card}. It can go to: {places}.")
        else:
            sentence = _("Picked up the {card}. It has nowhere to go.")
        announce(sentence.format(card=Name(card), places=places))
        return True

    def targets(self) -> list[str]:
        """The piles that take the held card."""
        position = self._modes.position
        moves = rules.moves_of(position, self.held) if self.held else []
        return [target_pile(position, move) for move in moves]

    def places_to_drop(self) -> list[str]:
        """The targets, where any foundation stands for the card's own."""
        targets = self.targets()
        return targets if set(targets).isdisjoint(FOUNDATIONS) else [*targets, *FOUNDATIONS]

    def light_targets(self, over: str | None = None) -> None:
        if self.held and over in FOUNDATIONS:
            over = foundation_name(self.held.suit)
        faces = {
            self._table.face_of(pile): "over" if pile == over else "" for pile in self.targets()
        }
        self._table.mark("target", faces)

    def put_down(self, pile: str) -> None:
        card, position = self.held, self._modes.position
        self.release()
        if card and pile == pile_of(position, card):
            announce(_("Put back the {card}.").format(card=Name(card)))
        elif card:
            self.try_move(move_to(position, card, pile))

    def release(self) -> None:
        if self.held:
            self.held = None
            self._table.mark("held", {})
            self._table.mark("target", {})

    def put_everything_back(self) -> None:
        self.release()
        if self.draws:
            self._offer_draws([])

    def try_move(self, move: AnyMove) -> None:
        position = self._modes.position
        if refusal := rules.refusal(position, move):
            card = move.card if isinstance(move, Move) else None
            self._refuse(card, refusal_words(position, move, refusal))
        else:
            self._modes.top.play(move)

    def _finish(self) -> None:
        if moves := autoplay.finish(self._modes.position):
            self._modes.top.play(*moves)

    def _refuse_if_spent(self, click: Event) -> None:
        if click.currentTarget.getAttribute("aria-disabled") == "true":
            self.try_move(REDEAL)

    def toggle_draw(self) -> None:
        position = self._modes.position
        self.release()
        if self.draws:
            self._offer_draws([])
            self._view.message.close_if_brief()
            return
        self._offer_draws(rules.draws(position))
        if not self.draws:
            self._refuse(None, _("No covered card has anywhere to go yet."))
        elif self._view.scene.marks.hint not in self.draws:  # else the hint says what to do
            cards = list(dict.fromkeys(move.card for move in self.draws))
            text = _("Choose a marked card to pull out and play.")
            spoken = f"{text} {words.whereabouts(position, cards)}"
            self._modes.show(Message(text, spoken=spoken, seconds=2 * BRIEFLY))

    def _offer_draws(self, draws: list[Move]) -> None:
        self.draws = draws
        self._table.mark("drawable", {move.card: "" for move in draws})
        by_id("draw").setAttribute("aria-pressed", str(bool(draws)).lower())

    def choose_draw(self, pile: str) -> bool:
        """Offers by name the draws from a fan, whose covered cards a key cannot point at."""
        draws = [move for move in self.draws if move.card in self._table.piles[pile].cards]
        if draws:
            choices = tuple(Button(move_label(m), partial(self.try_move, m)) for m in draws)
            self._modes.show(Message(_("Which card do you draw?"), choices, is_large=True))
            self._view.message.focus()
        return bool(draws)

    def _explain(self, card: Card) -> None:
        position = self._modes.position
        self._table.mark("covering", dict.fromkeys(position.covers(card), ""))
        self._flash.start(_FLASH_MILLISECONDS)
        trace = Button(_("Trace it"), partial(commands.trace, self._modes, card))
        self._refuse(card, why_no_move(position, card), *[trace] * (not position.is_home(card)))

    def _refuse(self, card: Card | None, reason: str, *buttons: Button) -> None:
        self.release()
        self._table.mark("refused", {card: ""} if card else {})
        self._shake.start(_SHAKE_MILLISECONDS)
        self._modes.say(reason, *buttons, seconds=BRIEFLY * (1 + len(buttons)))
        self._view.sounds.refuse()
