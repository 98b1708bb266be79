"""What the page says of each game, from its declaration and its tables: picker, rule line and help.

An element with `data-about` belongs to one game, and has `aria-current` while that is played.
"""

from collections.abc import Iterable
from html import escape

from fan.dealing.tables import tables_of
from fan.engine.cards import SUIT_SYMBOLS, SUITS, Card
from fan.engine.variant import Variant
from fan.games import VARIANTS
from fan.language import _, pgettext
from fan.text import rules
from fan.text.cards import index_of
from fan.text.tips import TIPS

_FANS_IN_A_ROW = 6
_SAMPLE = Card(7, "H")


def page_title(game: Variant) -> str:
    return _("{game} Solitaire: play free, with rules and tips").format(game=_(game.title))


def description(game: Variant) -> str:
    invitation = _("Play {game} solitaire free, online or offline.").format(game=_(game.title))
    return f"{invitation} {_summary(game)} {_odds(game)}"


def page_links(language_folder: str) -> str:
    return "".join(
        f'<li><a href="{language_folder}{key}/">{escape(_(game.title))}</a></li>'
        for key, game in VARIANTS.items()
    )


def titles() -> str:
    return "".join(
        f'<span data-about="{key}" data-title="{escape(page_title(game))}">'
        f"{escape(_(game.title))}</span>"
        for key, game in VARIANTS.items()
    )


def rule_lines() -> str:
    return _each_game("p", map(_rule_line, VARIANTS.values()))


def help_sections() -> str:
    return _each_game("section", map(_help, VARIANTS.values()))


def game_buttons() -> str:
    return "".join(
        f'<button data-action="game" data-value="{key}" data-about="{key}">{_picture(game)}'
        f"<span><strong>{escape(_(game.title))}</strong> <small>{escape(_summary(game))}</small> "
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
    return " ".join([*rules.rule_line(game), *aces])


def _number(value: float, decimals: int = 0) -> str:
    sample = pgettext("how this language writes a number", "1,234.5")
    return f"{value:,.{decimals}f}".translate({ord(","): sample[1:-5], ord("."): sample[-2]})


def _odds(game: Variant, decimals: int = 0) -> str:
    """An undecided deal may be a win or a loss, so the share is a range if that shows."""
    tables = tables_of(game)
    least, most = (
        _number(100 * wins / tables.surveyed, decimals)
        for wins in (tables.won, tables.won + tables.undecided)
    )
    if least == _number(100, decimals):  # which no sample can show
        return _("Nearly every shuffle can be won.")
    if least != most and game.redeals:
        odds = _("Best play wins {least}% to {most}% of shuffles.")
    elif least != most:
        odds = _("{least}% to {most}% of shuffles can be won.")
    elif game.redeals:
        odds = _("Best play wins {percent}% of shuffles.")
    else:
        odds = _("{percent}% of shuffles can be won.")
    return odds.format(least=least, most=most, percent=least)


def _survey(game: Variant) -> list[str]:
    tables = tables_of(game)
    if tables.won == tables.surveyed:
        sentences = [_("Our solver tried {surveyed} deals, and won them all.")]
    elif game.redeals:
        sentences = [
            _("Our solver played {surveyed} deals without seeing the next shuffle, and won {won}.")
        ]
    else:
        sentences = [_("Of {surveyed} deals, our solver won {won} and proved {lost} impossible.")]
    if tables.undecided:
        sentences.append(_("It left {undecided} undecided."))
    counts = {
        "surveyed": _number(tables.surveyed),
        "won": _number(tables.won),
        "lost": _number(tables.surveyed - tables.won - tables.undecided),
        "undecided": _number(tables.undecided),
    }
    return [sentence.format(**counts) for sentence in sentences]


def _grading() -> list[str]:
    return [
        _("Three simulated students play the deal by the first techniques of our method."),
        _("Each knows one technique more than the one before, and none may take a move back."),
        _("It is Easy if all three win, Medium if only some do, and Hard if none does."),
        _("All three grades can be won."),
    ]


def _help(game: Variant) -> str:
    def bullets(sentences: Iterable[str]) -> str:
        return "<ul>" + "".join(f"<li>{escape(sentence)}</li>" for sentence in sentences) + "</ul>"

    def paragraph(*sentences: str) -> str:
        return f"<p>{escape(' '.join(sentences))}</p>"

    title = _(game.title)
    promise = _(
        "New deal gives you only deals that are proved winnable, unless you choose Any shuffle."
    )
    parts = {
        _("Set-up"): paragraph(*rules.set_up(game)),
        _("Rules"): bullets(rules.rules_of(game)),
        _("Tips"): bullets(map(_, TIPS[game.key])),
        _("How often can {game} be won?").format(game=title): paragraph(
            _odds(game, 1), *_survey(game), promise
        ),
        _("What makes a deal Easy or Hard?"): paragraph(*_grading()),
    }
    headed = "".join(f"<h4>{escape(heading)}</h4>{part}" for heading, part in parts.items())
    return f"<h3>{escape(title)}</h3>{headed}"


def _picture(game: Variant) -> str:
    """Its table in small: the row of foundations, the fans, and a card on one that takes it."""

    def cards(style: str, places: Iterable[tuple[int, int]]) -> str:
        outlines = "".join(f"M{x} {y}h6v8h-6z" for x, y in places)
        return f'<path class="{style}" d="{outlines}"/>' if outlines else ""

    def large(card: Card, x: int) -> str:
        return (
            f'<rect x="{x}" y="31" width="19" height="27" rx="2"/>'
            f'<text class="{"red" if card.is_red else ""}" x="{x + 2}" y="42">{index_of(card)}'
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
