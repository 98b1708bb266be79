"""Writes what the page downloads for each language: a script for the markup, and a catalogue.

The page is rendered once in every language. A language's script holds only what differs from the
English, under the numbers that the English page carries as `data-words`.
"""

import gzip
import json
from collections.abc import Iterator
from contextlib import contextmanager
from gettext import NullTranslations
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from fan.language import pgettext, use
from fan.language.catalogue import Catalogue
from web.site import markup
from web.site.languages import prose
from web.site.languages.tree import Element, parse
from web.site.project import Project, write_hashed

FOLDER = "languages"

Changes = dict[str, Any]


class Language(NamedTuple):
    code: str
    catalogue: NullTranslations
    markup: str
    script: str = ""  # the address of what translates the English page
    inline_script: str = ""  # the part of that which this language's own pages need

    @property
    def folder(self) -> str:
        return _folder(self.code)


def write_languages(project: Project, site: Path) -> list[Language]:
    """English comes first."""
    sources = project.catalogues()
    compiled = project.cached(
        "catalogues",
        [project.tool("catalogues"), *sources],
        lambda out: project.run_tool("catalogues", out, *sources),
    )
    catalogues = {source.stem: _read(compiled / f"{source.stem}.mo") for source in sources}
    options = "".join(
        f'<option value="{code}" lang="{code}" translate="no">{escape(_name(catalogue))}</option>'
        for code, catalogue in ({"en": NullTranslations()} | catalogues).items()
    )
    template = project.template().replace("{{languages}}", options)
    english = _render(project, template, "en", NullTranslations())

    numbers: dict[Element, int] = {}
    others = []
    for code, catalogue in catalogues.items():
        page = _render(project, template, code, catalogue)
        differences = _differences(english, page)
        changes = {numbers.setdefault(node, len(numbers)): new for node, new in differences}
        for_python = gzip.compress((compiled / f"{code}.page.mo").read_bytes(), mtime=0)
        pack = {
            "code": code,
            "scripts": json.loads((compiled / f"{code}.json").read_bytes()),
            "catalogue": f"{FOLDER}/{write_hashed(site / FOLDER, f'{code}.mo.gz', for_python)}",
        }
        script = _script(pack | {"markup": changes})
        name = write_hashed(site / FOLDER, f"{code}.js", script.encode())
        others.append(Language(code, catalogue, page.inside(), f"{FOLDER}/{name}", _script(pack)))
    for node, number in numbers.items():
        node.set("data-words", str(number))
    return [Language("en", NullTranslations(), english.inside()), *others]


def _folder(code: str) -> str:
    return "" if code == "en" else f"{code}/"


def _script(pack: dict[str, Any]) -> str:
    text = json.dumps(pack, ensure_ascii=False, separators=(",", ":"))
    return "self.languagePack=" + text.replace("</script", r"<\/script")


def _read(path: Path) -> Catalogue:
    with path.open("rb") as file:
        return Catalogue(file)


@contextmanager
def speaking(catalogue: NullTranslations) -> Iterator[None]:
    use(catalogue)
    try:
        yield
    finally:
        use(NullTranslations())


def _name(catalogue: NullTranslations) -> str:
    with speaking(catalogue):
        return pgettext("this language's own name", "English")


def _render(project: Project, template: str, code: str, catalogue: NullTranslations) -> Element:
    with speaking(catalogue):
        translated = prose.translate(template, catalogue.gettext)
        return parse(markup.render(translated, project.node_modules, _folder(code)))


def _differences(english: Element, other: Element) -> Iterator[tuple[Element, Changes]]:
    """Each element that differs, with its new attributes and its new `inside` or `strings`."""
    changes: Changes = {}
    if attributes := dict(sorted(other.attributes.items() - english.attributes.items())):
        changes["attributes"] = attributes
    if _outline(english) == _outline(other):
        for pair in zip(english.elements, other.elements, strict=True):
            yield from _differences(*pair)
    elif english.attributes.get("type") == "application/json":
        changes["strings"] = dict(_strings(*(json.loads(e.inside()) for e in (english, other))))
    else:
        changes["inside"] = other.inside()
    if changes:
        yield english, changes


def _outline(element: Element) -> list[str]:
    return [node if isinstance(node, str) else f"<{node.tag}>" for node in element.children]


def _strings(english: Any, other: Any) -> Iterator[tuple[str, str]]:
    """The strings that differ between two JSON values of one shape."""
    if isinstance(english, dict):
        yield from _strings([*english.values()], [*other.values()])
    elif isinstance(english, list):
        for pair in zip(english, other, strict=True):
            yield from _strings(*pair)
    elif english != other:
        yield english, other
