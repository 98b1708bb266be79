import pytest

import fan
from fan import BOX_FAN, FAN, parse_move
from fan.coach.facts import LOST, WON, Outlook
from fan.coach.hints import guess, plan
from fan.coach.protocol import BestPlay
from fan.coach.verdicts import Verdicts
from fan.dealing.tables import first_deals
from fan.engine.autoplay import followers
from fan.engine.moves import REDEAL
from fan.games import LA_BELLE_LUCIE, VARIANTS
from tests.boards import CIRCLING, hasty_game, position_of, winning_line
from tests.coach.tasks import finish


def known_now(verdicts, game):
    return verdicts.known_in(game, len(game.turns))


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_following_the_hints_gets_what_was_promised_with_no_loop_and_one_search(variant):
    start, verdicts = fan.deal(variant, first_deals(variant)[0]), Verdicts()
    promised = finish(BestPlay(start, 20_000).work())
    assert verdicts.add_line(start, promised.line)
    for safe_home in (False, True):
        game = fan.Game(start)
        while (known := known_now(verdicts, game)).line:
            assert known.reach == promised.reach
            move = plan(game.position, known.line).move
            after = fan.play(game.position, move)
            game.play(move, followers(after, safe_home=safe_home, auto_complete=True))
            assert len(game.turns) <= len(promised.line)
        assert game.position.cards_home == promised.reach


def test_a_line_that_does_not_win_is_not_believed():
    start, verdicts = fan.deal(FAN, 2), Verdicts()
    line = winning_line(FAN, 2)
    assert not verdicts.add_line(start, line[:-1])
    assert not verdicts.add_line(start, line[1:])
    assert verdicts.known(start) is None


def test_a_later_line_cannot_lead_back_round():
    start, verdicts = position_of(BOX_FAN, "KS QH", "KC", "KH"), Verdicts()
    across, back, *home = map(parse_move, ["QH-KC", "QH-KS", "QH-F", "KS-F", "KC-F", "KH-F"])
    verdicts.add_line(start, (across, *home))
    verdicts.add_line(fan.play(start, across), (back, *home))
    assert verdicts.known(start) == Outlook(WON, (across, *home))


def test_a_game_stays_lost_without_another_search():
    game, verdicts = hasty_game(FAN, 1, most_moves=2), Verdicts()
    verdicts.add_loss(game.start)
    assert known_now(verdicts, game) == Outlook(LOST)


def test_nothing_is_known_of_the_deal_after_a_redeal():
    game, verdicts = fan.Game(fan.deal(LA_BELLE_LUCIE, 3)), Verdicts()
    line = fan.solve(game.position).moves
    verdicts.add_line(game.position, line)
    for move in line[: line.index(REDEAL)]:
        game.play(move)
    assert known_now(verdicts, game) == Outlook(game.position.cards_home)
    game.play(REDEAL)
    assert known_now(verdicts, game) is None


def test_a_guess_does_not_go_back_to_an_earlier_position():
    game = fan.Game(CIRCLING)
    game.play(guess(game))
    assert guess(game) is None
