"""The dialog for a board from a real table. It asks for whatever the text leaves open."""

from collections.abc import Mapping
from functools import partial

from fan.engine.errors import NotationError
from fan.engine.variant import Variant
from fan.formats.codec import board_code, check_code
from fan.formats.reader import likelier_game, read_board
from fan.formats.reader.headings import UnstatedError
from fan.language import _
from fan.modes.scene import Act, Button, Message
from fan.modes.stack import ModeStack
from web.browser.dom import Event, by_id, listen, make, options
from web.browser.forms import on_submit

Choices = Mapping[str, Act]


class PasteDialog:
    def __init__(self, modes: ModeStack) -> None:
        self._modes, self._session = modes, modes.session
        self._choices: Choices = {}
        on_submit("paste-form", "paste-error", self._submit)
        listen(by_id("board"), "input", lambda _event: self._ask("", {}))
        listen(by_id("paste-answers"), "click", self._answered)

    def fill(self) -> None:
        variant = self._session.variant
        example = ["JD KS 4S", "2D 9D 10H", "9♥ Q♦ 8♥", "…", "Foundations: AH 3C"]
        by_id("board").placeholder = "\n".join(example + ["Cells: 7H"] * bool(variant.cells))
        by_id("paste-error").textContent = ""
        self._ask("", {})

    def _submit(self) -> None:
        variant, text = self._session.variant, by_id("board").value
        other = likelier_game(variant, text)
        if other is None:
            self._play(variant)
            return
        games = [other, variant]
        try:
            read_board(variant, text)
        except UnstatedError:
            pass  # it is asked for once the game is settled
        except NotationError as error:
            by_id("paste-error").textContent = str(error)
            games.remove(variant)
        # Nothing is opened until the player has chosen, so no stray game is left behind.
        label = _("Play it as {game}")
        self._ask(
            _("This looks like a deal of {game}.").format(game=_(other.title)),
            {label.format(game=_(game.title)): partial(self._play, game) for game in games},
        )

    def _play(self, variant: Variant) -> None:
        by_id("paste-game").textContent = _(variant.title)
        try:
            position, doubts = read_board(variant, by_id("board").value)
            code = check_code(variant, board_code(position))
        except UnstatedError as unstated:
            answers = {
                str(count): partial(self._add_line, variant, line)
                for count, line in enumerate(unstated.lines)
            }
            self._ask(unstated.question, answers)
            return
        except NotationError as error:
            self._ask("", {})
            by_id("paste-error").textContent = str(error)
            return
        self._modes.dealer.open(variant, code, "real")
        if doubts:
            edit = Button(_("Edit the board"), partial(self._modes.open_dialog, "paste"))
            text = _("Check that this is your board.")
            self._modes.show(Message(text, (edit,), details=doubts, is_large=True))

    def _add_line(self, variant: Variant, line: str) -> None:
        """The answer goes into the text, where the player can see it and change it."""
        board = by_id("board")
        board.value = board.value.removesuffix("\n") + f"\n{line}\n"
        self._play(variant)

    def _ask(self, question: str, choices: Choices) -> None:
        """The question takes the place of the Play button. With no choices, that comes back."""
        self._choices = choices
        group = by_id("paste-ask")
        group.hidden, by_id("paste-play").hidden = not choices, bool(choices)
        by_id("paste-question").textContent = question
        buttons = (make("button", label, type="button", data_answer=label) for label in choices)
        by_id("paste-answers").replaceChildren(*buttons)
        if choices:
            # Not an answer, which a held Enter would give.
            group.focus()
            group.scrollIntoView(options(block="nearest"))
        else:
            by_id("paste-game").textContent = _(self._session.variant.title)

    def _answered(self, event: Event) -> None:
        if button := event.target.closest("[data-answer]"):
            by_id("paste-error").textContent = ""
            self._choices[button.dataset.answer]()
