"""The game picker. The build draws it; this adds the player's own record in each game."""

from fan.games import VARIANTS
from fan.language import _
from fan.session.session import Session
from web.browser import locale
from web.browser.actions import Actions
from web.browser.dom import by_id


class GamePicker:
    def __init__(self, session: Session, actions: Actions) -> None:
        self._session = session
        actions.add({"games": self._open, "game": lambda key: session.switch_game(VARIANTS[key])})

    def _open(self) -> None:
        dialog = by_id("games")
        for button in dialog.querySelectorAll("[data-about]"):
            figures = self._session.glance(VARIANTS[button.dataset.about])
            record = _("You have won {won} of {played}.").format(
                won=locale.number(figures.won), played=locale.number(figures.played)
            )
            has_record = figures.won or figures.played > 1  # a first game may still be going
            button.querySelector(".record").textContent = record if has_record else ""
        dialog.showModal()
        dialog.querySelector("[aria-current]").focus()
