"""The page's markup as a tree that can be changed and written back."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from html.parser import HTMLParser

from web.site import BuildError

_VOID = {"base", "br", "col", "hr", "img", "input", "link", "meta", "source", "wbr"}
_UNESCAPED = {"script", "style"}


class Verbatim(str):
    """A comment, a doctype or a script's source."""


@dataclass(eq=False)
class Element:
    tag: str = ""  # the root has none
    attributes: dict[str, str | None] = field(default_factory=dict)
    start: str = ""
    children: list[Element | str] = field(default_factory=list)

    @property
    def elements(self) -> list[Element]:
        return [child for child in self.children if isinstance(child, Element)]

    @property
    def is_void(self) -> bool:
        return self.tag in _VOID or self.start.endswith("/>")

    def set(self, name: str, value: str) -> None:
        self.attributes[name] = value
        pairs = (k if v is None else f'{k}="{escape(v)}"' for k, v in self.attributes.items())
        self.start = f"<{self.tag} {' '.join(pairs)}{'/>' if self.start.endswith('/>') else '>'}"

    def inside(self) -> str:
        return "".join(map(_written, self.children))


def _written(node: Element | str) -> str:
    if isinstance(node, Element):
        return node.start + ("" if node.is_void else f"{node.inside()}</{node.tag}>")
    return node if isinstance(node, Verbatim) else escape(node, quote=False)


def descendants(nodes: list[Element | str]) -> Iterator[Element]:
    for node in nodes:
        if isinstance(node, Element):
            yield node
            yield from descendants(node.children)


def parse(markup: str) -> Element:
    """Every element must be closed by its own end tag."""
    parser = _Parser()
    parser.feed(markup)
    parser.close()
    root, *unclosed = parser.open
    if unclosed:
        raise BuildError(f"The markup never closes {unclosed[-1].start}")
    return root


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [Element()]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = Element(tag, dict(attrs), self.get_starttag_text() or "")
        self.open[-1].children.append(element)
        if not element.is_void:
            self.open.append(element)

    handle_startendtag = handle_starttag

    def handle_endtag(self, tag: str) -> None:
        if (last := self.open[-1]).tag != tag:
            raise BuildError(f"The markup has </{tag}> inside {last.start or 'no element'}")
        self.open.pop()

    def handle_data(self, data: str) -> None:
        parent = self.open[-1]
        parent.children.append(Verbatim(data) if parent.tag in _UNESCAPED else data)

    def handle_comment(self, data: str) -> None:
        self.open[-1].children.append(Verbatim(f"<!--{data}-->"))

    def handle_decl(self, decl: str) -> None:
        self.open[-1].children.append(Verbatim(f"<!{decl}>"))
