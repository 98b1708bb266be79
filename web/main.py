"""What PyScript runs in the page."""

from js import Event, dispatchEvent

from web.app import start
from web.browser import language


async def main() -> None:
    language.install()
    await start()
    # Without this word the loader tells the player that the game could not start.
    dispatchEvent(Event.new("python-live"))
