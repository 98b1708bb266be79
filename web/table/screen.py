"""What the parts of the page show things on."""

from fan.session.session import Session
from web.table.notes import BRIEFLY, Note
from web.table.sounds import Sounds
from web.table.table import Table
from web.table.view import View


class Screen:
    def __init__(self, session: Session) -> None:
        self.table = Table()  # takes marks from anyone, and positions from the view alone
        self.view = View(session, self.table)
        self.sounds = Sounds(session)
        self.message = Note("message")  # about the position, and gone when that changes
        self.offer = Note("offer")  # waits for an answer, behind any other note
        self.notice = Note("notice")  # about the device's storage

    def say_when_quiet(self, text: str) -> None:
        """For news that must push no other note aside."""
        if self.offer.is_open:
            self.offer.after_closing(lambda: self.say_when_quiet(text))
        else:
            self.offer.say(text, seconds=2 * BRIEFLY)
