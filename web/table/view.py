"""Keeps the table, the heading and the toolbar in step with the session."""

from js import document, location

from fan.engine import rules
from fan.engine.cards import Card
from fan.engine.history import Turn
from fan.engine.piles import Pile, piles_of, target_pile
from fan.session.session import Change, Event, Session
from fan.text import words
from web.browser.dom import Timer, by_id, set_attributes
from web.table.notes import announce
from web.table.table import Table

_SWITCHES = ("four_colours", "left_handed", "hide_counts")
# The game itself is saved at once. Its picture can wait, and so not delay the card's first frame.
_AFTER_THE_FRAME = 40


class View:
    def __init__(self, session: Session, table: Table) -> None:
        self._session, self._table = session, table
        self._texts: dict[str, str] = {}
        self._look: dict[str, str] = {}
        self._usable: list[str] | None = None
        self._state = ""
        self._tick = Timer(self.show_clock)
        self._picture_due = Timer(self.save_picture)
        session.listeners.append(self._changed)

    def take_over(self) -> bool:
        """Draws the first time. True if the table was already painted with this position."""
        piles = piles_of(self._session.position)
        painted = self._table.is_painted_as(piles)
        self._show_look()
        if painted:
            self._table.show(piles)
        else:
            self._table.deal(piles)
        self._show_status()
        return painted

    def _changed(self, change: Change) -> None:
        piles = piles_of(self._session.position)
        self._show_look()
        if change.event is Event.OPENED:
            self._table.deal(piles)
        else:
            self._glide(piles, change.turn if change.event is Event.PLAYED else ())
        self._show_status()
        if spoken := self._spoken(change):
            announce(spoken)

    def _glide(self, piles: dict[str, Pile], turn: Turn) -> None:
        cards = [move.card for move in turn]
        self._table.show(piles, cards)
        if cards and cards[0] in cards[1:]:
            before = self._session.round.game.positions[-2]
            to = turn[0].to
            self._table.call_at(
                cards[0], to if isinstance(to, Card) else target_pile(before, turn[0])
            )

    def _show_look(self) -> None:
        settings, variant = self._session.settings, self._session.round.variant
        look = {name: "on" if getattr(settings, name) else "off" for name in _SWITCHES} | {
            "game": variant.key,
            "fans": str(variant.fan_count),
            "building": variant.building.name.lower(),
            "theme": settings.theme,
        }
        look = {name.replace("_", "-"): value for name, value in look.items()}
        if look != self._look:
            self._look = look
            set_attributes(document.body, {f"data-{name}": value for name, value in look.items()})
            for button in document.querySelectorAll("header .games button"):
                button.ariaPressed = str(button.dataset.value == variant.key).lower()

    def _show_status(self) -> None:
        round_ = self._session.round
        game = round_.game
        self._set_text("board-label", words.board_label(round_.code, round_.kind, round_.day))
        self._set_text("moves", words.counted(len(game.moves), "move"))
        self.show_clock()
        buttons = {"undo": game.turns, "restart": self._session.can_restart, "redo": game.undone}
        usable = [button for button, has_a_use in buttons.items() if has_a_use]
        if usable != self._usable:
            self._usable = usable
            for button in buttons:
                by_id(button).setAttribute("aria-disabled", str(button not in usable).lower())
        state = "won" if round_.is_won else "stuck" if rules.is_stuck(game.position) else "playing"
        if state != self._state:
            self._state = document.body.dataset.state = state
        if self._session.is_visible:
            self._picture_due.start(_AFTER_THE_FRAME)

    def show_clock(self) -> None:
        milliseconds = self._session.milliseconds
        self._set_text("clock", words.duration(milliseconds / 1000))
        if self._session.stopwatch.is_running:
            self._tick.start(1005 - milliseconds % 1000)

    def _set_text(self, name: str, text: str) -> None:
        if self._texts.get(name) != text:
            self._texts[name] = by_id(name).textContent = text

    def save_picture(self) -> None:
        """What first-paint.js shows on the next visit, until Python is back."""
        self._picture_due.stop()
        picture = {
            "address": location.search,
            "body": self._look,
            "texts": self._texts,
            "usable": self._usable,
            "piles": {
                name: pile.encode() for name, pile in piles_of(self._session.position).items()
            },
        }
        self._session.store.write("picture", picture)

    def _spoken(self, change: Change) -> str:
        round_ = self._session.round
        if change.event is Event.OPENED:
            return f"{round_.variant.title}, {self._texts['board-label']}."
        if change.event is Event.JUMPED:
            return f"Now at {self._texts['moves']}."
        if not change.turn:
            return ""
        first, *rest = change.turn
        more = f", and {words.counted(len(rest), 'more card')} home" if rest else ""
        undone = "Took back: " if change.event is Event.UNDONE else ""
        return f"{undone}{words.move_words(first)}{more}."
