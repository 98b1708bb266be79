"""Forms whose bad input is explained beside the field, and left there to mend."""

from collections.abc import Callable

from fan.engine.errors import NotationError
from web.browser.dom import Event, by_id, listen


def on_submit(form: str, error: str, handler: Callable[[], object]) -> None:
    def submitted(event: Event) -> None:
        event.preventDefault()
        by_id(error).textContent = ""
        try:
            handler()
        except NotationError as reason:
            by_id(error).textContent = str(reason)

    listen(by_id(form), "submit", submitted)
