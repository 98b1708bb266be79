"""Plays the input that first-paint.js kept while Python was starting."""

import json

from js import document, window

from fan.engine.cards import CARDS
from web.browser.actions import Actions
from web.input.hand import Hand

_CHANGE_THE_BOARD = ("game", "new-deal")


def play_early_input(hand: Hand, actions: Actions, *, cards_were_right: bool) -> None:
    """Input on cards is dropped unless the table that it was aimed at is the one in play."""
    for node in document.querySelectorAll("[data-waiting]"):
        node.removeAttribute("data-waiting")
    for early in json.loads(window.takeEarlyInput()):
        card = CARDS.get(early.get("card"))
        if card is None:
            actions.run(early["action"], early.get("value"))
            cards_were_right &= early["action"] not in _CHANGE_THE_BOARD
        elif cards_were_right and "pile" not in early:
            hand.tap(card)
        elif cards_were_right and hand.pick_up(card):
            hand.put_down(early["pile"])
