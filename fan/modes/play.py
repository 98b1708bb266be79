"""The player's own game: the mode at the bottom of the stack, and the only one that is saved."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from fan.coach.circling import may_be_circling
from fan.engine import autoplay, rules
from fan.engine.moves import HOME, REDEAL, AnyMove, Move
from fan.formats.links import Link
from fan.language import _
from fan.modes import commands
from fan.modes.daily import link_to
from fan.modes.mode import Mode
from fan.modes.scene import Button, Event, Message, Scene, change_between
from fan.saves.records import Help
from fan.session.round import Round
from fan.text.words import board_label
from fan.tree import Node

if TYPE_CHECKING:
    from fan.modes.practice import Practice
    from fan.modes.stack import ModeStack


class Play(Mode):
    round: Round

    def __init__(self, modes: "ModeStack") -> None:
        self._session = session = modes.session
        super().__init__(modes, session.round.cursor, session.round)
        self.ending: Message | None = None
        self._invitation: Message | None = None  # in place of a win from an earlier day
        self._seen: Node | None = None
        self._has_played = False
        self._settings = session.settings
        self._is_watched = False  # by practice mode

    @cached_property
    def practice(self) -> "Practice":
        from fan.modes.practice import Practice

        self._is_watched = True
        return Practice(self)

    def follow_session(self) -> None:
        """Another round is on the table, another tab has moved, or a setting has changed."""
        self.round, self.cursor = self._session.round, self._session.round.cursor
        before, self._settings = self._settings, self._session.settings
        if self.modes.top is self and self.node is self._seen:
            if self._settings.practice != before.practice:
                self._session.claim_offer("practice")
                self.modes.offers.withdraw("practice")
                self.practice.watch()
            if self._settings.auto_complete > before.auto_complete:
                self.auto_complete()

    def scene(self) -> Scene:
        round_ = self.round
        return self.board_scene(
            "play",
            self.label,
            move_count=self.node.move_count,
            verdict=self.practice.verdict if self._settings.practice else None,
            can_undo=self.node is not round_.root or round_.can_undo_restart,
            can_restart=round_.can_restart,
            can_finish=bool(autoplay.finish(self.node.position)),
            ending=self._invitation or self.ending,
            celebrates=round_.is_won and round_.help is not Help.WATCHED and not self._invitation,
        )

    @property
    def label(self) -> str:
        round_ = self.round
        return self.modes.daily.label if round_.day else board_label(round_.code, round_.kind)

    def link(self) -> Link:
        return link_to(self.round)

    # Moving

    def play(self, *moves: AnyMove) -> None:
        before = self.node.position
        self.round.play(self.node.after(self.turn_of(*moves)))
        self._commit()
        if moves[0] != REDEAL or self.round.is_won:
            return
        notes: dict[Button, str] = {}
        # The button is large, and a redeal with a card ready to go home is never meant.
        if any(not rules.refusal(before, Move(card, HOME)) for card in before.free_cards):
            undo = Button(_("Undo"), self.undo)
            notes[undo] = _("A card could still have gone home before that redeal.")
        if self.round.kind == "real":
            enter = Button(_("Enter it"), partial(commands.edit, self.modes, self.node.position))
            notes[enter] = _("Your real cards have fallen into another layout.")
        if notes:
            self.modes.say(" ".join(notes.values()), *notes)

    def auto_complete(self) -> None:
        wanted, position = self._settings.auto_complete, self.node.position
        if moves := autoplay.followers(position, safe_home=False, auto_complete=wanted):
            self.play(*moves)

    def go_to(self, node: Node) -> None:
        self.round.go_to(node)
        self._commit()

    def undo(self) -> None:
        """Straight after a Restart, this brings back the whole try with its time."""
        if self.round.can_undo_restart:
            self.round.undo_restart()
            self._commit()
        else:
            super().undo()

    def restart(self) -> None:
        if self.round.can_restart:
            self.round.restart()
            self._commit()
            self.modes.say(_("Restarted."), Button(_("Undo the restart"), self.undo))

    def try_again(self, node: Node) -> None:
        self.go_to(node)
        self.practice.retry()

    def _commit(self) -> None:
        self._session.save()
        self.modes.update()

    def after_lesson(self, mistake: Node | None) -> Button:
        def take_back(before: Node) -> None:
            self.modes.close_to(self)
            self.go_to(before)

        if mistake:
            return Button(_("Take it back"), partial(take_back, mistake.before))
        return Button(_("Try another deal"), self.modes.dealer.new_deal)

    # Speaking of it

    def arrive(self) -> None:
        is_start = self._seen is None
        change, self._seen = change_between(self._seen, self.node), self.node
        self.modes.offers.follow(change)
        if change.event is Event.PLAYED:
            self._has_played = True
            self.modes.results.note_move()
            if self.round.is_won:
                self.modes.daily.note_win()
        elif change.event is Event.OPENED:
            if self._has_played:
                self.modes.results.note_left()
            if not is_start:
                self.modes.dealer.prepare_next()
            self._make_offers()
        if self._settings.practice or self._is_watched:
            self.practice.watch(change)
        if change.event is not Event.NONE:
            self._end()
        if is_start:
            self.modes.daily.greet()

    def _end(self) -> None:
        """A game is over when it is won, stuck, or has only back-and-forth moves left."""
        position, self.ending, self._invitation = self.node.position, None, None
        self.stop("ending")
        self.stop("score")
        if rules.is_won(position) or rules.is_stuck(position) or may_be_circling(position):
            from fan.modes.ending import Ending

            Ending(self).begin()

    def invite(self, invitation: Message) -> None:
        if self.round.is_won:
            self._invitation = invitation._replace(is_large=True)
        else:
            self.modes.offers.make(invitation, "today", this_board=True)

    def _make_offers(self) -> None:
        session, modes = self._session, self.modes
        if session.is_ready_for_harder_deals and session.claim_offer("harder"):
            choose = Button(_("Choose a grade"), partial(modes.open_dialog, "deals"))
            modes.offers.make(Message(_("Well played! You are ready for harder deals."), (choose,)))
        name = f"tutorial:{session.variant.key}"
        if name in session.settings.offered or session.summary(session.variant).played:
            return
        is_newcomer = session.claim_offer("tutorial")
        session.claim_offer(name)
        if is_newcomer:
            text, start = _("To win, send every card home."), "home"
        else:
            from fan.text.tutorial import first_novelty

            text, start = _("New to this game?"), first_novelty(session.variant)
        if is_newcomer or start:
            teach = Button(_("Teach me"), partial(commands.learn, modes, start))
            modes.offers.make(Message(text, (teach,)), "tutorial", this_board=True)
