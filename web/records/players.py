"""Signing in, which is choosing or creating a name on this device."""

from collections.abc import Callable
from functools import partial

from fan.saves.players import clean_name
from fan.session.session import Session
from web.browser.actions import Actions
from web.browser.dom import Element, by_id, make
from web.browser.forms import on_submit
from web.table.notes import announce


class PlayersDialog:
    def __init__(self, session: Session, actions: Actions) -> None:
        self._session, self._players = session, session.players
        self._dialog, self._field = by_id("players"), by_id("player-name")
        self._renaming: str | None = None
        self._then: Callable[[], object] | None = None
        on_submit("player-form", "player-error", self._submit)
        actions.add(
            {
                "players": self._open,
                "sign-in": lambda player: self._sign_in(partial(self._players.sign_in, player)),
                "sign-out": lambda: self._change(self._players.sign_out),
                "rename": self._start_renaming,
                "ask-to-remove": lambda player: self._fill(removing=player),
                "remove": lambda player: self._change(partial(self._players.remove, player)),
                "keep": self._fill,
            }
        )

    def require(self, then: Callable[[], object]) -> None:
        """Does something that needs a signed-in player, asking for one first if need be."""
        if self._players.name is None:
            self._open(then)
        else:
            then()

    def _open(self, then: Callable[[], object] | None = None) -> None:
        self._then = then
        self._dialog.showModal()
        self._fill()

    def _fill(self, removing: str | None = None) -> None:
        name, names = self._players.name, self._players.names()
        why = "The daily board keeps a streak, so it needs a name. " if self._then else ""
        by_id("players-intro").replaceChildren(
            *(
                ["Signed in as ", make("bdi", name), "."]
                if name
                else [f"{why}You are playing as a guest. A new name keeps your record so far."]
            )
        )
        rows = (self._row(player, known, player == removing) for player, known in names.items())
        by_id("player-list").replaceChildren(*rows)
        self._set_form(None, "Another player’s name" if name else "Your name", "Sign in", "")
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
            question = make("span", "Remove ", make("bdi", name), " with all their games?")
            return make(
                "li",
                question,
                button("Remove", "remove", class_="danger"),
                button("Keep", "keep", None),
            )
        current = player == self._players.current
        return make(
            "li",
            make("span", make("strong" if current else "span", make("bdi", name))),
            button("Sign out", "sign-out", None) if current else button("Switch", "sign-in"),
            button("Rename", "rename"),
            button("Remove", "ask-to-remove"),
        )

    def _set_form(self, renaming: str | None, prompt: str, verb: str, value: str) -> None:
        self._renaming, self._field.value = renaming, value
        by_id("player-prompt").textContent = prompt
        by_id("player-submit").textContent = verb
        by_id("player-error").textContent = ""

    def _start_renaming(self, player: str) -> None:
        name = self._players.name_of(player) or ""
        self._set_form(player, f"A new name for {name}", "Save", name)
        self._field.focus()
        self._field.select()

    def _submit(self) -> None:
        name = clean_name(self._field.value)
        if self._renaming:
            self._players.rename(self._renaming, name)
            self._fill()
        else:
            self._sign_in(partial(self._players.sign_in_as, name))

    def _sign_in(self, how: Callable[[], None]) -> None:
        self._dialog.close()
        self._session.change_stored(how)
        if self._players.name is None:
            self._open(self._then)
            return
        announce(f"Signed in as {self._players.name}.")
        if self._then:
            self._then()

    def _change(self, change: Callable[[], None]) -> None:
        self._session.change_stored(change)
        self._fill()
