"""Draws a scene. It is the one writer of the table, the heading, the toolbar and the dock."""

from functools import cached_property
from typing import TYPE_CHECKING

from js import document, location

from fan.engine import rules
from fan.engine.cards import Card
from fan.engine.moves import REDEAL, Move, Turn
from fan.engine.piles import target_pile
from fan.engine.position import Position
from fan.engine.variant import Variant
from fan.formats.house_rules import is_house_game
from fan.language import _, ngettext
from fan.modes.scene import Change, Event, Marks, Scene, Verdict
from fan.modes.stack import ModeStack
from fan.saves.fields import to_json
from fan.saves.settings import PACES
from fan.text import words
from fan.text.cards import Name
from fan.text.rules import house_line, rules_of, set_up
from fan.text.telling import move_label
from web.browser.dom import Timer, by_id, make, set_attributes
from web.table.notes import Note, announce, focus_table
from web.table.picture import piles_of, traits_of
from web.table.sounds import Sounds
from web.table.table import Table

if TYPE_CHECKING:
    from web.table.marks import MarksView
    from web.table.panel import PanelView

_SWITCHES = ("four_colours", "left_handed", "hide_counts", "large_print")
# The game itself is saved at once. Its picture can wait, and so not delay the card's first frame.
_AFTER_THE_FRAME = 40
_BEAT_MILLISECONDS = 1100


class View:
    scene: Scene  # as last drawn

    def __init__(self, modes: ModeStack) -> None:
        self._modes, self._session = modes, modes.session
        self.table, self.sounds = Table(), Sounds(modes.session)
        self.message = Note("message", lambda: modes.show(None))
        self._offer = Note("offer", modes.offers.close)
        self._prompt, self._ending = Note("exercise"), Note("ending")
        # What the page now shows, since reading it back would cost a move more than these do.
        self._texts: dict[str, str] = {}
        self._flags: dict[tuple[str, str], str | None] = {}
        self._look: dict[str, str] = {}
        self._state = ""
        self._win = ""  # how far its telling has come: "landing", then "told"
        self._tick, self._picture_due = Timer(self.show_clock), Timer(self.save_picture)
        self._landed, self._celebrated = Timer(self._celebrate), Timer(self._tell_win)
        self._beat = Timer(lambda: self.scene.on_beat and self.scene.on_beat())

    # Most visits begin with no marks and no panel, and the table does not wait for their code.

    @cached_property
    def _marks(self) -> "MarksView":
        from web.table.marks import MarksView

        return MarksView(self.table)

    @cached_property
    def panel(self) -> "PanelView":
        from web.table.panel import PanelView

        return PanelView()

    def take_over(self, scene: Scene) -> bool:
        """Draws the first time. True if the table was already painted with this position."""
        piles = piles_of(scene.position)
        painted = self.table.is_painted_as(piles)
        self._show_look(scene)
        (self.table.show if painted else self.table.deal)(piles)
        self.scene = scene
        self._show_position(scene)
        self._show_the_rest(scene, Scene("", scene.position, ""))
        return painted

    def draw(self, scene: Scene, change: Change) -> None:
        old, self.scene = self.scene, scene
        self._show_look(scene)
        if self._win and (not scene.ending or change.event is not Event.NONE):
            self._end_celebration()
        if scene.position is not old.position or scene.mode != old.mode:
            if change.event is Event.OPENED:
                self.table.deal(piles_of(scene.position))
            else:
                self._glide(old.position, change.turn if change.event is Event.PLAYED else ())
            self._show_position(scene)
        if change.event is not Event.NONE:
            self.sounds.update(change, self.table.touchdowns())
            if not scene.panel:
                announce(_spoken(scene, change))
        self._show_the_rest(scene, old)

    # The cards

    def _glide(self, before: Position, turn: Turn) -> None:
        piles = piles_of(self.scene.position)
        if REDEAL in turn:
            self.table.redeal(piles)
            return
        moves = [move for move in turn if isinstance(move, Move)]
        cards = [move.card for move in moves]
        self.table.show(piles, cards)
        if cards and cards[0] in cards[1:]:
            first = moves[0]
            stop = first.to if isinstance(first.to, Card) else target_pile(before, first)
            self.table.call_at(first.card, stop)

    def _show_look(self, scene: Scene) -> None:
        settings, variant = self._session.settings, scene.position.variant
        look = traits_of(variant) | {"theme": settings.theme, "cards": settings.faces}
        for name in _SWITCHES:
            look[name.replace("_", "-")] = "on" if getattr(settings, name) else "off"
        self.table.set_pace(PACES[settings.speed])
        if look != self._look:
            self._look = look
            set_attributes(document.body, {f"data-{name}": value for name, value in look.items()})
            if is_house_game(variant):
                _describe_house_game(variant)
            for node in document.querySelectorAll("[data-about]"):
                is_current = node.dataset.about == variant.key
                set_attributes(node, {"aria-current": "true" if is_current else None})
            if "_marks" in vars(self):
                self._marks.arrows.follow_layout()

    def _show_position(self, scene: Scene) -> None:
        """The state, and the buttons that are moves: Redeal, Draw and Finish."""
        position, is_board = scene.position, not scene.on_pile
        is_won = is_board and rules.is_won(position)
        can_redeal, can_draw = not rules.refusal(position, REDEAL), position.can_draw and not is_won
        has_move = not is_board or rules.has_plain_move(position)
        is_stuck = not has_move and rules.is_stuck(position)
        if (state := "won" if is_won else "stuck" if is_stuck else "playing") != self._state:
            self._state = document.body.dataset.state = state
        self._set_text("redeals-left", str(position.redeals))
        self._enable("redeal", can_redeal)
        self._set_flag("redeal", "data-urgent", can_redeal and not has_move)
        self._set_flag("draw", "data-urgent", can_draw and not has_move)
        self._show_buttons(
            redeal=is_board and bool(position.variant.redeals) and not can_draw,
            draw=is_board and can_draw,
            finish=scene.can_finish,
        )

    def _show_buttons(self, **shown: bool) -> None:
        """The focus goes from Redeal to the Draw that takes its place, and else to the table."""
        focused = document.activeElement.id
        for name, is_shown in shown.items():
            self._set_flag(name, "hidden", not is_shown)
        if not shown.get(focused, True):
            if focused == "redeal" and shown["draw"]:
                self.table.focus("draw")
            else:
                focus_table()

    # All around them

    def _show_the_rest(self, scene: Scene, old: Scene) -> None:
        if scene.mode != old.mode:
            document.body.dataset.mode = scene.mode
        self._set_flag("table", "inert", not (scene.can_move or scene.on_pile or scene.on_card))
        self._set_text("board-label", scene.label)
        self._set_text("moves", words.move_count(scene.move_count or 0))
        self._set_flag("counts", "hidden", scene.move_count is None)
        self.show_clock()
        self._enable("undo", scene.can_undo)
        self._enable("redo", scene.can_redo)
        self._enable("restart", scene.can_restart)
        self._set_text("shuffle", words.shuffle_label(self._modes.dealer.shuffle))
        if scene.verdict != old.verdict:
            _show_verdict(scene.verdict)
        if scene.marks != Marks() or old.marks != Marks():
            self._marks.show(scene.marks, scene.position)
        self.table.mark("pointed", {scene.pointed: ""} if scene.pointed else {})
        if scene.panel or old.panel:
            self.panel.show(scene.panel, scene.mode)
        self._show_notes(scene, old)
        if not scene.on_beat:
            if old.on_beat:
                self._beat.stop()
        elif not old.on_beat or scene.position is not old.position:
            self._beat.start(_BEAT_MILLISECONDS + self.table.seconds_to_land * 500)
        if self._session.is_visible:
            self._picture_due.start(_AFTER_THE_FRAME)

    def _show_notes(self, scene: Scene, old: Scene) -> None:
        self.message.show(scene.message)
        self._offer.show(scene.offer)
        self._prompt.show(scene.prompt)
        if scene.prompt != old.prompt and (
            onward := self._prompt.element.querySelector(".primary")
        ):
            onward.focus()
        if self._state != "won" or not scene.ending or self._win == "told":
            self._ending.show(scene.ending)
        elif not self._win:
            self._win = "landing"
            self._ending.show(None)
            self._landed.start(self.table.seconds_to_land * 1000)

    def _celebrate(self) -> None:
        self.table.celebrate(self.scene.celebrates)
        if self.scene.celebrates:
            self.sounds.celebrate()
        self._celebrated.start(self.table.seconds_to_land * 1000)

    def _tell_win(self) -> None:
        self._win = "told"
        self._ending.show(self.scene.ending)
        if not self.scene.dialog:
            self._ending.element.focus()

    def _end_celebration(self) -> None:
        self._win = ""
        self._landed.stop()
        self._celebrated.stop()
        self.table.celebrate(False)

    def show_clock(self) -> None:
        stopwatch = self._session.round.stopwatch
        self._set_text("clock", words.duration((milliseconds := stopwatch.milliseconds) / 1000))
        if stopwatch.is_running:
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
        if self._modes.top is not self._modes.game:
            return
        picture = {
            "address": location.search,
            "tab": str(self._session.tab),
            "lang": document.documentElement.lang,
            "body": self._look,
            "texts": self._texts,
            # The menu comes after the first paint's script, which cannot reach into it.
            "attributes": [[*at, value] for at, value in self._flags.items() if at[0] != "restart"],
            "piles": {name: pile.encode() for name, pile in self.table.piles.items()},
        }
        self._session.store.notepad.put("picture", to_json(picture))


def _describe_house_game(variant: Variant) -> None:
    """The build writes each named game's title and rules into the page. These it cannot."""
    for node in document.querySelectorAll("[data-house]"):
        node.remove()
    rules_ = make("ul", *(make("li", rule) for rule in (*set_up(variant), *rules_of(variant))))
    parts = {
        "#game": make("span", _("House rules"), data_title=_(variant.title)),
        "#rule": make("p", " ".join(house_line(variant))),
        "#help .content": make("section", make("h3", _(variant.title)), rules_),
    }
    for place, part in parts.items():
        set_attributes(part, {"data-house": "", "data-about": variant.key})
        document.querySelector(f"{place} [data-about]").before(part)


def _show_verdict(verdict: Verdict | None) -> None:
    badge = by_id("verdict")
    badge.hidden = not verdict
    if verdict:
        badge.title, badge.dataset.word = verdict.text, verdict.kind
        sign = make("b", data_sign=verdict.sign, aria_hidden="true")
        badge.replaceChildren(sign, make("span", verdict.text))


def _spoken(scene: Scene, change: Change) -> str:
    if change.event is Event.OPENED:
        return _("{game}: {board}.").format(game=_(scene.position.variant.title), board=scene.label)
    if change.event is Event.JUMPED:
        return _("Now at {moves}.").format(moves=words.move_count(scene.move_count or 0))
    first, *rest = change.turn
    if change.event is Event.UNDONE:
        return _("Took back: {move}.").format(move=move_label(first, Name))
    sentences = [_("Played: {move}.").format(move=move_label(first, Name))]
    if count := len(rest):
        more = ngettext("{count} more card went home.", "{count} more cards went home.", count)
        sentences.append(more.format(count=count))
    return " ".join(sentences)
