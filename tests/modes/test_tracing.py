"""Hints in the method's words, and what a card needs."""

from functools import reduce

import pytest

import fan
from fan import FAN, VARIANTS, method, parse_card
from fan.engine.cards import DECK
from fan.modes import commands
from fan.text.method import name
from tests.boards import link_to, position_of
from tests.coach.checker import keeps

# The 10♥ lies under the J♣, which needs the Q♣, under the Q♦.
CHAIN = position_of(FAN, "TC TH JC", "QC QD", "KD", "KC", "KH QH JH")
DEAL = "?game=fan&deal=2"


@pytest.mark.parametrize("key", VARIANTS)
def test_a_hint_is_the_methods_move_whenever_that_is_safe_and_is_never_wrong(visit, key):
    table, by_method = visit(f"?game={key}&deal=2"), 0
    passed = []
    for _ in range(12):
        passed.append(position := table.position)
        scene, advice = table.do(commands.hint).scene, method.advise(position)
        if not isinstance(scene.marks.hint, fan.Move):
            break
        assert keeps(position, scene.marks.hint)
        if scene.message.title != "Found by search":
            assert (scene.marks.hint, scene.message.title) == (advice.move, name(advice.technique))
            assert keeps(position, *(advice.chain.moves if advice.chain else ()))
            by_method += 1
        table.play(scene.marks.hint)
    assert by_method


def test_where_the_method_goes_wrong_the_hint_says_that_it_searched(visit):
    for number in range(1, 200):
        wrong = (p for p, a in method.play(fan.deal(FAN, number)) if not keeps(p, a.move))
        if keeps(fan.deal(FAN, number)) and (position := next(wrong, None)):
            break
    table = visit(link_to(position)).do(commands.hint)
    assert table.words.startswith("Found by search") and keeps(position, table.scene.marks.hint)
    assert table.press("Why?").scene.panel.title == "Found by search"


def test_a_card_is_traced_link_by_link_and_then_the_player_plays_the_chain(visit):
    table = visit(link_to(CHAIN)).do(commands.trace, parse_card("TH"))
    assert "What the 10♥ needs" in table.words and table.session.round.help
    assert "The J♣ needs the Q♣, under the Q♦." in table.press("Next").words
    assert [str(move) for move in table.scene.marks.arrows] == ["TH-F", "JC-QC"]
    assert table.reload().words == table.words

    table.session.change_settings(auto_complete=False)
    table.press("Play it")
    for move in ("QD-F", "JC-QC", "TH-F"):
        assert (table.scene.mode, str(table.scene.marks.hint)) == ("play", move)
        assert table.play(move).modes.game.node.was_shown
    assert not table.scene.marks.hint


def test_a_player_who_leaves_the_chain_is_not_led_on(visit):
    table = visit(link_to(CHAIN)).do(commands.trace, parse_card("TH")).press("Play it")
    table.play("QD-F").modes.top.undo()
    assert not table.scene.marks.hint


def test_a_tap_on_another_card_traces_that_one_and_back_closes_both(visit):
    table = visit(link_to(CHAIN)).do(commands.trace, parse_card("TH"))
    table.scene.on_card(parse_card("QC"))
    assert "What the Q♣ needs" in table.words and table.modes.depth == 1


def test_only_a_chain_that_costs_nothing_is_offered(visit):
    table, said = visit(DEAL), set()
    for card in DECK:
        if chain := method.needs(table.position, card).chain:
            words = " ".join(table.do(commands.trace, card).scene.panel.words)
            is_safe = fan.solve(reduce(fan.play, chain.moves, table.position)).verdict == "won"
            assert bool(table.button("Play it")) == is_safe != ("would lose the game" in words)
            assert is_safe or "So play" not in words
            said.add(is_safe)
    assert said == {True, False}


def test_the_reasons_for_a_hint_survive_a_reload(visit):
    table = visit(link_to(CHAIN)).do(commands.hint).press("Why?")
    assert "trace=hint" in table.address and table.reload().words == table.words
