"""A seeded random player of every mode, who interrupts each in every way that a browser allows.

`python -m tests.modes.wanderer FIRST LAST` runs more seeds than the tests do.
"""

import asyncio
import sys
from collections import Counter, defaultdict
from contextlib import contextmanager
from functools import cache
from gettext import NullTranslations
from random import Random

import fan
from fan import language
from fan.engine import autoplay
from fan.engine.cards import DECK
from fan.formats.codec import board_code
from fan.formats.links import Link, parse_link
from fan.modes import commands, sharing
from fan.modes.review import Review
from tests.boards import hasty_game, position_of, stuck_game
from tests.modes import claims
from tests.modes.model import Board, is_mistake, moves_of, replayed
from tests.modes.table import Table
from tests.saves.device import Device, settle

_DEALS = [(fan.FAN, n) for n in (1, 2, 2, 2, 4, 5)] + [
    (fan.BOX_FAN, 617),
    (fan.LA_BELLE_LUCIE, 2),
    (fan.THREE_SHUFFLES, 2),
    (fan.FREE_FAN, 2),
]
_PUZZLE = position_of(fan.FAN, "8H TH", "9H JH", "KH QH", "KS")
_LIKE_THE_TOOLBAR = {"Undo": "undo", "Undo the restart": "undo", "Restart deal": "restart"}
_OPEN_A_BOARD = ("Play this deal", "Next deal", "Try another deal", "Go back to it", "Play")


class Shouted(NullTranslations):
    def gettext(self, message):
        return f"¡{message}!"


@cache
def _best_line(position):
    return fan.solve(position, nodes=500).moves


class Tab:
    """A page with its history, which has an entry for each open mode."""

    def __init__(self, table):
        self.table, self.ahead = table, []

    @property
    def modes(self):
        return self.table.modes

    @property
    def address(self):
        dialog = self.modes.dialog
        return str((dialog and dialog.link) or self.modes.top.link())


class Wanderer:
    def __init__(self, seed):
        self.random, self.device = Random(seed), Device(is_slow=True)
        self.tabs = [Tab(Table(self.device, "?game=fan&deal=2"))]
        self.shelves = defaultdict(dict)  # each player's boards in each game
        self.log, self.met = [f"seed {seed}"], Counter()
        self.links = []  # that have been shared
        self.may_open = True  # what is being done may deal a won board again

    def run(self, steps, unmet=None):
        """`unmet` has acts still wanted in each mode, by name. Those done are struck out."""
        unmet = unmet or {}
        weights = {
            self.play_well: 14,
            self.play_anything: 12,
            self.play_on: 2,
            self.press: 36,
            self.ask: 14,
            self.use_the_toolbar: 10,
            self.open_a_mode: 5,
            self.open_a_board: 3,
            self.back: 5,
            self.forward: 5,
            self.reload: 4,
            self.change_language: 1,
            self.change_tab: 2,
            self.change_player: 1,
            self.change_a_setting: 1.5,
        }
        with self._story():
            self.check()
            for _ in range(steps):
                self.device.seconds += 1
                mode = self.scene.mode
                # What has not been tried in this mode comes first.
                odds = [w if self.met[mode, a.__name__] else w + 6 for a, w in weights.items()]
                (act,) = self.random.choices(list(weights), odds)
                if unmet.get(mode) and not self.modes.dialog:
                    act = getattr(self, unmet[mode].pop())
                if self.modes.dialog and act not in (self.reload, self.back, self.change_tab):
                    act = self.answer_the_dialog
                self.met[mode, act.__name__] += 1
                depth = self.modes.depth
                act()
                self.settle()
                self.check()
                self.wait(self.random.choice([None, None, None, 0, 2, 10]))
                if self.modes.depth > depth and act != self.forward:
                    self.tab.ahead.clear()
            self.wait()

    @contextmanager
    def _story(self):
        try:
            yield
        except Exception as error:
            error.add_note("\n".join([self.log[0], *self.log[1:][-25:]]))
            raise

    @property
    def tab(self):
        return self.tabs[0]

    @property
    def modes(self):
        return self.tab.modes

    @property
    def session(self):
        return self.modes.session

    @property
    def scene(self):
        return self.modes.scene()

    def board_of(self, round_):
        shelf = self.shelves[self.session.players.current, round_.variant]
        return shelf.get(round_.code) or shelf.setdefault(
            round_.code, Board(round_.variant, round_.code)
        )

    @property
    def board(self):
        return self.board_of(self.session.round)

    @property
    def is_in_the_game(self):
        """Whether the toolbar acts on it, as it does from a lesson on it."""
        return self.modes.depth == {"play": 0, "lesson": 1}.get(self.scene.mode)

    def note(self, *words):
        self.log.append(f"{self.scene.mode} {self.tab.address}: {' '.join(map(str, words))}")

    # Looking

    def settle(self):
        """The database answers long before a person can do anything more."""
        settle(*(tab.table.session for tab in self.tabs))

    def wait(self, slices=None):
        """For the solver to finish, or only for a moment, so that the next act overtakes it."""
        host = self.tab.table.host
        if slices is None:
            host.finish()
            self.settle()
            host.finish()
        else:
            self.log.append(f"  (after {slices} slices of the search)")
            for _ in range(slices):
                host.loop.run_until_complete(asyncio.sleep(0))
        self.check()
        self.may_open &= slices is not None
        self.links += [lines[-1] for lines in host.shared]
        host.shared.clear()
        for other in self.tabs[1:]:
            other.table.host.finish()
        self.settle()
        if slices is None:
            session = self.session
            claims.check_statistics(session, self.shelves[session.players.current, session.variant])

    def check(self):
        scene, top, board = self.scene, self.modes.top, self.board
        game = self.modes.game.node
        if self.may_open and fan.is_won(board.position) and not game.parent:
            board.begin_again()
        if self.may_open and not board.line and fan.is_descending(board.start):
            board.go_to(game.turns)  # by Auto complete
        assert game.moves == board.moves, "the game has changed by itself"
        own = self.board_of(top.round) if top.round else None
        claims.check_address(scene, top)
        claims.check_verdicts(scene)
        if scene.mode == "play":
            claims.check_game(scene, board)
        elif scene.mode == "lesson":
            claims.check_lesson(scene, top)
        elif scene.mode == "review":
            claims.check_review(scene, top, own)
            if own:
                claims.check_credit(scene, top, own)
        elif scene.mode in ("drill", "puzzle"):
            claims.check_exercise(scene, top)
        if own:
            claims.note_what_is_shown(scene, own)
        for mode in self.modes.stack:
            if studied := getattr(mode, "own_go", None):
                self.board_of(studied).may_be_helped = True

    # Playing

    def _play(self, move):
        self.note("play", move)
        settings, before = self.session.settings, self.scene.position
        rest = autoplay.followers(
            fan.play(before, move),
            safe_home=settings.safe_home,
            auto_complete=settings.auto_complete,
        )
        if self.is_in_the_game:
            self.board.go_to([*self.board.turns, (move, *rest)])
        self.modes.top.play(move)
        assert self.scene.position == replayed(before, (move, *rest))

    def play_anything(self):
        if self.scene.can_move and (moves := fan.legal_moves(self.scene.position)):
            self._play(self.random.choice(moves))

    def play_well(self):
        scene = self.scene
        if scene.on_beat:
            self.note("watch")
            scene.on_beat()
        elif scene.can_move and (move := scene.marks.hint):
            self._play(move)
        elif scene.can_move and (line := _best_line(scene.position)):
            self._play(line[0])

    def play_on(self):
        """To the end, or nobody would ever win."""
        if self.scene.can_move:
            for move in _best_line(self.scene.position):
                if not fan.refusal(self.scene.position, move):
                    self._play(move)
        for _ in range(12):
            if self.scene.on_beat:
                self.play_well()
                self.wait()

    def use_the_toolbar(self):
        name = self.random.choice(["undo", "undo", "undo", "redo", "redo", "restart"])
        if getattr(self.scene, f"can_{name}"):
            self.note(name)
            if self.is_in_the_game:
                getattr(self.board, name)()
            getattr(self.modes.top, name)()

    def ask(self):
        asks = [commands.hint, commands.hint, commands.nudge, commands.can_win, commands.review]
        command = self.random.choice([*asks, commands.review, commands.dismiss])
        self.note(command.__name__)
        command(self.modes)
        if round_ := self.modes.top.round:
            self.board_of(round_).may_be_helped |= command is not commands.dismiss

    def press(self):
        scene, modes = self.scene, self.modes
        rows = [(note.buttons, None) for note in (scene.prompt, scene.ending) if note]
        rows += [(scene.message.buttons, lambda: modes.show(None))] if scene.message else []
        rows += [(scene.offer.buttons, modes.offers.close)] if scene.offer else []
        if panel := scene.panel:
            rows += [(r, None) for r in (panel.buttons, panel.steps, panel.moves, panel.choices)]
        rows = [([b for b in row if b.is_usable and b.act], close) for row, close in rows]
        if not (rows := [row for row in rows if row[0]]):
            return self.play_well()
        buttons, close_its_note = self.random.choice(rows)
        button = self.random.choice(buttons)
        self.note("press", button.label)
        if close_its_note:
            close_its_note()
        return self._press(button, scene)

    def _press(self, button, scene):
        """Only a few buttons may change a game, and each says how."""
        label, round_ = button.label, self.modes.top.round
        own = self.board_of(round_) if round_ else None
        if own and scene.mode == "play" and label in _LIKE_THE_TOOLBAR:
            getattr(own, _LIKE_THE_TOOLBAR[label])()
        if own and label in ("Why?", "More"):
            own.may_know_more = True
        if own and label == "Watch on":
            own.was_watched = True
        self.may_open |= label in _OPEN_A_BOARD or not own
        was_won = own and fan.is_won(own.position)
        button.act()
        self.settle()
        game = self.modes.game.node
        if was_won and label in ("Play from here", "Take over", "Try again"):
            own.line = self.modes.game.cursor.end.turns  # an earlier win is dealt again
        if label in ("Play from here", "Take over") and not fan.is_descending(scene.position):
            assert self.scene.position == scene.position
        if own and label in ("Play from here", "Take over"):
            own.go_to(game.turns)
        elif own and label in ("Take it back", "Try again") and self.scene.mode == "play":
            tries = [turns for turns in own.credit if list(turns[:-1]) == game.turns]
            ends = [replayed(own.start, moves_of(turns)) for turns in tries]
            assert any(is_mistake(game.position, end) is not False for end in ends)
            own.go_to(game.turns)

    # Going elsewhere

    def open_a_mode(self):
        modes, session = self.modes, self.session
        past = self.random.choice([*self.shelves[session.players.current, session.variant]])

        step = self.random.choice(["home", "pin.show", "pin.small", "trace.show", "pin.deal"])

        def review_past():
            round_ = session.saved_round(session.variant, past) or session.round
            modes.push(Review.of_past(modes, round_))

        places = {
            "puzzles": lambda: commands.puzzles(modes),
            "learn": lambda: commands.learn(modes),
            f"learn {step}": lambda: commands.learn(modes, step),
            "trace": lambda: commands.trace(modes, self.random.choice(DECK)),
            "edit": lambda: commands.edit(modes),
            "menu": lambda: modes.open_dialog("menu"),
            "share": lambda: sharing.share_game(modes, session.round),
            "past game": lambda: session.shelf.with_round(past, review_past),
        }
        name = self.random.choice(list(places))
        self.note(name, past)
        places[name]()

    def open_a_board(self):
        dealer, (variant, number) = self.modes.dealer, self.random.choice(_DEALS)
        friends_game = self.random.choice([stuck_game(), hasty_game(fan.FAN, 2, most_moves=4)])
        links = [
            Link(variant, str(number)),
            Link(fan.FAN, day=self.device.today),
            Link(fan.FAN, puzzle=board_code(_PUZZLE)),
            Link(fan.FAN, "2", moves=tuple(friends_game.moves), seconds=90),
            *self.links[-2:],
        ]
        places = {str(link): lambda link=link: self._load(str(link)) for link in links}
        places |= {
            f"open {variant.key} {number}": lambda: dealer.open(variant, str(number)),
            f"switch to {variant.key}": lambda: dealer.switch_game(variant),
            "new deal": dealer.new_deal,
            "today": self.modes.daily.open_today,
        }
        name = self.random.choice(list(places))
        self.note(name)
        self.may_open = True
        places[name]()

    def change_a_setting(self):
        name = self.random.choice(["practice", "safe_home"])
        self.note("toggle", name)
        self.session.change_settings(**{name: not getattr(self.session.settings, name)})

    def change_player(self):
        name = self.random.choice(["Ada", "Bo", None])
        self.note("sign in as", name)
        self.modes.open_dialog("players")
        players = self.session.players
        self.session.change_stored(lambda: players.sign_in_as(name) if name else players.sign_out())
        self.modes.close_dialog()
        self.tab.ahead.clear()

    def answer_the_dialog(self):
        if self.modes.dialog.name == "name":
            self.note("give a name")
            self.may_open = True
            self.modes.daily.give_name(self.random.choice(["Ada", "Bo"]))
        else:
            self.note("close", self.modes.dialog.name)
            self.modes.close_dialog()

    # What the browser does

    def back(self):
        if depth := self.modes.depth:
            self.note("Back")
            self.tab.ahead.append((self.tab.address, self._sight()))
            self.modes.close_to_depth(depth - 1)
            assert self.modes.depth == depth - 1

    def forward(self):
        if self.tab.ahead:
            address, (mode, position, _depth) = self.tab.ahead.pop()
            self.note("Forward to", address)
            self.may_open = True
            self.tab.table.follow(parse_link(address))
            self.settle()
            if mode in ("review", "editor") and not self.modes.dialog:
                assert self._sight()[:2] == (mode, position)

    def _sight(self):
        if (
            dialog := self.modes.dialog
        ) and dialog.link:  # which is then all that the address holds
            return dialog.name, dialog.link, 0
        return self.scene.mode, self.scene.position, len(self.modes.stack)

    def _load(self, address):
        """The page goes, with any search that it had begun."""
        table = self.tab.table
        table.session.set_visible(False)
        for task in table.host.tasks:
            task.cancel()
        table.host.finish()
        self.settle()
        self.tab.table = Table(self.device, address, table.session.tab)
        self.settle()
        self.tab.table.host.finish()

    def reload(self):
        self.note("reload")
        self.wait()
        sight, address, player = self._sight(), self.tab.address, self.session.players.current
        is_bare = not self.modes.depth and self.random.random() < 0.5
        self._load("" if is_bare else address)
        assert self._sight() == sight and self.session.players.current == player
        assert self.tab.address == address

    def change_language(self):
        """The page loads again. It comes back to English, in which the claims are read."""
        self.note("change the language")
        self.wait()
        sight = self._sight()
        language.use(Shouted())
        try:
            self._load(self.tab.address)
            assert self._sight() == sight and self.scene.label.startswith("¡")
        finally:
            language.use(NullTranslations())
        self._load(self.tab.address)

    def change_tab(self):
        self.note("change tabs")
        self.wait()
        self.session.set_visible(False)
        self.settle()
        if len(self.tabs) == 1:
            self.may_open = True
            self.tabs.append(Tab(Table(self.device, self.random.choice(["", self.tab.address]))))
        self.tabs.reverse()
        self.session.set_visible(True)


if __name__ == "__main__":
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        Wanderer(seed).run(300)
