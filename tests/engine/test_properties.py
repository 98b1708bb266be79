import pickle
from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fan
from fan.engine import rules
from fan.engine.autoplay import click_move, finish, followers
from fan.engine.cards import DECK
from fan.engine.moves import HOME, REDEAL, Cell, EmptyFan, Move
from fan.formats.codec import board_code, board_of
from fan.formats.links import Link, parse_link
from fan.text.refusals import why_no_move
from tests.boards import hasty_game
from web.table.picture import piles_of

seeded = settings(derandomize=True, deadline=None, max_examples=60)
games = st.builds(
    hasty_game,
    st.sampled_from(list(fan.VARIANTS.values())),
    st.integers(1, 10**20 - 1),
    st.integers(0, 1000),
    st.integers(0, 80),
)
cards = st.sampled_from(DECK)
PLACES = [HOME, *DECK, *map(EmptyFan, range(1, 20)), *map(Cell, range(1, 4))]
any_move = st.builds(Move, cards, st.sampled_from(PLACES)) | st.just(REDEAL)


@seeded
@given(games)
def test_there_are_always_52_distinct_cards(game):
    for position in game.positions:
        assert sorted(c for pile in piles_of(position).values() for c in pile.cards) == sorted(DECK)


@seeded
@given(games)
def test_undo_restores_and_redo_repeats(game):
    positions = game.positions
    for earlier in reversed(positions[:-1]):
        assert game.undo()
        assert game.position == earlier
    assert not game.undo()
    for later in positions[1:]:
        assert game.redo()
        assert game.position == later
    assert not game.redo()


@seeded
@given(games)
def test_text_round_trips(game):
    position, variant = game.position, game.start.variant
    assert fan.parse_board(variant, str(position)) == position
    assert [fan.parse_move(str(move)) for move in game.moves] == game.moves
    assert board_of(variant, board_code(position)) == position
    assert pickle.loads(pickle.dumps(position)) == position
    if not fan.is_won(position):
        link = Link(variant, board_code(position))
        assert parse_link(str(link)) == link


@settings(seeded, max_examples=40)
@given(games)
def test_the_moves_listed_are_just_those_that_are_not_refused(game):
    position = game.position
    every_move = [REDEAL, *(Move(card, place) for card in DECK for place in PLACES)]
    allowed = [move for move in every_move if not rules.refusal(position, move)]
    useful = {move for move in allowed if not rules.is_idle(position, move)}
    assert set(fan.legal_moves(position)) == useful
    assert fan.is_stuck(position) == (not useful and not fan.is_won(position))


@seeded
@given(games)
def test_a_click_plays_a_legal_move_that_is_no_draw_or_says_why_not(game):
    position = game.position
    plain = [move for move in fan.legal_moves(position) if not rules.is_draw(position, move)]
    for card in DECK:
        options = [move for move in plain if move != REDEAL and move.card == card]
        assert click_move(position, card) in (options or [None])
        assert options or why_no_move(position, card).endswith(".")


@pytest.mark.parametrize("variant", fan.VARIANTS.values(), ids=fan.VARIANTS)
def test_finish_is_offered_just_when_moves_home_alone_win(variant):
    def goes_home(position):
        while homeward := [m for m in fan.legal_moves(position) if is_plain_home(position, m)]:
            position = fan.play(position, homeward[0])
        return fan.is_won(position)

    def is_plain_home(position, move):
        return move != REDEAL and move.to == HOME and not rules.is_draw(position, move)

    results = (fan.solve(fan.deal(variant, number), nodes=3000) for number in range(1, 99))
    number, won = next((n, r) for n, r in enumerate(results, 1) if r.verdict == "won")
    position, offers = fan.deal(variant, number), set()
    for move in won.moves:
        moves = finish(position)
        assert bool(moves) == goes_home(position)
        assert not moves or fan.is_won(reduce(fan.play, moves, position))
        offers.add(bool(moves))
        position = fan.play(position, move)
    assert offers == {False, True}


@seeded
@given(games, st.lists(any_move, min_size=20, max_size=20))
def test_an_illegal_move_changes_nothing(game, moves):
    game.undo()
    before = (game.position, game.turns, game.undone)
    for move in moves:
        if fan.refusal(game.position, move):
            with pytest.raises(fan.IllegalMoveError):
                game.play(move)
            assert (game.position, game.turns, game.undone) == before


def test_a_turn_with_an_illegal_follower_is_not_played_at_all():
    game = fan.Game(fan.deal(fan.FAN, 2))
    with pytest.raises(fan.IllegalMoveError):
        game.play(fan.parse_move("AS-F"), [fan.parse_move("KS-F")])
    assert game.position == game.start


@settings(seeded, max_examples=40)
@given(games)
def test_safe_cards_never_cost_the_win(game):
    if fan.solve(game.position, nodes=300).verdict == "won":
        for move in followers(game.position, safe_home=True, auto_complete=False):
            game.play(move)
        assert fan.solve(game.position, nodes=3000).verdict != "lost"
