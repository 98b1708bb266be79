"""The one writer of the table: keeps it, the heading and the toolbar in step with the session."""

from js import document, location

from fan.engine import autoplay, rules
from fan.engine.cards import Card
from fan.engine.history import Turn
from fan.engine.moves import REDEAL, Move
from fan.engine.piles import target_pile
from fan.engine.position import Position
from fan.language import _, ngettext
from fan.session.session import Change, Event, Session
from fan.text import words
from fan.text.cards import Name
from fan.text.telling import move_label
from web.browser.dom import Timer, by_id, set_attributes
from web.table.notes import announce, focus_table
from web.table.picture import piles_of, traits_of
from web.table.table import Table

_SWITCHES = ("four_colours", "left_handed", "hide_counts", "large_print")
# The game itself is saved at once. Its picture can wait, and so not delay the card's first frame.
_AFTER_THE_FRAME = 40


class View:
    def __init__(self, session: Session, table: Table) -> None:
        self._session, self._table = session, table
        self._instead: Position | None = None
        # What the page now shows, since reading it back would cost a move more than these do.
        self._texts: dict[str, str] = {}
        self._flags: dict[tuple[str, str], str | None] = {}
        self._look: dict[str, str] = {}
        self._state = ""
        self._tick = Timer(self.show_clock)
        self._picture_due = Timer(self.save_picture)

    @property
    def position(self) -> Position:
        """The position that the table shows."""
        return self._instead or self._session.position

    def take_over(self) -> bool:
        """Draws the first time. True if the table was already painted with this position."""
        piles = piles_of(self.position)
        painted = self._table.is_painted_as(piles)
        self._show_look()
        if painted:
            self._table.show(piles)
        else:
            self._table.deal(piles)
        self._show_status()
        return painted

    def show_instead(self, position: Position | None) -> None:
        """Shows another position than the game's, as a review does; None goes back to the game."""
        self._instead = position
        self._table.celebrate(False)
        self._table.show(piles_of(self.position))
        self._show_reserve()

    def update(self, change: Change) -> None:
        self._show_look()
        if change.event is Event.OPENED:
            self._table.deal(piles_of(self.position))
        else:
            self._glide(change.turn if change.event is Event.PLAYED else ())
        self._show_status()
        if spoken := self._spoken(change):
            announce(spoken)

    def _glide(self, turn: Turn) -> None:
        piles = piles_of(self.position)
        if REDEAL in turn:
            self._table.redeal(piles)
            return
        moves = [move for move in turn if isinstance(move, Move)]
        cards = [move.card for move in moves]
        self._table.show(piles, cards)
        if cards and cards[0] in cards[1:]:
            first, before = moves[0], self._session.round.game.positions[-2]
            stop = first.to if isinstance(first.to, Card) else target_pile(before, first)
            self._table.call_at(first.card, stop)

    def _show_look(self) -> None:
        settings, variant = self._session.settings, self._session.round.variant
        look = traits_of(variant) | {"theme": settings.theme}
        for name in _SWITCHES:
            look[name.replace("_", "-")] = "on" if getattr(settings, name) else "off"
        if look != self._look:
            self._look = look
            set_attributes(document.body, {f"data-{name}": value for name, value in look.items()})
            for node in document.querySelectorAll("[data-about]"):
                is_current = node.dataset.about == variant.key
                set_attributes(node, {"aria-current": "true" if is_current else None})

    def _show_status(self) -> None:
        round_ = self._session.round
        game = round_.game
        label = words.board_label(round_.code, round_.kind, round_.day)
        self._set_text("board-label", _("Exercise") if round_.is_exercise else label)
        self._set_text("moves", words.move_count(len(game.moves)))
        self._set_flag("counts", "hidden", round_.is_exercise)
        self.show_clock()
        self._enable("undo", self._session.can_undo)
        self._enable("redo", bool(game.undone))
        self._enable("restart", self._session.can_restart)
        self._show_reserve()
        state = "won" if round_.is_won else "stuck" if rules.is_stuck(game.position) else "playing"
        if state != self._state:
            self._state = document.body.dataset.state = state
        if self._session.is_visible:
            self._picture_due.start(_AFTER_THE_FRAME)

    def _show_reserve(self) -> None:
        """The buttons that are moves: Redeal, Draw and Finish."""
        position = self.position
        can_redeal = not rules.refusal(position, REDEAL)
        can_draw = position.can_draw and not rules.is_won(position)
        is_needed = (can_redeal or can_draw) and not rules.has_plain_move(position)
        self._set_text("redeals-left", str(position.redeals))
        self._enable("redeal", can_redeal)
        self._set_flag("redeal", "data-urgent", is_needed)
        self._set_flag("draw", "data-urgent", is_needed)
        is_live = not (self._instead or self._session.round.is_exercise)
        self._show_buttons(
            redeal=bool(position.variant.redeals) and not can_draw,
            draw=can_draw,
            finish=is_live and bool(autoplay.finish(position)),
        )

    def _show_buttons(self, **shown: bool) -> None:
        """The focus goes from Redeal to the Draw that takes its place, and else to the table."""
        focused = document.activeElement.id
        for name, is_shown in shown.items():
            self._set_flag(name, "hidden", not is_shown)
        if not shown.get(focused, True):
            if focused == "redeal" and shown["draw"]:
                self._table.focus("draw")
            else:
                focus_table()

    def show_clock(self) -> None:
        milliseconds = self._session.milliseconds
        self._set_text("clock", words.duration(milliseconds / 1000))
        if self._session.round.stopwatch.is_running:
            self._tick.start(1005 - milliseconds % 1000)

    def _set_text(self, name: str, text: str) -> None:
        if self._texts.get(name) != text:
            self._texts[name] = by_id(name).textContent = text

    def _enable(self, name: str, is_usable: bool) -> None:
        self._set_attribute(name, "aria-disabled", "false" if is_usable else "true")

    def _set_flag(self, name: str, attribute: str, is_set: bool) -> None:
        self._set_attribute(name, attribute, "" if is_set else None)

    def _set_attribute(self, name: str, attribute: str, value: str | None) -> None:
        if self._flags.get((name, attribute), "unknown") != value:
            self._flags[name, attribute] = value
            set_attributes(by_id(name), {attribute: value})

    def save_picture(self) -> None:
        """What first-paint.js shows on the next visit, until Python is back."""
        self._picture_due.stop()
        if self._session.round.is_exercise:  # a reload brings back the game under it
            return
        piles = piles_of(self._session.position)
        picture = {
            "address": location.search,
            "place": self._session.place,
            "lang": document.documentElement.lang,
            "body": self._look,
            "texts": self._texts,
            "attributes": [[*place, value] for place, value in self._flags.items()],
            "piles": {name: pile.encode() for name, pile in piles.items()},
        }
        self._session.store.write("picture", picture)

    def _spoken(self, change: Change) -> str:
        if change.event is Event.OPENED:
            game = _(self._session.round.variant.title)
            return _("{game}: {board}.").format(game=game, board=self._texts["board-label"])
        if change.event is Event.JUMPED:
            return _("Now at {moves}.").format(moves=self._texts["moves"])
        if not change.turn:
            return ""
        first, *rest = change.turn
        if change.event is Event.UNDONE:
            return _("Took back: {move}.").format(move=move_label(first, Name))
        sentences = [_("Played: {move}.").format(move=move_label(first, Name))]
        if count := len(rest):
            more = ngettext("{count} more card went home.", "{count} more cards went home.", count)
            sentences.append(more.format(count=count))
        return " ".join(sentences)
