from functools import reduce
from itertools import islice

import pytest

import fan
from fan import method
from fan.engine import rules
from fan.engine.cards import CARDS
from fan.method import Key, Role, tracing
from fan.method.tracing import LONGEST_CHAIN
from tests.boards import CIRCLING, position_of
from tests.solver.positions import MIXTURES, each_of, hasty, reference_deals, small

HOUSE_GAMES = [
    fan.variant_named(f"la-belle-lucie,{rules}")
    for rules in ("spaces=kings,redeals=5,draws=1", "redeals=0,draws=1", "redeals=0,kings=beneath")
]
GAMES = [*fan.VARIANTS.values(), *HOUSE_GAMES]


def written(items):
    return " ".join(map(str, items))


def wins(position, known=None):
    moves = (advice.move for _, advice in method.play(position, known))
    return rules.is_won(reduce(rules.play, moves, position))


@each_of(GAMES)
def test_a_game_has_a_short_method(variant):
    keys = [technique.key for technique in method.techniques(variant)]
    assert (4 if variant.fan_limit else 5) <= len(keys) <= 11
    assert (Key.REDEAL in keys) == bool(variant.redeals)
    assert (Key.DRAW in keys) == bool(variant.draws)
    assert (Key.CELLS in keys) == bool(variant.cells)


def test_a_good_bet_has_its_odds():
    assert all(t.is_sure or 50 < t.odds < 100 for t in method.TECHNIQUES.values())


@each_of([*GAMES, *MIXTURES])
def test_it_plays_legally_to_an_end_with_only_what_it_knows(variant):
    keys = [technique.key for technique in method.techniques(variant)]
    for known in range(len(keys) + 1):
        for start in (hasty(variant, known + 1), *[small(variant, known)] * (not variant.redeals)):
            turns = list(islice(method.play(start, known), 2000))
            assert len({position for position, _ in turns}) == len(turns) < 2000
            for position, advice in turns:
                assert advice.technique in (*keys[:known], Key.ANY)
                assert advice.cards
                if chain := advice.chain:
                    assert chain.moves[0] == advice.move and len(chain.moves) <= LONGEST_CHAIN
                    assert sorted(map(str, chain.moves)) == sorted(str(k.move) for k in chain.links)
                    reduce(rules.play, chain.moves + chain.then, position)


@each_of([fan.BOX_FAN, fan.SHAMROCKS])
def test_advice_depends_on_the_position_alone(variant):
    turns = list(method.play(fan.deal(variant, 3)))
    assert [(p, method.advise(p)) for p, _ in reversed(turns)] == turns[::-1]


def test_it_stops_where_a_card_can_only_cross_back_and_forth():
    assert rules.legal_moves(CIRCLING)
    assert method.advise(CIRCLING) is None


def test_a_negative_number_of_techniques_is_refused():
    with pytest.raises(ValueError, match="zero techniques or more"):
        method.advise(fan.deal(fan.FAN, 2), -1)


@pytest.mark.parametrize(
    ("variant", "least"), [(fan.FAN, 16), (fan.BOX_FAN, 11), (fan.SHAMROCKS, 11)]
)
def test_it_wins_most_winnable_deals_and_a_beginner_few(variant, least):
    deals = [deal for deal, verdict in reference_deals(variant) if verdict == "won"][:20]
    assert sum(map(wins, deals)) >= least
    assert sum(wins(deal, known=1) for deal in deals) <= 3


def test_a_chain_is_traced_from_the_goal_and_played_from_the_far_end():
    position = position_of(fan.FAN, "JC QS", "KS QH", "KH TD", "QC KD QD JD", "KC")
    chain = method.needs(position, CARDS["JC"]).chain
    assert written(chain.moves) == "QS-F JC-F"
    position = position_of(fan.FAN, "QC KH JH", "QH QS", "TH JS KS", "KC")
    chain = method.needs(position, CARDS["QC"]).chain
    assert [(str(move), role, str(serves)) for move, role, serves in chain.links[:2]] == [
        ("QC-F", Role.GOAL, "QC"),
        ("JH-QH", Role.UNCOVERS, "QC"),
    ]
    assert written(chain.moves[-3:]) == "JH-QH KH-E QC-F"


def test_a_trace_is_given_up_after_a_few_cards(monkeypatch):
    position = position_of(fan.FAN, "QC KH JH", "QH QS", "TH JS KS", "KC")
    assert method.needs(position, CARDS["QC"]).chain
    monkeypatch.setattr(tracing, "MOST_LOOKS", 1)
    assert not method.needs(position, CARDS["QC"]).chain


@each_of([fan.FAN, fan.BOX_FAN])
def test_a_chain_that_only_clears_the_way_is_short(variant):
    turns = (turn for number in range(1, 6) for turn in method.play(fan.deal(variant, number)))
    lengths = {len(advice.chain.moves) for _, advice in turns if advice.technique is Key.CLEAR}
    assert 1 < max(lengths) <= 3


def test_with_no_chain_the_nearest_needs_are_given():
    position = position_of(fan.FAN, "JH KS QH", "JS KH QS")
    needs = method.needs(position, CARDS["JH"])
    assert needs.chain is None
    assert [written(wait[:3]) for wait in needs.waits] == ["QH KH QS", "QS KS QH"]


@pytest.mark.parametrize(
    ("variant", "fans", "move", "technique"),
    [
        (fan.FAN, ("TH QH", "JH", "KH"), "JH-QH", Key.PIN),
        (fan.FAN, ("TH KS QH", "KH", "TS JS", "JH QS"), "QH-KH", None),
        (fan.FAN, ("JS QH", "KS JH", "KH", "QS"), "JH-QH", Key.PARENT_FIRST),
        (fan.BOX_FAN, ("KS", "JH QH", "KH KC"), "KS-F", Key.HOME),
        (fan.LA_BELLE_LUCIE, ("JH QH", "KH"), "R", Key.REDEAL),
    ],
)
def test_which_technique_warns_of_a_move(variant, fans, move, technique):
    objection = method.objection(position_of(variant, *fans), fan.parse_move(move))
    assert (objection and objection.technique) == technique


def test_a_pin_names_the_lower_card_of_its_own_suit():
    """The nine would shut in the Ace of clubs too."""
    moves = map(fan.parse_move, ("AD-F", "8S-9S"))
    position = reduce(fan.play, moves, fan.deal(fan.FAN, 143706555))
    assert str(method.objection(position, fan.parse_move("9D-TD")).ring.shut) == "5D"
