"""Signing in, which is choosing or creating a name on this device."""

from collections.abc import Callable
from functools import partial

from fan.language import _
from fan.modes.stack import ModeStack
from fan.saves.players import clean_name
from web.browser.actions import Actions
from web.browser.dom import Element, by_id, make
from web.browser.forms import on_submit
from web.table.notes import announce


class PlayersDialog:
    def __init__(self, modes: ModeStack, actions: Actions) -> None:
        self._modes, self._session, self._players = modes, modes.session, modes.session.players
        self._dialog, self._field = by_id("players"), by_id("player-name")
        self._renaming: str | None = None
        on_submit("player-form", "player-error", self._submit)
        actions.add(
            {
                "sign-in": lambda player: self._sign_in(partial(self._players.sign_in, player)),
                "sign-out": lambda: self._change(self._players.sign_out),
                "rename": self._start_renaming,
                "ask-to-remove": lambda player: self.fill(removing=player),
                "remove": lambda player: self._change(partial(self._players.remove, player)),
                "keep": self.fill,
            }
        )

    def fill(self, removing: str | None = None) -> None:
        name, names = self._players.name, self._players.names()
        if name:
            intro = _with_name(_("Signed in as {name}."), name)
        else:
            opening = _("You are playing as a guest.")
            intro = [opening, " ", _("A new name keeps your record so far.")]
        by_id("players-intro").replaceChildren(*intro)
        rows = [self._row(player, known, player == removing) for player, known in names.items()]
        if name and self._players.has_played(self._players.guest):
            label, guest = _("Switch"), _("Guest")
            switch = make("button", label, data_action="sign-out", aria_label=f"{label}: {guest}")
            rows.append(make("li", make("span", guest), switch))
        by_id("player-list").replaceChildren(*rows)
        prompt = _("Another player’s name") if name else _("Your name")
        self._set_form(None, prompt, _("Sign in"), "")
        # The button just pressed is gone, and the focus must not go with it.
        self._dialog.querySelector('[data-action="keep"]' if removing else ".close").focus()
        if not names:
            self._field.focus()

    def _row(self, player: str, name: str, removing: bool) -> Element:
        def button(label: str, action: str, value: str | None = player, **more: str) -> Element:
            spoken = f"{label}: {name}"
            return make(
                "button", label, data_action=action, data_value=value, aria_label=spoken, **more
            )

        if removing:
            return make(
                "li",
                make("span", *_with_name(_("Remove {name} with all their games?"), name)),
                button(_("Remove"), "remove", class_="danger"),
                button(_("Keep"), "keep", None),
                class_="question",
            )
        if player == self._players.current:
            label, buttons = (
                make("strong", make("bdi", name)),
                [button(_("Sign out"), "sign-out", None)],
            )
        else:
            label, buttons = make("bdi", name), [button(_("Switch"), "sign-in")]
        buttons += [button(_("Rename"), "rename"), button(_("Remove"), "ask-to-remove")]
        return make("li", make("span", label, translate="no"), *buttons)

    def _set_form(self, renaming: str | None, prompt: str, verb: str, value: str) -> None:
        self._renaming, self._field.value = renaming, value
        by_id("player-prompt").textContent = prompt
        by_id("player-submit").textContent = verb
        by_id("player-error").textContent = ""

    def _start_renaming(self, player: str) -> None:
        name = self._players.name_of(player) or ""
        self._set_form(player, _("A new name for {name}").format(name=name), _("Save"), name)
        self._field.focus()
        self._field.select()

    def _submit(self) -> None:
        name = clean_name(self._field.value)
        if self._renaming:
            self._change(partial(self._players.rename, self._renaming, name))
        else:
            self._sign_in(partial(self._players.sign_in_as, name))

    def _sign_in(self, how: Callable[[], None]) -> None:
        self._session.change_stored(how)
        if self._players.name is None:  # removed by another tab
            self.fill()
            return
        self._modes.close_dialog()
        announce(_("Signed in as {name}.").format(name=self._players.name))

    def _change(self, change: Callable[[], None]) -> None:
        self._session.change_stored(change)
        self.fill()


def _with_name(sentence: str, name: str) -> list[Element]:
    """A name written from right to left must not turn the sentence round."""
    before, after = sentence.split("{name}")
    return [before, make("bdi", name, translate="no"), after]
