from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fan
from fan.engine.autoplay import followers
from fan.engine.cards import DECK
from fan.engine.moves import HOME, EmptyFan, Move
from fan.engine.piles import piles_of
from fan.formats.links import Link, board_code, parse_link, start_of
from tests.boards import hasty_game

seeded = settings(derandomize=True, deadline=None, max_examples=100)
games = st.builds(
    hasty_game,
    st.sampled_from([fan.FAN, fan.BOX_FAN]),
    st.integers(1, 10**20 - 1),
    st.integers(0, 1000),
    st.integers(0, 80),
)
cards = st.sampled_from(DECK)
any_move = st.builds(Move, cards, cards | st.just(HOME) | st.builds(EmptyFan, st.integers(1, 20)))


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
    link = Link(variant, board_code(position))
    assert parse_link(str(link)) == link
    assert start_of(variant, link.code) == position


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


@seeded
@given(games, st.data())
def test_a_cut_link_is_refused(game, data):
    link = str(Link(game.start.variant, board_code(game.position)))
    with pytest.raises(fan.NotationError):
        parse_link(link[: data.draw(st.integers(link.index("board=") + 11, len(link) - 1))])


@settings(seeded, max_examples=1500)
@given(
    st.lists(
        st.sampled_from(
            [*"?&=%-,#0129ATKHSEF", "game=", "deal=", "board=", "daily=", "2027-03-", "fan"]
        )
        | st.text(max_size=2)
    )
)
def test_readers_give_a_value_or_a_clear_error(pieces):
    text = "".join(pieces)
    with suppress(fan.NotationError):
        move = fan.parse_move(text)
        assert fan.parse_move(str(move)) == move
    with suppress(fan.NotationError):
        link = parse_link(text)
        assert link is None or parse_link(str(link)) == link


@pytest.mark.parametrize(
    ("query", "link"),
    [
        ("", None),
        ("?utm_source=x", None),
        ("?game=box-fan", Link(fan.BOX_FAN)),
        ("?deal=%2311%2C982&fbclid=1", Link(fan.FAN, "11982")),
        ("?game=box-fan&daily=2027-03-09", Link(fan.BOX_FAN, day=date(2027, 3, 9))),
    ],
)
def test_links_are_read(query, link):
    assert parse_link(query) == link
