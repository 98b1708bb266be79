import ast
import re

import pytest
from babel.messages.catalog import Catalog, Message

from web.site.languages import messages
from web.site.project import Project


@pytest.fixture(scope="module")
def template():
    return messages.extract(Project())


def test_every_catalogue_is_whole_and_up_to_date(template):
    """`python build.py --messages` updates them, and lists what is left to translate."""
    assert {"de", "es", "fr"} <= {path.stem for path in Project().catalogues()}
    for path in Project().catalogues():
        assert list(messages.faults(messages.read(path), template)) == [], path.name


def test_python_markup_and_scripts_all_give_messages(template):
    for text, context in (
        ("No fan is empty.", None),
        ("Queen", "rank"),
        ("Tips", None),
        ("English", "this language's own name"),
        ("Undo", None),
        ("Starting Python…", None),
    ):
        assert template.get(text, context), text


def test_no_message_is_inside_an_f_string_where_babel_misses_it():
    hidden = [
        f"{path}:{node.lineno}"
        for path in Project().modules()
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.FormattedValue)
        and re.search(r"(\b_|\bN_|gettext)\(['\"]", ast.unparse(node.value))
    ]
    assert hidden == []


def test_missing_stale_and_moved_messages_are_found():
    template, catalogue = Catalog(), Catalog("fr")
    template.add("New")
    template.add("Moved", locations=[("web/app.py", 0)])
    catalogue.add("Moved", "Déplacé", locations=[("index.html", 0)])
    catalogue.add("Old", "Vieux")
    found = list(messages.faults(catalogue, template))
    assert found == ["missing: 'New'", "moved: 'Moved'", "stale: 'Old'"]


@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        ("The {card} on {other}", "Sur {other:dative}, {card:The}", None),
        (("One card", "{count} cards"), ("{count} carte", "{count} cartes"), None),
        (("{count} card", "{count} cards"), ("{count} carte", ""), "not translated"),
        (("One card", "{count} cards"), ("Une carte", "Des cartes"), "changed placeholders"),
        ("The {card}", "La {carte}", "changed placeholders"),
        ("The {card}", "La carte", "changed placeholders"),
        ("The {card}", "{card} {", "changed placeholders"),
        ("The {card}", "{card.__class__}", "changed placeholders"),
        ("The {card}", "{card:vocative}", "unknown form 'vocative'"),
        ("{share:.0%}", "{share}", "unknown form ''"),
        ("A <a>link</a>", "Un lien", "changed tags"),
        ("Wins {{rate}}", "Gagne", "changed tags"),
    ],
)
def test_a_translation_must_keep_its_placeholders(english, translation, fault):
    assert messages.fault_of(Message(english, translation)) == fault


def test_a_guess_and_a_bad_list_of_card_names_are_refused():
    assert messages.fault_of(Message("Undo", "Annuler", flags=["fuzzy"])) == "marked fuzzy"
    spelling = Message("the {rank} of {suit}", "le {rank} de {suit}; D: la", context="card:the")
    assert messages.fault_of(spelling) == "badly listed exceptions"
