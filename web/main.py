"""What PyScript runs in the page."""

import gc

from js import Event, dispatchEvent


async def main() -> None:
    # Nearly all that the start makes lasts as long as the page, so collecting would only cost time.
    gc.disable()
    from web.app import start
    from web.browser import language

    language.install()
    await start()
    gc.freeze()
    gc.enable()
    # Without this word the loader tells the player that the game could not start.
    dispatchEvent(Event.new("python-live"))
