import json
import re

import pytest

import fan
from fan import BOX_FAN, FAN, parse_move
from fan.coach.blame import Blame, blame_words, find_blame, winning_moves
from fan.coach.circling import may_be_circling
from fan.coach.hints import guess, purpose
from fan.coach.service import answer
from fan.coach.verdicts import LOST, UNKNOWN, Verdict, Verdicts
from fan.engine.autoplay import followers
from fan.formats.links import start_of
from tests.boards import CIRCLING, hasty_game, position_of, winning_line


def finish(job):
    """Runs a generator, or a coroutine that never really waits."""
    try:
        while True:
            job.send(None)
    except StopIteration as done:
        return done.value


async def judge(position):
    return Verdict(*fan.solve(position)[:2])


def ask(question, position):
    request = {"ask": question, "game": position.variant.key, "board": str(position)}
    return json.loads(json.dumps(finish(answer(request))))


@pytest.mark.parametrize("variant", [FAN, BOX_FAN])
@pytest.mark.parametrize("safe_home", [False, True])
def test_doing_only_what_hint_says_wins_with_no_loop_and_one_search(variant, safe_home):
    played = 0
    for number in range(40, 100 if variant is FAN else 50):
        game, verdicts = hasty_game(variant, number, most_moves=2), Verdicts()
        result = fan.solve(game.position, nodes=2000)
        if result.verdict != "won":
            continue
        played += 1
        assert verdicts.add_win(game.position, result.moves)
        while line := verdicts.known_in(game).line:
            assert purpose(game.position, line)
            after = fan.play(game.position, line[0])
            game.play(line[0], followers(after, safe_home=safe_home, auto_complete=True))
            assert len(game.turns) <= 2 + len(result.moves)
        assert fan.is_won(game.position)
    assert played >= 5


def test_a_line_that_does_not_win_is_not_believed():
    start, verdicts = fan.deal(FAN, 2), Verdicts()
    line = winning_line(FAN, 2)
    assert not verdicts.add_win(start, line[:-1])
    assert not verdicts.add_win(start, line[1:])
    assert verdicts.known(start) is None


def test_a_later_line_cannot_lead_back_round():
    start, verdicts = position_of(BOX_FAN, "KS QH", "KC", "KH"), Verdicts()
    across, back, *home = map(parse_move, ["QH-KC", "QH-KS", "QH-F", "KS-F", "KC-F", "KH-F"])
    verdicts.add_win(start, [across, *home])
    verdicts.add_win(fan.play(start, across), [back, *home])
    assert verdicts.known(start).line == (across, *home)


def test_a_game_stays_lost_without_another_search():
    game, verdicts = hasty_game(FAN, 1, most_moves=2), Verdicts()
    verdicts.add_loss(game.start)
    assert verdicts.known_in(game) == LOST


@pytest.mark.parametrize(
    ("fans", "line", "words"),
    [
        (("QH KS", "KH"), "KS-F QH-F KH-F", "frees the Queen of hearts"),
        (("KH KS", "JH QH"), "KS-F QH-KH", "uncovers the King of hearts for the Queen of hearts"),
        (("QH", "KH"), "QH-F KH-F", "makes way for the King of hearts"),
        (("KH",), "KH-F", "completes the hearts"),
    ],
)
def test_a_hint_says_what_it_is_for(fans, line, words):
    assert purpose(position_of(FAN, *fans), list(map(parse_move, line.split()))) == words


def test_a_guess_does_not_go_back_to_an_earlier_position():
    game = fan.Game(CIRCLING)
    game.play(guess(game))
    assert guess(game) is None


def test_blame_falls_on_the_very_move_that_lost():
    blamed = 0
    for number in range(1, 40):
        game = hasty_game(FAN, number)
        verdicts = [fan.solve(position).verdict for position in game.positions]
        if verdicts[-1] == "won":
            continue
        blame = finish(find_blame(game.positions, judge))
        assert blame.first_lost == verdicts.index("lost")
        if blame.first_lost == 0:
            assert blame_words(game, blame) == "This deal was never winnable."
            continue
        blamed += 1
        assert blame_words(game, blame).startswith(f"Move {blame.first_lost} lost the game")
        keepers, undecided = finish(winning_moves(game.positions[blame.losing_turn], judge))
        assert keepers
        assert not undecided
        assert game.moves[blame.losing_turn] not in keepers
    assert blamed >= 5


def test_an_undecided_position_is_never_blamed():
    words = ["won", "won", "unknown", "unknown", "lost", "lost"]

    async def listed(index):
        return Verdict(words[index]) if words[index] != "unknown" else UNKNOWN

    blame = finish(find_blame(range(6), listed))
    assert (blame, blame.losing_turn) == (Blame(1, 4), None)
    assert re.match("One of moves 2 to 4", blame_words(hasty_game(BOX_FAN, 1), blame))


def test_a_knot_is_explained():
    knot = ask("knot", position_of(FAN, "TH QH JH", "KH"))
    assert (knot["stuck"], sorted(knot["needed"])) == (["JH"], ["QH", "TH"])
    assert "Jack of hearts needs 10 of hearts (under it) or" in knot["spoken"]


def test_only_back_and_forth_moves():
    assert may_be_circling(CIRCLING)
    assert ask("circling", CIRCLING) == {"circling": True}
    assert not may_be_circling(fan.deal(BOX_FAN, 1))


def test_a_crossing_that_uncovers_a_useful_card_is_not_circling():
    position = start_of(
        BOX_FAN,
        "4455-KSQSJD-QCJHTS-0-0-0-KD7S6H-6S9SQDJC-0-KCQHJSTD-KH8D7C-8"
        "C7H-9D5H9H8S-0-5CTC9C8H-6DTH7D6C-0",
    )
    assert may_be_circling(position)
    assert ask("circling", position) == {"circling": False}
