"""The stored tree, on seeded random games."""

import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fan import legal_moves, play
from fan.formats.notation import variant_named
from fan.games import VARIANTS
from fan.saves.rounds import SavedRound, decode_round, joined
from fan.session.round import Round
from tests.formats.test_fuzz import fuzz, value_of
from tests.saves.device import HOUSE_GAME, Device, lines_of

GAMES = pytest.mark.parametrize("game", [*VARIANTS, HOUSE_GAME.key])
CLOCKS = Device().tab().clocks


def wander(round_, random, steps):
    """Plays, takes back, restarts, is shown moves, and tries variations as a review does."""
    for _ in range(steps):
        node = round_.node
        moves = legal_moves(node.position)
        match random.choice(["play"] * 6 + ["pair", "jump", "show", "look", "restart"]):
            case "play" if moves:
                round_.play(node.after((random.choice(moves),)))
            case "pair" if moves:
                then = legal_moves(play(node.position, move := random.choice(moves)))
                round_.play(node.after((move, *then[:1])))
            case "show" if moves:
                node.note_shown([random.choice(moves)])
            case "look" if moves:
                node.after((random.choice(moves),))
            case "restart" if random.random() < 0.3:
                round_.restart()
            case _:
                round_.go_to(random.choice([n for n in round_.root.walk() if n.is_played]))
    return round_


def dealt(game, seed):
    return Round(variant_named(game), SavedRound(str(seed + 1)), CLOCKS)


def reopened(variant, saved):
    return Round(variant, decode_round(json.loads(json.dumps(saved.encode()))), CLOCKS)


def described(round_):
    played = (node for node in round_.root.walk() if node.is_played)
    nodes = [(node.turns, node.position, node.shown, node.was_shown) for node in played]
    return nodes, round_.node.turns, round_.cursor.end.turns


@GAMES
@pytest.mark.parametrize("seed", range(5))
def test_a_tree_comes_back_as_it_was_played(game, seed):
    round_ = wander(dealt(game, seed), Random(seed), 80)
    again = reopened(round_.variant, round_.saved())
    assert described(again) == described(round_)
    assert again.saved() == round_.saved()
    assert all(node.is_played for node in again.root.walk())


@GAMES
@pytest.mark.parametrize("seed", range(3))
def test_two_trees_join_into_exactly_their_branches_in_either_order(game, seed):
    random = Random(seed)
    ours = wander(dealt(game, seed), random, 15)
    variant = ours.variant
    theirs = wander(reopened(variant, ours.saved()), random, 30)
    wander(ours, random, 30)
    both = joined(variant, ours.saved(), theirs.saved())
    one, other = (
        reopened(variant, saved) for saved in (both, joined(variant, theirs.saved(), ours.saved()))
    )
    assert lines_of(one) == lines_of(other) == lines_of(ours) | lines_of(theirs)
    assert one.node.turns == other.node.turns
    assert one.node.turns in (ours.node.turns, theirs.node.turns)
    for part in (ours.saved(), theirs.saved(), both):
        assert joined(variant, both, part).tree == both.tree


@fuzz(200)
@given(st.integers(0, 3), st.data())
def test_a_damaged_tree_is_a_game_that_saves_again_or_is_refused_in_words(seed, data):
    round_ = wander(dealt("box-fan", seed), Random(seed), 20)
    tree = (saved := round_.saved()).tree
    at = data.draw(st.integers(0, len(tree)))
    piece = data.draw(st.sampled_from(["", *",:![] R", "0:", "1:", "99:", "[R]", ",AS-F"]))
    tree = tree[:at] + piece + tree[at + data.draw(st.integers(0, 6)) :]
    if read := value_of(reopened, round_.variant, saved._replace(tree=tree)):
        assert described(reopened(read.variant, read.saved())) == described(read)
