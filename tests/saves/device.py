"""A pretend device: storage in a dict, and clocks that a test sets."""

import json
from datetime import date
from functools import cache, partial
from pathlib import Path

import fan
from fan.engine import autoplay
from fan.formats.codec import board_code
from fan.formats.notation import variant_named
from fan.saves.backup import export_backup, read_backup
from fan.saves.conflicts import resolve
from fan.saves.fields import not_json
from fan.saves.keys import ROUNDS
from fan.saves.merging import Import
from fan.saves.mistakes import Mistake
from fan.saves.shelf import Shelf, shelves_of
from fan.saves.store import PREFIX, StorageError, Store
from fan.session.clocks import Clocks
from fan.session.session import Session
from fan.session.statistics import statistics
from tests.boards import hasty_game, winning_line

CASES = Path(__file__).parents[1] / "cases"
STORAGE_1 = json.loads((CASES / "storage-version-1.json").read_text())
BACKUP_1 = (CASES / "backup-version-1.json").read_text()
STORAGE_2 = json.loads((CASES / "storage-version-2.json").read_text())
BACKUP_2 = (CASES / "backup-version-2.json").read_text()
HOUSE_GAME = variant_named("la-belle-lucie,spaces=kings")


class Notepad(dict):
    """localStorage."""

    is_full = False

    def texts(self, prefix):
        return {key: text for key, text in self.items() if key.startswith(prefix)}

    def put(self, key, text):
        if text is None:
            self.pop(key, None)
        elif self.is_full:
            return False
        else:
            self[key] = text
        return True


class Job:
    """A coroutine, which runs as far as it can at once."""

    def __init__(self, coroutine):
        self._coroutine, self.is_done = coroutine, False
        self.step()

    def step(self):
        try:
            self._coroutine.send(None)
        except StopIteration as end:
            self.is_done, self.result = True, end.value

    def __await__(self):
        while not self.is_done:
            yield


class Turn:
    def __await__(self):
        yield


class Connection:
    """One tab's database. It answers at once, and has every game at hand."""

    def __init__(self, device):
        self.device, self.texts, self.jobs = device, device.stored, []

    def get(self, key):
        return self.texts.get(key)

    def has(self, key):
        return True

    def keys(self, prefix):
        return [key for key, text in self.texts.items() if text and key.startswith(prefix)]

    def release(self, keys):
        pass

    def spawn(self, coroutine):
        job = Job(coroutine)
        self.jobs = [other for other in (*self.jobs, job) if not other.is_done]
        return job

    async def _ask(self):
        if self.device.failure:
            raise self.device.failure

    async def load(self, keys):
        await self._ask()

    async def scan(self, prefix):
        await self._ask()
        return {key: text for key, text in self.device.stored.items() if key.startswith(prefix)}

    async def commit(self, changes):
        await self._ask()
        stored, written, was_resolved = self.device.stored, {}, False
        for key, (base, text, _is_copy) in changes.items():
            if key.endswith("*"):
                written |= {other: None for other in stored if other.startswith(key[:-1])}
            elif stored.get(key) in (base, text):
                written[key] = text
            else:
                written[key], was_resolved = resolve(key, base, text, stored.get(key)), True
        added = sum(len(text or "") - len(stored.get(key, "")) for key, text in written.items())
        if added > self.device.room:
            raise StorageError
        self.device.room -= added
        for key, text in written.items():
            stored.pop(key, None) if text is None else stored.update({key: text})
        self._note(written)
        return was_resolved

    def _note(self, texts):
        pass


class SlowConnection(Connection):
    """As in a browser: it has its own copy, without past games, and answers only at a `step`."""

    def __init__(self, device):
        super().__init__(device)
        self.texts = {}
        self.catch_up()

    def catch_up(self):
        stored = {} if self.device.failure else self.device.stored
        tables = [json.loads(text) for key, text in stored.items() if key.endswith(":table")]
        keys = [*self.texts, *tables, *(key for key in stored if not key.startswith(ROUNDS))]
        self._note({key: stored.get(key) for key in keys})

    def has(self, key):
        return key in self.texts

    def release(self, keys):
        for key in keys:
            self.texts.pop(key, None)

    async def _ask(self):
        await Turn()
        await super()._ask()

    async def load(self, keys):
        await self._ask()
        self._note({key: self.device.stored.get(key) for key in keys})

    async def commit(self, changes):
        was_resolved = await super().commit(changes)
        await Turn()  # a tab can be killed before it hears of its success
        return was_resolved

    def _note(self, texts):
        self.texts |= texts

    def step(self):
        """Whether there is more to do."""
        for job in list(self.jobs):
            job.is_done or job.step()
        return not all(job.is_done for job in self.jobs)


class Device:
    def __init__(self, earlier=(), *, is_slow=False, seconds=0.0):
        """`earlier` is what an earlier version has left in localStorage."""
        self.stored = {}
        self.notepad = Notepad({k.removeprefix(PREFIX): v for k, v in dict(earlier).items()})
        self.is_slow = is_slow
        self.room = float("inf")  # in characters
        self.failure = None
        self.today = date(2026, 12, 25)
        self.seconds = seconds

    def tab(self, tab=None):
        """Opens the page; or, given what a tab remembers, reloads it."""
        clocks = Clocks(lambda: self.today, lambda: self.seconds, self._wall)
        database = (SlowConnection if self.is_slow else Connection)(self)
        store = Store(database, self.notepad)
        if tab and self.is_slow and not self.failure:
            database.spawn(Shelf(store, tab.player, tab.variant).fetch([tab.code]))
            database.step()
        return Session(store, clocks, lambda variant: 2, tab)

    def _wall(self):
        self.seconds += 0.002
        return 1_798_000_000 + self.seconds


def settle(*sessions):
    """Lets slow tabs finish saving, one after another, and then hear of each other."""
    for session in sessions:
        while session.store.database.step():
            pass
    for session in sessions:
        session.store.database.catch_up()
        session.follow_storage()
        while session.store.database.step():
            pass


def wait_for(session, coroutine):
    database = session.store.database
    job = database.spawn(coroutine)
    while not job.is_done:
        database.step()
    return job.result


def play(session, *moves):
    """Each move as a turn, with Auto complete."""
    for move in moves:
        after = fan.play(session.round.node.position, move)
        rest = autoplay.followers(after, safe_home=False, auto_complete=True)
        session.round.play(session.round.node.after((move, *rest)))
        session.save()


def go_back(session, turns=1):
    session.round.go_to(session.round.node.path[-1 - turns])
    session.save()


def played_on_in_version_2(moves):
    """Its game of Box Fan, further along the line that its solver gave."""
    [key] = (key for key in STORAGE_2 if key.endswith("box-fan:round:617"))
    saved = json.loads(STORAGE_2[key])
    return key, json.dumps(saved | {"turns": saved["line"].split()[:moves], "played": moves})


def advance(session, moves=1):
    """Plays on along the winning line of the deal on the table."""
    line = winning_line(session.round.variant, int(session.round.code))
    for move in line[session.round.node.move_count :][:moves]:
        if not session.round.is_won:
            play(session, move)


def watch(session, moves=1):
    """As `advance`, but it is the solution that plays."""
    line, round_ = winning_line(session.round.variant, int(session.round.code)), session.round
    for move in line[round_.node.move_count :][:moves]:
        round_.note_watched(node := round_.node.after((move,)))
        round_.play(node)
        session.save()


def win(session):
    advance(session, 500)
    assert session.round.is_won


def begin(session, *numbers, variant=fan.BOX_FAN):
    """Makes one move in each of these deals."""
    for number in numbers:
        session.open(variant, str(number))
        play(session, fan.legal_moves(session.round.node.position)[0])


def stray(session):
    """Plays another move than the one that Redo would."""
    moves, undone = fan.legal_moves(session.round.node.position), session.round.cursor.next.move
    play(session, next(move for move in moves if move != undone))


def dead_end():
    """The moves of a game of The Fan's deal 2 that ends stuck."""
    games = (hasty_game(fan.FAN, 2, seed) for seed in range(100))
    return next(game.moves for game in games if fan.is_stuck(game.position))


def lines_of(round_):
    """The moves that lead to each place that has been played."""
    return {node.moves for node in round_.root.walk() if node.is_played}


def mistakes(variant, numbers):
    starts = [fan.deal(variant, number) for number in numbers]
    return [Mistake(board_code(start), fan.legal_moves(start)[0], "pinned") for start in starts]


def sign_in(session, name):
    session.change_stored(lambda: session.players.sign_in_as(name))


def backup_of(session):
    async def export():
        return "".join([text async for text, _ in export_backup(session.store, session.players)])

    return wait_for(session, export())


def import_of(session, text):
    """It cuts the file up as web/scripts/backup-file.js does."""
    try:
        whole = json.loads(text.removeprefix("\ufeff"))
    except ValueError:
        raise not_json() from None
    parts = []
    if isinstance(whole, dict) and isinstance(whole.get("parts"), list):
        parts, whole["parts"] = whole["parts"], []
    backup = read_backup(json.dumps(whole), [partial(json.dumps, part) for part in parts])
    return Import(session.store, session.players, backup)


def bring_in(session, text, *, guest_is_the_player=False, on_progress=lambda share: None):
    async def report(share):
        on_progress(share)

    job = import_of(session, text)
    wait_for(session, job.run(report, guest_is_the_player=guest_is_the_player))
    return session.change_stored(job.finish)


def figures(session):
    return statistics(session.shelf, session.round.code)


def holdings(session):
    """Every result, begun game and mistake that can be reached, under its player's name."""
    players, held = session.players, {}
    for player_id, name in {players.guest: None, **players.names()}.items():
        for shelf in shelves_of(session.store, player_id):
            records, game = shelf.records(), shelf.variant.key
            wait_for(session, shelf.fetch(records))
            for code, record in records.items():
                held[name, game, "record", code] = record
                if saved := shelf.round(code):
                    held[name, game, "round", code] = saved.tree, saved.at, saved.end
            held |= {(name, game, "mistake", m.name): m for m in shelf.mistakes()}
    return held


@cache
def winnable_deals(count):
    numbers = (n for n in range(3, 200) if fan.solve(fan.deal(fan.FAN, n)).verdict == "won")
    return [str(next(numbers)) for _ in range(count)]
