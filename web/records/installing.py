"""The offers that keep a player's record safe: installing the app, lasting storage, and a backup.

They come one at a time, between games, after a win. Only the last is ever made again.
"""

from js import window

from fan.language import _, ngettext
from fan.modes.scene import BRIEFLY, Act, Button, Message
from fan.modes.stack import ModeStack
from fan.session.round import Round
from web.browser import apple, locale, storage
from web.browser.dom import spawn

_WINS_BEFORE_INSTALLING = 2


class InstallOffer:
    def __init__(self, modes: ModeStack, export: Act) -> None:
        self._export = export
        self._session, self._offers = modes.session, modes.offers
        self._won: Round | None = None

    def update(self) -> None:
        round_ = self._session.round
        is_due = self._won is not None and self._won is not round_
        self._won = round_ if round_.is_won else None
        if is_due and self._session.wins and not self._offer_to_install():
            spawn(self._offer_lasting_storage())

    def _offer_to_install(self) -> bool:
        # The loader keeps the browser's prompt, which may come before Python has started.
        if prompt := getattr(window, "installPrompt", None):
            words = _("Install the game to play offline and keep your record safe.")
            offer = Message(words, (Button(_("Install"), lambda: prompt.prompt()),))
        elif apple.is_installed() is False:
            offer = Message(_apples_steps())
        else:
            return False
        is_due = self._session.wins >= _WINS_BEFORE_INSTALLING and self._session.claim_offer(
            "install"
        )
        if is_due:
            self._offers.make(offer)
        return is_due

    async def _offer_lasting_storage(self) -> None:
        if await storage.could_last_longer() and self._session.claim_offer("storage"):
            keep = Button(_("Keep them"), lambda: spawn(self._ask_for_lasting_storage()))
            self._offers.make(Message(_("Browsers may erase your wins to save space."), (keep,)))
        elif not apple.is_installed() and not await storage.is_lasting():
            self._remind_to_back_up()

    def _remind_to_back_up(self) -> None:
        from fan.saves.safekeeping import Safekeeping

        session = self._session
        safekeeping = Safekeeping(session.store, session.players)
        if count := safekeeping.games_to_remind_of(session.clocks.today()):
            words = ngettext(
                "{count} game is in no backup, and this browser may erase it.",
                "{count} games are in no backup, and this browser may erase them.",
                count,
            )
            export = Button(_("Export"), self._export)
            self._offers.make(Message(words.format(count=locale.number(count)), (export,)))

    async def _ask_for_lasting_storage(self) -> None:
        if await storage.ask_to_last():
            self._offers.make(Message(_("The browser will keep your games."), seconds=BRIEFLY))
        else:
            words = _("The browser made no promise. To be safe, export a backup in Settings.")
            self._offers.make(Message(words))


def _apples_steps() -> str:
    if apple.is_mac():
        return _(
            "To install the game, choose File, then Add to Dock. "
            "It starts empty there, so first export a backup in Settings."
        )
    return _(
        "To install the game, choose Share, then Add to Home Screen. "
        "It starts empty there, so first export a backup in Settings."
    )
