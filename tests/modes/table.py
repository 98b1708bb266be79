"""The modes with no browser: a host that searches in place, and a player who reads scenes."""

import asyncio
from random import Random

from fan.coach.protocol import Answered, Ask, Progress, decode, encode
from fan.formats.links import parse_link
from fan.formats.notation import parse_move
from fan.modes.addresses import fetch_linked_game, open_link
from fan.modes.host import SolverUnavailableError
from fan.modes.stack import ModeStack
from tests.saves.device import wait_for

_ANSWERED = {}
OPEN_HOSTS = []  # tests/conftest.py closes them after each test


def _replies(asked):
    """One for each slice of the search. A question that has been answered before costs none."""
    if asked in _ANSWERED:
        yield from _ANSWERED[asked]
        return
    work, replies = decode(asked).question.work(), []
    try:
        while True:
            part = next(work)
            replies.append(None if isinstance(part, int) else encode(Progress(0, 0, [part])))
            yield replies[-1]
    except StopIteration as finished:
        _ANSWERED[asked] = [*replies, encode(Answered(0, finished.value))]
    yield _ANSWERED[asked][-1]


class Host:
    """Questions and answers cross the wire, as they do to the worker."""

    def __init__(self):
        self.loop, self.tasks = asyncio.new_event_loop(), []
        self.asked, self.shared = [], []
        self.change = lambda question: question
        self.is_broken = False
        self.random_below = Random(1).randrange
        OPEN_HOSTS.append(self)

    async def ask(self, question, priority, on_progress):
        if self.is_broken:
            raise SolverUnavailableError
        self.asked.append(question)
        for text in _replies(encode(Ask(0, self.change(question), 0))):
            await asyncio.sleep(0)
            if isinstance(reply := text and decode(text), Progress):
                on_progress(reply)
        return reply.answer

    def spawn(self, job):
        self.tasks.append(self.loop.create_task(job))
        return self.tasks[-1]

    def finish(self):
        """Runs every job to its end, and raises what any of them raised."""
        while self.tasks:
            tasks, self.tasks = self.tasks, []
            self.loop.run_until_complete(asyncio.wait(tasks))
            for task in tasks:
                if not task.cancelled():
                    task.result()

    def close(self):
        """Ends the jobs that no test waited for."""
        for task in self.tasks:
            task.cancel()
        self.finish()
        self.loop.close()

    def share(self, link, confirmation, *lines):
        self.shared.append([*lines, str(link)])

    number = long_day = short_day = staticmethod(str)

    def first_weekday(self):
        return 1


class Table:
    def __init__(self, device, query="", tab=None):
        self.device, self.session, self.host = device, device.tab(tab), Host()
        self.modes = ModeStack(self.session, self.host)
        self.modes.dealer.prepare_next = lambda: None  # slow, and wanted by few tests
        self.changes = []
        self.modes.on_change = self._draw
        if link := parse_link(query):
            self.follow(link)
        self.modes.update()
        self.host.finish()

    def follow(self, link):
        if self.device.is_slow:
            wait_for(self.session, fetch_linked_game(self.modes, link))
        open_link(self.modes, link)

    def _draw(self, change):
        self.modes.scene()
        self.changes.append(change)

    @property
    def scene(self):
        self.host.finish()
        return self.modes.scene()

    @property
    def position(self):
        return self.scene.position

    @property
    def address(self):
        self.host.finish()
        dialog = self.modes.dialog
        return str((dialog and dialog.link) or self.modes.top.link())

    def reload(self):
        return Table(self.device, self.address, self.session.tab)

    def do(self, command, *arguments):
        command(self.modes, *arguments)
        self.host.finish()
        return self

    def play(self, *moves):
        for move in moves:
            self.modes.top.play(parse_move(move) if isinstance(move, str) else move)
        self.host.finish()
        return self

    def _parts(self):
        scene = self.scene
        return [part for part in (scene.message, scene.prompt, scene.ending) if part], scene.panel

    @property
    def words(self):
        """All that is said, with cards as 7♥."""
        messages, panel = self._parts()
        said = [text for m in messages for text in (m.title, m.text, *m.details)]
        said += [panel.title, *panel.details, panel.words[panel.said]] if panel else []
        return " ".join(filter(None, said)).replace("\ufe0e", "").replace("\xa0", " ")

    @property
    def buttons(self):
        messages, panel = self._parts()
        rows = [message.buttons for message in (*messages, self.scene.offer) if message]
        rows += [panel.buttons, panel.steps, panel.choices, panel.moves] if panel else []
        return [button for row in rows for button in row if button.is_usable]

    def button(self, label):
        return next((b for b in self.buttons if b.label.replace("\ufe0e", "") == label), None)

    def press(self, *labels):
        for label in labels:
            button = self.button(label) if isinstance(label, str) else label
            assert button, f"{label} is not among {[b.label for b in self.buttons]}"
            for note in (self.scene.message, self.scene.offer):
                if note and any(button.act == own.act for own in note.buttons):
                    if note is self.modes.message:
                        self.modes.show(None)
                    else:
                        self.modes.offers.close()
            button.act()
            self.host.finish()
        return self
