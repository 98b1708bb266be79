"""What the page says of each game, drawn from its declaration: picker, rule line and help.

An element with `data-about` belongs to one game, and has `aria-current` while that is played.
"""

from collections.abc import Iterable
from html import escape

from fan.dealing.tables import win_share
from fan.engine.cards import SUIT_SYMBOLS, SUITS, Card
from fan.engine.variant import Variant
from fan.games import VARIANTS
from fan.language import _
from fan.text import rules
from fan.text.tips import TIPS

_FANS_IN_A_ROW = 6
_SAMPLE = Card(7, "H")


def titles() -> str:
    return _each_game("span", [escape(_(game.title)) for game in VARIANTS.values()])


def rule_lines() -> str:
    return _each_game("p", map(_rule_line, VARIANTS.values()))


def help_sections() -> str:
    return _each_game("section", map(_help, VARIANTS.values()))


def game_buttons() -> str:
    return "".join(
        f'<button data-action="game" data-value="{key}" data-about="{key}">{_picture(game)}'
        f"<span><strong>{escape(_(game.title))}</strong> <small>{_summary(game)}</small> "
        f'<small class="odds">{escape(_odds(game))} <span class="record"></span></small>'
        "</span></button>"
        for key, game in VARIANTS.items()
    )


def _each_game(tag: str, contents: Iterable[str]) -> str:
    pairs = zip(VARIANTS, contents, strict=True)
    return "".join(f'<{tag} data-about="{key}">{content}</{tag}>' for key, content in pairs)


def _rule_line(game: Variant) -> str:
    return escape(" ".join(rules.rule_line(game)))


def _summary(game: Variant) -> str:
    """Some games differ only in their deal."""
    aces = [_("The Aces start at home.")] * game.aces_start_home
    return escape(" ".join([*rules.rule_line(game), *aces]))


def _odds(game: Variant) -> str:
    percent = round(win_share(game) * 100)
    if percent == 100:  # which no sample can show
        return _("Nearly every shuffle can be won.")
    if game.redeals:
        return _("Best play wins {percent}% of shuffles.").format(percent=percent)
    return _("{percent}% of shuffles can be won.").format(percent=percent)


def _help(game: Variant) -> str:
    def bullets(sentences: Iterable[str]) -> str:
        return "<ul>" + "".join(f"<li>{escape(sentence)}</li>" for sentence in sentences) + "</ul>"

    tips = _("Tips")
    return (
        f"<h3>{escape(_(game.title))}</h3><p>{escape(' '.join(rules.set_up(game)))}</p>"
        f"{bullets(rules.rules_of(game))}"
        f"<h4>{escape(tips)}</h4>{bullets(map(_, TIPS[game.key]))}"
    )


def _picture(game: Variant) -> str:
    """Its table in small: the row of foundations, the fans, and a card on one that takes it."""

    def cards(style: str, places: Iterable[tuple[int, int]]) -> str:
        outlines = "".join(f"M{x} {y}h6v8h-6z" for x, y in places)
        return f'<path class="{style}" d="{outlines}"/>' if outlines else ""

    def large(card: Card, x: int) -> str:
        return (
            f'<rect x="{x}" y="31" width="19" height="27" rx="2"/>'
            f'<text class="{"red" if card.is_red else ""}" x="{x + 2}" y="42">{card.numeral}'
            f'<tspan x="{x + 2}" y="52">{SUIT_SYMBOLS[card.suit]}\ufe0e</tspan></text>'
        )

    homes = [(42 + 8 * place, 4) for place in range(len(SUITS))]
    fans = [divmod(fan, _FANS_IN_A_ROW) for fan in range(game.fan_count)]
    layers = (
        cards("face", ((4 + 12 * column + 2 * depth, 17 + 12 * row) for row, column in fans))
        for depth in range(2)
    )
    return (
        '<svg viewBox="0 0 76 56" aria-hidden="true" translate="no">'
        + cards("face" if game.aces_start_home else "home", homes)
        + cards("cell", ((4 + 8 * place, 4) for place in range(game.cells)))
        + cards("stock", ((4 + 3 * place, 4) for place in range(game.redeals)))
        + cards("draw", ((16 + 8 * place, 4) for place in range(game.draws)))
        + "".join(layers)
        + large(game.parents(_SAMPLE)[-1], 38)
        + large(_SAMPLE, 52)
        + "</svg>"
    )
