from collections import Counter

import pytest

import fan
from fan.engine.cards import CARDS
from fan.method import TECHNIQUES, Key
from fan.text import method as words
from fan.text.cards import brief
from tests.boards import position_of
from tests.method.checker import CLAIMS, Scene, check_game, check_sentence


def test_every_technique_has_its_own_name_and_sentence():
    assert len(set(map(words.name, Key))) == len(set(map(words.sentence, Key))) == len(Key)
    for key, technique in TECHNIQUES.items():
        assert ("proved" if technique.is_sure else str(technique.odds)) in words.certainty(key)


def test_what_is_said_in_each_game_is_true():
    games = [*fan.VARIANTS.values(), fan.variant_named("la-belle-lucie,spaces=kings")]
    met = sum((check_game(game, n) for game in games for n in range(1, 3)), Counter())
    assert len(met) > 0.8 * len(CLAIMS)


@pytest.mark.parametrize("false", ["The {QH} lies under the {JH}.", "The {QH} goes home next."])
def test_the_checker_catches_a_false_sentence(false):
    scene = Scene(position_of(fan.FAN, "JH QH", "KH"))
    with pytest.raises(AssertionError):
        check_sentence(scene, false.format(**{key: brief(card) for key, card in CARDS.items()}))
