"""Finds the messages in markup, which carries no marks, and puts their translations in place.

A message is a label attribute, or a stretch of text with the inline elements inside it. Those stand
in it as bare tags, such as `<a>`, and get their attributes back afterwards.
"""

import re
from collections.abc import Callable
from itertools import groupby

from web.site import BuildError
from web.site.languages.tree import Element, Verbatim, descendants, parse

LABELS = ("alt", "aria-description", "aria-label", "aria-roledescription", "placeholder", "title")
_INLINE = {"a", "abbr", "b", "bdi", "br", "code", "em", "i", "kbd", "span", "strong", "time"}
_BRACES = r"\{\{[\w:-]+\}\}"
# What stands before and after a message: white space, and braces that the build fills in.
_EDGES = re.compile(rf"((?:\s|{_BRACES})*)(.*?)((?:\s|{_BRACES})*)", re.DOTALL)
# Not a key's letter, nor a card such as "KS".
_WORD = re.compile(r"[A-Za-z][a-z]")

Translator = Callable[[str], str]


def messages(markup: str) -> list[str]:
    found: dict[str, str] = {}
    translate(markup, lambda message: found.setdefault(message, message))
    return list(found)


def translate(markup: str, translator: Translator) -> str:
    root = parse(markup)
    _translate(root, translator)
    return root.inside()


def _translate(element: Element, translator: Translator) -> None:
    if element.attributes.get("translate") == "no":
        return
    _translate_labels(element, translator)
    children: list[Element | str] = []
    for is_inline, group in groupby(element.children, _is_inline):
        run = list(group)
        if is_inline and _is_sentence(run):
            run = _translated(run, translator)
        else:
            for node in run:
                if isinstance(node, Element):
                    _translate(node, translator)
        children += run
    element.children = children


def _translate_labels(element: Element, translator: Translator) -> None:
    for name in LABELS:
        if (label := element.attributes.get(name)) and _has_words(label):
            element.set(name, translator(label))


def _is_sentence(run: list[Element | str]) -> bool:
    """Elements that merely stand side by side, with no letter between them, are not one."""
    between = re.sub(_BRACES, "", "".join(node for node in run if isinstance(node, str)))
    text = re.sub("<.*?>", " ", "".join(map(_bare, run)))
    return any(map(str.isalpha, between)) and _has_words(text)


def _has_words(text: str) -> bool:
    return bool(_WORD.search(re.sub(_BRACES, "", text)))


def _is_inline(node: Element | str) -> bool:
    if isinstance(node, str):
        return not isinstance(node, Verbatim)
    return node.tag in _INLINE and all(map(_is_inline, node.children))


def _bare(node: Element | str) -> str:
    if isinstance(node, str):
        return node.replace("<", "&lt;")
    end = "" if node.is_void else f"</{node.tag}>"
    return f"<{node.tag}>{''.join(map(_bare, node.children))}{end}"


def _translated(run: list[Element | str], translator: Translator) -> list[Element | str]:
    edges = _EDGES.fullmatch("".join(map(_bare, run)))
    assert edges
    before, text, after = edges.groups()
    translation = translator(re.sub(r"[ \n]+", " ", text))
    nodes = parse(before + translation + after).children
    old, new = (sorted(descendants(each), key=lambda node: node.tag) for each in (run, nodes))
    if [node.tag for node in old] != [node.tag for node in new]:
        raise BuildError(f"This translation must keep the tags of its English: {translation}")
    for original, node in zip(old, new, strict=True):
        node.attributes, node.start = original.attributes, original.start
        _translate_labels(node, translator)
    return nodes
