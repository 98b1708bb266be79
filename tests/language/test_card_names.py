import io
from gettext import NullTranslations

import pytest
from babel.messages.mofile import write_mo

from fan import language, parse_card
from fan.engine.cards import DECK
from fan.language.catalogue import Catalogue
from fan.text.cards import FORMS, Name, brief
from web.site.languages import messages
from web.site.project import Project


@pytest.fixture
def speak():
    def use(catalogue):
        write_mo(compiled := io.BytesIO(), catalogue)
        language.use(Catalogue(io.BytesIO(compiled.getvalue())))

    yield use
    language.use(NullTranslations())


def test_english_is_the_engines_name():
    assert [f"{Name(card)}" for card in DECK] == [card.name for card in DECK]


def test_a_form_agrees_with_the_card_and_leaves_a_symbol_alone(speak):
    german = messages.Catalog("de")
    german.add("hearts", "Herz", context="suit")
    spellings = "der {suit}-{rank}; A: dem {suit}-Ass; J: dem {suit}-Buben"
    german.add("to the {rank} of {suit}", spellings, context="card:dative")
    german.add("On the {card}", "{card:Dative} folgt")
    speak(german)
    sentence = language._("On the {card}")
    assert [sentence.format(card=Name(parse_card(card))) for card in ("TH", "AH", "JH")] == [
        "Der Herz-10 folgt",
        "Dem Herz-Ass folgt",
        "Dem Herz-Buben folgt",
    ]
    assert sentence.format(card=brief(DECK[1])) == f"{brief(DECK[1])} folgt"


def test_each_language_tells_all_cards_apart_in_every_form(speak):
    for path in Project().catalogues():
        speak(messages.read(path))
        for form in FORMS:
            names = {format(Name(card), form) for card in DECK}
            assert len(names) == len(DECK)
            assert not names & {card.name for card in DECK}


@pytest.mark.parametrize(("code", "ranks"), [("fr", "V D R"), ("de", "B D K"), ("es", "J Q K")])
def test_a_symbol_has_the_letter_that_the_card_has(speak, code, ranks):
    speak(next(messages.read(path) for path in Project().catalogues() if path.stem == code))
    symbols = [brief(parse_card(f"{rank}H")) for rank in "ATJQK"]
    assert symbols == [f"{rank}♥\ufe0e" for rank in ["A", "10", *ranks.split()]]
