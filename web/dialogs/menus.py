"""The main menu, and those for games, deals, this board and puzzles."""

from functools import cache, partial
from typing import TYPE_CHECKING

from fan.formats.notation import parse_deal_number, variant_named
from fan.games import VARIANTS
from fan.language import _, ngettext
from fan.modes.exercise import Exercise
from fan.modes.stack import ModeStack
from fan.text.words import board_name
from web.browser import locale
from web.browser.actions import Actions
from web.browser.dom import by_id, make, set_attributes
from web.browser.forms import on_submit
from web.dialogs import Dialogs

if TYPE_CHECKING:
    from web.dialogs.house_rules import HouseRulesDialog
    from web.dialogs.paste import PasteDialog


def add_menus(modes: ModeStack, dialogs: Dialogs, actions: Actions) -> None:
    @cache
    def paste() -> "PasteDialog":
        from web.dialogs.paste import PasteDialog

        return PasteDialog(modes)

    @cache
    def house_rules() -> "HouseRulesDialog":
        from web.dialogs.house_rules import HouseRulesDialog

        return HouseRulesDialog(modes)

    def fill_learn() -> None:
        from web.dialogs.learn import fill_learn

        fill_learn(modes)

    def share(what: str) -> None:
        from fan.modes import sharing

        {"deal": sharing.share_deal, "position": sharing.share_position}[what](modes)

    fills = {
        "menu": _fill_menu,
        "games": _fill_games,
        "deals": _fill_deals,
        "this-board": _fill_board,
        "puzzle-menu": _fill_puzzles,
    }
    for name, fill in fills.items():
        dialogs.add(name, partial(fill, modes))
    dialogs.add("paste", lambda: paste().fill())
    dialogs.add("house-rules", lambda: house_rules().fill())
    dialogs.add("learn", fill_learn)
    dialogs.add("help")
    on_submit("number-form", "number-error", partial(_play_number, modes))
    actions.add(
        {
            "game": lambda key: modes.dealer.switch_game(variant_named(key)),
            "copy": share,
            "next-puzzle": lambda: puzzle.skip() if (puzzle := _puzzle(modes)) else None,
            "earlier-puzzle": lambda board: modes.course.reopen(board),
            "copy-puzzle": lambda: puzzle.share() if (puzzle := _puzzle(modes)) else None,
            "leave-puzzle": partial(modes.close_to_depth, 0),
        }
    )


def _fill_menu(modes: ModeStack) -> None:
    by_id("menu-player").textContent = modes.session.players.name or _("Playing as a guest")


def _fill_games(modes: ModeStack) -> None:
    """The build draws the picker. This adds the player's own record in each game."""
    dialog = by_id("games")
    for button in dialog.querySelectorAll("[data-about]"):
        figures = modes.session.summary(VARIANTS[button.dataset.about])
        record = _("You have won {won} of {played}.").format(
            won=locale.number(figures.won), played=locale.number(figures.played)
        )
        has_record = figures.won or figures.played > 1  # a first game may still be going
        button.querySelector(".record").textContent = record if has_record else ""
    (dialog.querySelector("[aria-current]") or by_id("house-entry")).focus()


def _fill_deals(modes: ModeStack) -> None:
    for button in by_id("deals").querySelectorAll('[data-action="shuffle"]'):
        chosen = button.dataset.value == modes.dealer.shuffle
        set_attributes(button, {"aria-current": "true" if chosen else None})


def _fill_board(modes: ModeStack) -> None:
    by_id("board-title").textContent = board_name(modes.session.round.code)
    by_id("number-error").textContent = ""


def _play_number(modes: ModeStack) -> None:
    number = parse_deal_number(by_id("number").value)
    by_id("number").value = ""
    modes.dealer.open(modes.session.variant, str(number))


def _puzzle(modes: ModeStack) -> Exercise | None:
    return modes.top if isinstance(modes.top, Exercise) else None


def _fill_puzzles(modes: ModeStack) -> None:
    from fan.coach.kinds import kinds_in
    from fan.modes.puzzle import Puzzle
    from fan.text.lessons import title

    learner, today, buttons = modes.course.learner, modes.session.clocks.today(), []
    chosen = modes.top.series.kind if isinstance(modes.top, Puzzle) else None
    for kind in (None, *kinds_in(modes.session.variant)):
        label = make("span", title(kind) if kind else _("Rated puzzles"))
        if count := len(learner.due(today, kind)):
            mine = ngettext("{count} from your games", "{count} from your games", count)
            label.append(make("small", mine.format(count=count)))
        current = "true" if kind is chosen else None
        buttons.append(
            make(
                "button",
                label,
                data_action="puzzles",
                data_value=str(kind or ""),
                aria_current=current,
            )
        )
    by_id("puzzle-kinds").replaceChildren(*buttons)
