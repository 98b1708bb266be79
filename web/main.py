"""What PyScript runs in the page."""

from js import Event, dispatchEvent

from web.app import start
from web.browser import language


def main() -> None:
    language.install()
    start()
    # Without this word the loader tells the player that the game could not start.
    dispatchEvent(Event.new("python-live"))
