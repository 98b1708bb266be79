"""The end of a game: what is said of it, and what it has earned."""

from functools import partial
from typing import TYPE_CHECKING, Any

from fan.coach.protocol import BestScore, IsCircling
from fan.engine import rules
from fan.engine.errors import NotationError
from fan.formats.links import parse_link
from fan.language import _, ngettext
from fan.modes import commands
from fan.modes.analysis import REVIEW_NODES, is_decided, mistakes_in
from fan.modes.practice import offer_practice
from fan.modes.scene import Button, Message
from fan.modes.sharing import figures_of, game_link, share_game, shared_game
from fan.saves.records import Help
from fan.session.dailies import Dailies
from fan.text.dailies import reward_words, streak_words
from fan.text.scores import score_words
from fan.text.words import duration

if TYPE_CHECKING:
    from fan.modes.play import Play


class Ending:
    def __init__(self, game: "Play") -> None:
        self._game, self._round, self._node = game, game.round, game.node
        self._modes, self._session = game.modes, game.modes.session

    def begin(self) -> None:
        if self._round.is_won:
            self._modes.results.note_over()
            self._show_win()
        elif rules.is_stuck(self._node.position):
            self._show_loss(_("No moves left"))
        else:
            self._game.run("ending", self._check_circling)

    async def _check_circling(self) -> None:
        if await self._modes.searches.ask(IsCircling(self._node.position)):
            self._show_loss(_("Only back-and-forth moves are left"))

    def _show_loss(self, title: str) -> None:
        modes = self._modes
        buttons = [Button(_("See what went wrong"), partial(commands.explain, modes), "primary")]
        if self._node.parent:
            buttons += [
                Button(_("Restart deal"), self._game.restart),
                self._share_button("share-2"),
            ]
        self._round.is_lost = True
        self._session.save()
        self._show(Message("", (*buttons, Button(_("Next deal"), modes.dealer.new_deal)), title))
        if self._node.root.position.redeals:
            self._game.run("score", self._score)
        modes.results.note_over()
        offer_practice(modes)

    async def _score(self) -> None:
        """A game with redeals is seldom won, so it is measured by the cards that got home."""
        self._note_score(None)
        if self._round.is_redealt_by_hand:
            return
        # The player's own redeals may have fallen better than those of best play.
        starts = dict.fromkeys(node.dealt.position for node in self._node.path)
        self._note_score(max([await self._modes.searches.ask(BestScore(s)) for s in starts]))

    def _note_score(self, best: int | None) -> None:
        home, shelf, code = self._node.position.cards_home, self._session.shelf, self._round.code
        if (record := shelf.record(code)) and not record.won:
            shelf.add_record(code, record._replace(home=home, most=best or 0))
        self._amend(text=score_words(home, best))

    def _show_win(self) -> None:
        round_, modes = self._round, self._modes
        review = Button(_("Review"), partial(commands.review, modes))
        onward = Button(_("Next deal"), modes.dealer.new_deal, "primary")
        if round_.help is Help.WATCHED:
            record = self._session.shelf.record(round_.code)
            earlier = (_("Your earlier win stands."),) if record and record.won else ()
            text = _("A watched solution does not count as a win.")
            self._show(Message(text, (review, onward), _("Solved"), earlier))
            return
        score = ngettext(
            "{count} move in {time}.", "{count} moves in {time}.", self._node.move_count
        )
        score = score.format(count=self._node.move_count, time=duration(round_.milliseconds / 1000))
        buttons = (review, self._share_button(), modes.daily.onward() or onward)
        self._show(Message(score, buttons, _("You won!"), tuple(self._earned())))

    def _share_button(self, icon: str = "") -> Button:
        return Button(_("Share"), partial(share_game, self._modes, self._round), icon=icon)

    def _show(self, ending: Message) -> None:
        self._game.ending = ending._replace(is_large=True)
        self._modes.redraw()
        round_ = self._round
        if round_.rival:
            self._game.run("ending", self._compare)
        elif round_.is_won and round_.counts and not round_.help:
            self._game.run("ending", self._check_flawless)

    def _add(self, *details: str) -> None:
        if ending := self._game.ending:
            self._amend(details=(*ending.details, *details))

    def _amend(self, **parts: Any) -> None:
        if ending := self._game.ending:
            self._game.ending = ending._replace(**parts)
            self._modes.redraw()

    async def _check_flawless(self) -> None:
        """Not even a mistake that was taken back."""
        await self._modes.analyst.review(self._node, REVIEW_NODES[0])
        if is_decided(self._node) and not mistakes_in(self._round.root):
            self._add(_("No mistakes"))

    async def _compare(self) -> None:
        try:
            link = parse_link(self._round.rival)
            theirs = link and shared_game(self._round.root.position, link.moves or ())
        except NotationError:
            return  # a damaged link is not worth a word at the end of a game
        if link and theirs:
            for end in (self._node, theirs):
                await self._modes.analyst.review(end, REVIEW_NODES[-1])
            mine = figures_of(self._node, game_link(self._round, self._node))
            self._add(
                _("You: {figures}").format(figures=mine),
                _("Your friend: {figures}").format(figures=figures_of(theirs, link)),
            )

    def _earned(self) -> list[str]:
        """What this win means for the player's record."""
        round_, shelf = self._round, self._session.shelf
        if round_.is_redealt_by_hand:
            return [_("A game of real cards with redeals is not counted in your statistics.")]
        if not round_.counts:
            return [_("Only a whole, shuffled deal is counted in your statistics.")]
        record, totals = shelf.record(round_.code), self._session.summary(round_.variant)
        seconds, earned = round_.milliseconds // 1000, []
        if round_.is_on_time and (days := totals.daily_streak):
            earned.append(streak_words(days))
        dailies, weekday = Dailies(shelf.totals()), self._modes.host.first_weekday()
        is_first_of_day = round_.day and len(self._modes.daily.grades_won(round_.day)) == 1
        if (
            round_.day
            and is_first_of_day
            and (reward := reward_words(dailies, round_.day, weekday))
        ):
            earned.append(reward)
        if record and (record.seconds, record.moves) != (seconds, self._node.move_count):
            return earned or [_("Your first win on this deal is the one in your statistics.")]
        if totals.won == 1:
            earned.append(_("First win in this game"))
        elif not round_.help and seconds == totals.best_seconds:
            earned.append(_("Best time"))
        if (wins := totals.in_a_row) > 1:
            run = ngettext("{count} win in a row", "{count} wins in a row", wins)
            earned.append(run.format(count=wins))
        return earned
