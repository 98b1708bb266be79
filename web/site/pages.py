"""The site's pages, one for each game in each language, and what search engines read of them.

Each is the whole app, so the offline copy keeps only the root page, which stands in for the rest.
"""

import re
from html import escape, unescape
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from fan.engine.variant import Variant
from fan.games import VARIANTS
from fan.language import _
from web.site import about
from web.site.languages.packs import Language, speaking

PREVIEW = "preview.jpg"


class Page(NamedTuple):
    language: Language
    game: Variant | None  # without one, it opens the game that was played last

    @property
    def path(self) -> str:
        return self.language.folder + _folder(self.game)


def every_page(languages: list[Language]) -> list[Page]:
    """The root comes first."""
    return [Page(language, game) for language in languages for game in (None, *VARIANTS.values())]


def description(game: Variant | None) -> str:
    if game:
        return about.description(game)
    return _(
        "Play The Fan, Box Fan, La Belle Lucie and more, free and offline. "
        "Every card is face up, deals are proved winnable, and hints are never wrong."
    )


def render(page: Page, languages: list[Language], url: str) -> str:
    """`url` is the site's public address with its closing slash, or empty."""
    markup = page.language.markup
    root = f'<html lang="{page.language.code}"'
    with speaking(page.language.catalogue):
        if page.game:
            markup = _devoted_to(page.game, markup)
            root += f' data-page-game="{page.game.key}"'
        [title] = re.findall("<title.*?>(.*?)</title>", markup)
        tags = _tags(page, unescape(title), languages, url)
    if page.path:
        markup = markup.replace("<head>", f'<head><base href="{_way_up(page)}">', 1)
    return markup.replace('<html lang="en"', root, 1).replace("</title>", f"</title>\n{tags}", 1)


def _devoted_to(game: Variant, markup: str) -> str:
    def name(tag: str, text: str, markup: str) -> str:
        return re.sub(f"(<{tag}\\b.*?>).*?(?=<)", lambda at: at[1] + escape(text), markup, count=1)

    # Were the other games' rules in the page's text, all the pages would read as copies of one.
    def rules(section: re.Match[str]) -> str:
        if section[1] == game.key:
            return section[0].replace(">", ' aria-current="true">', 1)
        return f"<template data-later>{section[0]}</template>"

    markup = name("h1", _(game.title), name("title", about.page_title(game), markup))
    return re.sub(r'<section data-about="(.*?)".*?</section>', rules, markup)


def _tags(page: Page, title: str, languages: list[Language], url: str) -> str:
    def address(path: str) -> str:
        return escape(url + path or "./")

    summary, folder = description(page.game), _folder(page.game)
    versions = {each.code: each.folder + folder for each in languages} | {"x-default": folder}
    preview = {
        "type": "website",
        "site_name": "Fan Solitaire",
        "title": title,
        "description": summary,
        # What draws a link's preview does not read <base>.
        "image": (url or _way_up(page)) + folder + PREVIEW,
    }
    tags = [
        f'<meta name="description" content="{escape(summary)}">',
        *(f'<meta property="og:{key}" content="{escape(text)}">' for key, text in preview.items()),
        '<meta name="twitter:card" content="summary_large_image">',
        *(
            f'<link rel="alternate" hreflang="{code}" href="{address(path)}">'
            for code, path in versions.items()
        ),
    ]
    if url:  # and no og:url, which would have a shared link lose its deal
        tags.append(f'<link rel="canonical" href="{address(page.path)}">')
    return "\n".join(tags)


def _folder(game: Variant | None) -> str:
    return f"{game.key}/" if game else ""


def _way_up(page: Page) -> str:
    return "../" * page.path.count("/")


def write_sitemap(pages: list[Page], url: str, site: Path) -> None:
    sitemap = ElementTree.Element("urlset", xmlns="http://www.sitemaps.org/schemas/sitemap/0.9")
    for page in pages:
        ElementTree.SubElement(ElementTree.SubElement(sitemap, "url"), "loc").text = url + page.path
    ElementTree.ElementTree(sitemap).write(site / "sitemap.xml", "utf-8", xml_declaration=True)
