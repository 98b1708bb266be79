"""The score at the end of a game with redeals."""

from itertools import count

import pytest

import fan
from fan import LA_BELLE_LUCIE, THREE_SHUFFLES
from fan.engine.moves import REDEAL
from fan.modes.sharing import share_game
from fan.solver import redeals
from fan.text.dailies import result_words
from tests.boards import link_to, stuck_game
from tests.coach.tasks import finish


def play_hastily(table):
    """Throws both redeals away, and then makes any move."""
    return play_on(table.play(REDEAL, REDEAL))


def play_on(table):
    while not table.scene.ending:
        table.play(next(iter(fan.legal_moves(table.position))))
    return table


def first_deal(verdict):
    return next(n for n in count(1) if fan.solve(fan.deal(LA_BELLE_LUCIE, n)).verdict == verdict)


def test_a_winnable_deal_is_scored_out_of_all_the_cards(visit):
    table = play_hastily(visit(f"?game=la-belle-lucie&deal={first_deal('won')}"))
    home = table.position.cards_home
    assert f"Score: {home} cards home, of a possible 52." in table.words
    assert table.reload().words == table.words
    record = table.session.shelf.record(table.session.round.code)
    assert result_words(record) == f"{home} of 52 home"
    share_game(table.modes, table.session.round)
    assert f"Score: {home} cards home." in table.host.shared[0]


def test_another_is_scored_against_best_play_which_is_not_called_the_most(visit):
    number = first_deal("short")
    table = visit(f"?game=la-belle-lucie&deal={number}")
    best = play_on(table.play(*finish(redeals.search(table.position)))).position.cards_home
    assert f"Score: {best} cards home, as many as best play reaches!" in table.words
    table.modes.game.restart()
    assert f"where best play reaches {best}." in play_hastily(table).words


def test_a_score_allows_for_the_players_own_luckier_redeals(visit):
    def thrown_away(number):
        return fan.play(fan.play(fan.deal(THREE_SHUFFLES, number), REDEAL), REDEAL)

    number = next(
        n
        for n in count(1)
        if fan.solve(thrown_away(n)).verdict == "won"
        and fan.solve(fan.deal(THREE_SHUFFLES, n)).verdict == "short"
    )
    assert "of a possible 52" in play_hastily(visit(f"?game=three-shuffles&deal={number}")).words


@pytest.mark.parametrize("game", ["three-shuffles", "trefoil,spaces=kings"])
def test_with_no_solver_the_cards_are_still_counted(visit, game):
    table = visit(f"?game={game}&deal=1")
    assert "Score" in play_hastily(table).words and "home." not in table.words
    table.modes.game.undo()
    table.host.is_broken = True
    table.modes.game.redo()
    assert table.words.endswith(" home.")


def test_a_game_without_redeals_has_no_score(visit):
    table = visit(link_to(stuck_game().position))
    assert table.scene.ending and "Score" not in table.words
