"""A loss is shown on the cards, and one that has no short proof can be put to the test."""

import fan
from fan import FAN, parse_card
from fan.coach.reasons import reason
from fan.modes import commands
from tests.coach.tasks import finish


def read_to_the_end(table):
    while onward := table.button("Next") or table.button("The proof"):
        assert not table.button("Try a move")
        table.press(onward)
    return table


def unproved_deal():
    for number in range(1, 100):
        position = fan.deal(FAN, number)
        if fan.solve(position).verdict == "lost" and not finish(reason(position)).is_whole:
            return f"?game=fan&deal={number}"
    raise AssertionError("Every lost deal has a whole proof.")


def test_a_proof_marks_the_cards_of_each_page(visit):
    table = visit("?game=fan&deal=1").do(commands.hint).press("Next")
    assert set(table.scene.marks.cards) == set(map(parse_card, ["QS", "TS", "KS", "4S"]))
    assert table.reload().words == table.words
    assert read_to_the_end(table).words.endswith("However you play, the 10♠ never gets home.")
    assert not table.button("Try a move")


def test_without_a_proof_any_move_can_be_tried_and_is_shown_what_stops_it(visit):
    table = read_to_the_end(visit(unproved_deal()).do(commands.hint))
    start = table.position
    assert "I have no short proof" in table.words
    assert table.press("Try a move").words.endswith("I will show what stops it.")
    for move in fan.legal_moves(start):
        words = table.play(move).words
        assert "get home" in words and table.scene.marks.cards
        assert words.endswith(table.press("Why?").scene.panel.words[0].replace("\ufe0e", ""))
        table.press("Back to the review").modes.top.undo()
        assert table.position == start and "get home" not in table.words
    assert not table.session.round.node.parent  # the game itself is untouched
