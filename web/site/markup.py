"""Fills in index.html: the games, the cards and piles, the icons and the first deals."""

import json
import re
from html import escape
from pathlib import Path

from fan.dealing.tables import first_deals
from fan.engine.cards import CARDS, DECK, KING, SUITS, Card
from fan.engine.deals import deal
from fan.engine.piles import cell_name, fan_name, foundation_name
from fan.games import VARIANTS
from fan.text.cards import index_of
from fan.text.words import board_label, pile_name
from web.site import about
from web.table.picture import piles_of, traits_of


def render(template: str, node_modules: Path, language_folder: str) -> str:
    icon = re.compile(r"\{\{icon:([\w-]+)\}\}")
    sprite = "".join(_symbol(name, node_modules) for name in sorted(set(icon.findall(template))))
    page = icon.sub(r'<svg class="icon" aria-hidden="true"><use href="#icon-\1"/></svg>', template)
    fillings = {
        "icons": f'<svg class="sprite" aria-hidden="true">{sprite}</svg>',
        "titles": about.titles(),
        "rule-lines": about.rule_lines(),
        "games": about.game_buttons(),
        "rules": about.help_sections(),
        "game-links": about.page_links(language_folder),
        "slots": "".join(map(_slot, _pile_names())),
        "cards": "".join(map(_card, DECK)),
        "sample": _sample(),
        "first-deals": json.dumps(_first_pictures(), separators=(",", ":")),
    }
    return re.sub(r"\{\{([\w-]+)\}\}", lambda found: fillings[found[1]], page)


def _symbol(name: str, node_modules: Path) -> str:
    svg = (node_modules / "lucide-static" / "icons" / f"{name}.svg").read_text(encoding="utf-8")
    shapes = "".join(re.findall(r"<(?!svg|/|!)[^>]+/>", svg))
    return f'<symbol id="icon-{name}" viewBox="0 0 24 24">{shapes}</symbol>'


def _pile_names() -> list[str]:
    most_fans = max(variant.fan_count for variant in VARIANTS.values())
    most_cells = max(variant.cells for variant in VARIANTS.values())
    fans, cells = map(fan_name, range(most_fans)), map(cell_name, range(most_cells))
    return [*fans, *map(foundation_name, SUITS), *cells]


def _slot(pile: str) -> str:
    label = escape(pile_name(pile))
    return (
        f'<div class="slot" data-slot="{pile}" role="button" tabindex="-1" aria-label="{label}" '
        f'data-king="{index_of(DECK[KING - 1])}"></div>'
    )


def _card(card: Card) -> str:
    return f'<div class="card" data-card="{card}" translate="no" {_face(card)}</div>'


def _sample() -> str:
    """A fan of all four suits, with no figure to download."""
    *covered, top = map(CARDS.__getitem__, ("AS", "9H", "8C", "7D"))
    faces = [*(f"data-covered {_face(card)}" for card in covered), _face(top)]
    return "".join(f'<span class="sample" {face}</span>' for face in faces)


def _face(card: Card) -> str:
    """The rest of an opening tag, and what follows it."""
    index, court = index_of(card), " data-court" if card.numeral in "JQK" else ""
    attributes = f'data-rank="{card.numeral}" data-suit="{card.suit}"{court}'
    return f"{attributes}><b>{index}</b><i></i><b>{index}</b>"


def _first_pictures() -> dict[str, object]:
    """For each game, pictures in the form that web/table/view.py saves."""
    return {
        key: [
            {
                "deal": str(number),
                "body": traits_of(variant),
                "texts": {
                    "board-label": board_label(str(number), "easy"),
                    "redeals-left": str(variant.redeals),
                },
                "attributes": [["redeal", "hidden", None if variant.redeals else ""]],
                "piles": {
                    name: pile.encode() for name, pile in piles_of(deal(variant, number)).items()
                },
            }
            for number in first_deals(variant)
        ]
        for key, variant in VARIANTS.items()
    }
