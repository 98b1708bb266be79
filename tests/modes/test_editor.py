import pytest

import fan
from fan import FAN, FREE_FAN, SHAMROCKS, THREE_SHUFFLES
from fan.engine.cards import CARDS, DECK
from fan.engine.moves import REDEAL
from fan.engine.piles import fan_name
from fan.modes import commands
from tests.boards import position_of


def tap(table, *cards):
    for card in cards:
        table.press(table.scene.panel.choices[DECK.index(CARDS[str(card)])])
    return table


def enter(table, position):
    for index, cards in enumerate(position.fans):
        for card in cards:
            table.scene.on_pile(fan_name(index))
            tap(table, card)
    return table


@pytest.mark.parametrize("variant", fan.VARIANTS.values(), ids=lambda variant: variant.key)
def test_a_whole_deal_takes_one_tap_for_each_card(visit, variant):
    start, table = fan.deal(variant, 1), visit(f"?game={variant.key}").do(commands.edit)
    tap(table, *(card for cards in start.fans for card in cards)).press("Play")
    assert (table.scene.mode, table.position, table.session.round.kind) == ("play", start, "real")


def test_a_wrong_card_comes_out_with_one_tap_and_a_reload_loses_none(visit):
    table = tap(visit().do(commands.edit), "JD", "KS", "4S", "2D", "KS", "QS").reload()
    assert str(table.position.fans[:2]) == "((JD, 4S, QS), (2D,))"
    assert str(tap(table, "9D").press("Undo", "Undo").position.fans[:2]) == "((JD, 4S, QS), ())"


def test_no_way_out_loses_the_cards_until_they_are_played(visit):
    table = tap(visit().do(commands.edit), "JH", "KH").do(commands.hint)
    assert table.scene.mode == "editor" and "Enter your cards first" in table.words
    table.modes.close()
    draft = table.do(commands.edit).position
    assert str(draft.fans[0]) == "(JH, KH)"
    table.modes.top.restart()
    assert not any(table.position.fans) and table.press("Undo").position == draft
    tap(table, "QH").press("The rest are home")
    assert not any(table.do(commands.edit).position.fans)


def test_real_cards_that_are_redealt_are_no_loss(visit):
    start, table = fan.deal(THREE_SHUFFLES, 3), visit("?game=three-shuffles").do(commands.edit)
    tap(table, *(card for cards in start.fans for card in cards)).press("Play")
    assert "could still have gone home" in table.play(REDEAL).words
    tap(table.press("Enter it"), *reversed(DECK)).press("Play")
    assert table.position.redeals == 1 and "unfinished" not in table.words
    assert table.session.summary(THREE_SHUFFLES).played == 0


def test_a_board_in_mid_game_still_offers_the_way_back_to_another_game(visit):
    table = visit("?game=three-shuffles&deal=3").play("AH-F").do(commands.edit)
    tap(table, "JH", "KH", "QH").press("The rest are home", "1")
    assert table.press("Go back to it").session.round.code == "3"


def test_cards_that_are_left_are_home_unless_a_higher_one_is_too(visit):
    table = tap(visit().do(commands.edit), "JH", "KH").press("The rest are home")
    assert table.words.startswith("These cards have no place yet: Q♥.")
    tap(table, "QH").press("The rest are home")
    assert table.position == position_of(FAN, "JH KH QH")


def test_a_game_under_way_is_asked_what_it_has_left(visit):
    board = position_of(THREE_SHUFFLES, "JH KH QH", redeals=0, draws=0)
    table = enter(visit("?game=three-shuffles").do(commands.edit), board)
    assert "How many redeals" in table.press("The rest are home").words
    assert "How many draws" in table.press("0").words
    assert table.press("0").position == board


def test_the_layout_after_a_redeal_keeps_the_cards_home_and_the_count(visit):
    redealt = fan.play(position_of(THREE_SHUFFLES, "JH KH QH", "KS"), REDEAL)
    table = visit("?game=three-shuffles").do(commands.edit, redealt).reload()
    assert sum(card.is_usable for card in table.scene.panel.choices) == 4
    tap(table, "QH", "KS", "JH", "KH").press("Play")
    assert table.position == position_of(THREE_SHUFFLES, "QH KS JH", "KH", redeals=1)


def test_cells_limits_and_impossible_fans(visit):
    table = visit("?game=free-fan").do(commands.edit)
    table.scene.on_pile("cell-2")
    tap(table, "KS", "KH").press("The rest are home")
    assert table.session.round.root.position == position_of(FREE_FAN, "", "KH", cells="- KS")

    long_fan = position_of(FAN, "TH QH JH KH")
    table = enter(visit("?game=fan").do(commands.edit), long_fan).press("The rest are home")
    assert "could put the K♥ on the J♥" in table.words
    assert table.press("Play it anyway").position == long_fan
    table = enter(visit(f"?game={SHAMROCKS.key}").do(commands.edit), long_fan)
    assert "at most 3 cards" in table.words
