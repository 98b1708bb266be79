"""Brings the catalogues up to date with the sources, and lists what a translator has left to do.

`python build.py --messages [CODE ...]` runs this where Babel is installed. A code adds a language.
"""

import io
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from babel.core import UnknownLocaleError
from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from fan.engine.cards import RANKS, SUIT_NAMES, rank_name
from fan.text.cards import FORMS
from web.site.languages import prose
from web.site.project import Project

_MARKS = {"_": None, "N_": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}
_PLACEHOLDER = re.compile(r"\{(\w*)(?::([^{}]*))?\}")
_TAG = re.compile(r"</?\w[^>]*>|\{\{[\w:-]+\}\}")
_SPELLINGS = re.compile(r"[^:;]+(; ([2-9AJQK]|10): [^:;]+)*")
_HEADING = (
    "# Fan Solitaire. Model-made, and not yet read by a native speaker: see docs/languages.md."
)


def extract(project: Project) -> Catalog:
    """Every message, with the files that hold it. Line numbers would change with every edit."""
    template = Catalog()

    def add(path: Path, text: str | tuple[str, ...], context: str | None = None) -> None:
        template.add(
            text, locations=[(path.relative_to(project.root).as_posix(), 0)], context=context
        )

    for path in [project.root / "index.html", *sorted(project.web.glob("parts/*.html"))]:
        for text in prose.messages(path.read_text("utf-8")):
            add(path, text)
    scripts = sorted(project.web.glob("scripts/*.js"))
    readers = {".js": "javascript", ".py": "python"}
    for path in [*scripts, *project.modules()]:
        for _, marked, _, context in extract_from_file(readers[path.suffix], path, _MARKS):
            add(path, marked, context)
    # The engine names ranks and suits without marks, since `Card.name` is always English.
    cards = project.root / "fan" / "text" / "cards.py"
    for name in map(rank_name, range(1, len(RANKS) + 1)):
        if not name.isdigit():
            add(cards, name, "rank")
    for name in SUIT_NAMES.values():
        add(cards, name, "suit")
    for message in template:
        message.flags.clear()  # Babel takes "47% of" for a placeholder
    return template


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, locale=path.stem.replace("-", "_"), abort_invalid=True)


def write(path: Path, catalogue: Catalog) -> None:
    catalogue.header_comment, catalogue.fuzzy = _HEADING, False
    for message in catalogue:
        message.flags &= {"fuzzy"}
    text = io.BytesIO()
    write_po(text, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    # Babel's dates and sample addresses would only make noise in a diff.
    noise = rb'(?m)^"(Project-Id|Report-|POT?-|Last-|Language-Team|Generated-By).*\n'
    path.write_bytes(re.sub(noise, b"", text.getvalue()))


def faults(catalogue: Catalog, template: Catalog) -> Iterator[str]:
    """What is missing, stale or wrong in a catalogue."""
    for wanted in list(template)[1:]:
        message = catalogue.get(wanted.id, wanted.context)
        if message is None or message.id != wanted.id:
            yield f"missing: {wanted.id!r}"
        elif fault := fault_of(message):
            yield f"{fault}: {wanted.id!r}"
        elif {path for path, _ in message.locations} != {path for path, _ in wanted.locations}:
            yield f"moved: {wanted.id!r}"  # its files decide which download carries it
    for message in list(catalogue)[1:]:
        if template.get(message.id, message.context) is None:
            yield f"stale: {message.id!r}"


def fault_of(message: Message) -> str | None:
    originals, translations = _texts(message.id), _texts(message.string or "")
    if not all(translations):
        return "not translated"
    if message.fuzzy:
        return "marked fuzzy"
    fields = [dict(_PLACEHOLDER.findall(_TAG.sub("", text))) for text in originals]
    # A plural form may say "one card" or "{count} card", whatever the English does.
    needed, allowed = fields[0].keys() & fields[-1].keys(), fields[0] | fields[-1]
    for text in translations:
        if Counter(_TAG.findall(text)) != Counter(_TAG.findall(originals[-1])):
            return "changed tags"
        used = _PLACEHOLDER.findall(bare := _TAG.sub("", text))
        names = {name for name, _ in used}
        least = fields[-1].keys() if text is translations[-1] else needed
        if not least <= names <= allowed.keys() or re.search("[{}]", _PLACEHOLDER.sub("", bare)):
            return "changed placeholders"
        for name, form in used:
            if form != allowed[name] and (allowed[name] or form.lower() not in FORMS):
                return f"unknown form {form!r}"
        if re.match(r"card($|:)", message.context or "") and not _SPELLINGS.fullmatch(text):
            return "badly listed exceptions"
    return None


def _texts(value: str | tuple[str, ...] | list[str]) -> list[str]:
    return [value] if isinstance(value, str) else list(value)


def update(project: Project, new_codes: list[str]) -> int:
    template, left = extract(project), 0
    new = [project.root / "fan" / "language" / f"{code}.po" for code in new_codes]
    for path in sorted({*project.catalogues(), *new}):
        catalogue = read(path) if path.exists() else Catalog(path.stem.replace("-", "_"))
        catalogue.update(template, no_fuzzy_matching=True)
        write(path, catalogue)
        for fault in faults(read(path), template):
            print(f"{path.name}: {fault}")
            left += 1
    print(f"{len(template)} messages. Left to translate or correct: {left}.")
    return 1 if left else 0


if __name__ == "__main__":
    try:
        sys.exit(update(Project(), sys.argv[1:]))
    except (ValueError, UnknownLocaleError) as error:
        sys.exit(f"The catalogues could not be updated: {error}")
