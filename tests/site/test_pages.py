"""The pages as a crawler gets them, and the answers that they give."""

import re
from urllib.parse import urljoin
from xml.etree import ElementTree

import pytest

from fan.dealing.tables import Tables
from fan.games import BOX_FAN, FAN, LA_BELLE_LUCIE, VARIANTS
from fan.text.tips import TIPS
from web.site import BuildError, about
from web.site.assemble import build
from web.site.languages.tree import descendants, parse

URL = "https://example.org/fan/"
FOLDERS = {"en": "", "de": "de/", "es": "es/", "fr": "fr/"}
PATHS = [
    folder + game for folder in FOLDERS.values() for game in ("", *(f"{k}/" for k in VARIANTS))
]


class Crawled:
    def __init__(self, site, path):
        self.text = (site / path / "index.html").read_text("utf-8")
        plain = re.sub(r"<(template|script|style)\b.*?</\1>", "", self.text, flags=re.DOTALL)
        self.elements = list(descendants(parse(plain).children))
        self.base = urljoin(URL + path, next(iter(self.values("base", "href")), ""))

    def find(self, tag, **wanted):
        return [e for e in self.elements if e.tag == tag and wanted.items() <= e.attributes.items()]

    def values(self, tag, attribute, **wanted):
        return [element.attributes.get(attribute) for element in self.find(tag, **wanted)]

    def addresses(self, tag, **wanted):
        return [urljoin(self.base, href) for href in self.values(tag, "href", **wanted)]


def test_each_game_has_its_own_page_in_each_language(site):
    headings = set()
    for code, folder in FOLDERS.items():
        for key in VARIANTS:
            page = Crawled(site, path := f"{folder}{key}/")
            assert page.values("html", "data-page-game", lang=code) == [key]
            assert [game for game in page.values("section", "data-about") if game] == [key]
            name, title = (page.find(tag)[0].inside() for tag in ("h1", "title"))
            [description] = page.values("meta", "content", name="description")
            assert name in title and name in description
            headings.add(description)

            versions = page.values("link", "hreflang", rel="alternate")
            assert dict(zip(versions, page.addresses("link", rel="alternate"), strict=True)) == {
                other: f"{URL}{place}{key}/"
                for other, place in (FOLDERS | {"x-default": ""}).items()
            }
            assert {f"{URL}{folder}{other}/" for other in VARIANTS} <= {*page.addresses("a")}
            [picture] = page.values("meta", "content", property="og:image")
            assert urljoin(URL + path, picture) == f"{URL}{key}/preview.jpg"
            assert not page.find("link", rel="canonical")
    assert len(headings) == len(FOLDERS) * len(VARIANTS)
    assert len({(site / key / "preview.jpg").read_bytes() for key in VARIANTS}) == len(VARIANTS)
    assert not (site / "sitemap.xml").exists()


def test_a_page_carries_its_games_rules_and_tips(site):
    [section] = Crawled(site, "box-fan/").find("section", **{"data-about": "box-fan"})
    for words in ("16 fans", "the other colour", *TIPS["box-fan"], "won 9,959 and proved 39"):
        assert words in section.inside()


def test_the_public_address_gives_canonical_links_and_a_sitemap(project, tmp_path):
    build(out := tmp_path / "out", URL.rstrip("/"), project)
    listed = [entry.text for entry in ElementTree.parse(out / "sitemap.xml").iterfind(".//{*}loc")]
    assert sorted(listed) == sorted(URL + path for path in PATHS)
    for path, picture in (("", "preview.jpg"), ("fr/box-fan/", "box-fan/preview.jpg")):
        page = Crawled(out, path)
        assert page.values("link", "href", rel="canonical") == [URL + path]
        assert page.values("link", "href", hreflang="fr") == [f"{URL}fr/{path[3:]}"]
        assert page.values("meta", "content", property="og:image") == [URL + picture]


@pytest.mark.parametrize("address", ["example.org/fan", "https://", "https://example.org/?a=1"])
def test_an_address_that_no_page_could_have_is_refused(address, tmp_path):
    with pytest.raises(BuildError, match="--url needs an address"):
        build(tmp_path, address)


@pytest.mark.parametrize(
    ("game", "won", "undecided", "brief", "answer"),
    [
        (FAN, 941, 0, "47% of", "47.0% of shuffles can be won. Of 2,000 deals, our solver won 941"),
        (
            FAN,
            1940,
            42,
            "97% to 99% of",
            "won 1,940 and proved 18 impossible. It left 42 undecided",
        ),
        (BOX_FAN, 1994, 2, "Nearly every", "99.7% to 99.8% of shuffles can be won."),
        (BOX_FAN, 2000, 0, "Nearly every", "tried 2,000 deals, and won them all."),
        (LA_BELLE_LUCIE, 380, 0, "Best play wins 19%", "the next shuffle, and won 380."),
        (LA_BELLE_LUCIE, 380, 40, "Best play wins 19% to 21%", "19.0% to 21.0%"),
    ],
)
def test_answers_follow_the_tables_and_count_no_undecided_deal_as_lost(
    monkeypatch, game, won, undecided, brief, answer
):
    tables = Tables._make([None] * len(Tables._fields))
    tables = tables._replace(won=won, undecided=undecided, surveyed=2000)
    monkeypatch.setattr(about, "tables_of", lambda _: tables)
    monkeypatch.setattr(about, "VARIANTS", {game.key: game})
    assert brief in about.description(game) and brief in about.game_buttons()
    assert answer in about.help_sections()
