"""A game's rules in words, made from its declaration."""

from fan.engine.variant import Building, Space, Variant
from fan.language import N_, _, ngettext

_BUILDING_IN_BRIEF = {
    Building.SAME_SUIT: N_("Build down in suit."),
    Building.OTHER_COLOUR: N_("Build down, red and black in turn."),
    Building.ONE_APART: N_("Build up or down, in any suit."),
}
_BUILDING = {
    Building.SAME_SUIT: N_(
        "It can go home, or onto the next higher card of its own suit: "
        "the 7 of hearts onto the 8 of hearts."
    ),
    Building.OTHER_COLOUR: N_(
        "It can go home, or onto the next higher card of the other colour: "
        "the 7 of hearts onto the 8 of clubs or of spades."
    ),
    Building.ONE_APART: N_(
        "It can go home, or onto any card one rank higher or lower: "
        "a 7 onto any 6 or 8. An Ace and a King are not neighbours."
    ),
}
# For a building that gives a card too many parents to name: where it can land, that it can land
# nowhere else, and what it is waiting for.
MANY_PARENTS = {
    Building.ONE_APART: {
        "lands": N_("The {card} lands on any card one rank higher or lower."),
        "only": N_("The {card} goes only on a card one rank higher or lower."),
        "needs": N_("The {card} needs an uncovered card one rank higher or lower."),
    },
}
SPACE_TAKES = {
    Space.KING: N_("Only a King can fill an empty fan."),
    Space.NOTHING: N_("An empty fan stays empty."),
}


def rule_line(variant: Variant) -> list[str]:
    """The game at a glance: how it builds, and the one thing that sets it apart."""
    return [_(_BUILDING_IN_BRIEF[variant.building]), _distinction(variant)]


def house_line(variant: Variant) -> list[str]:
    """As `rule_line`, but with every rule that a house may change."""
    sentences = [_(_BUILDING_IN_BRIEF[variant.building])]
    sentences += [_distinction(variant._replace(draws=0))] if variant.redeals else [_("No redeal.")]
    sentences += [_distinction(variant)] * variant.draws
    sentences += [_("Kings fill spaces.")] * (variant.space is Space.KING)
    sentences += [_("Kings go beneath.")] * variant.kings_dealt_beneath
    return sentences + [_("The Aces start at home.")] * variant.aces_start_home


def _distinction(variant: Variant) -> str:
    if variant.draws:
        if not variant.redeals:
            return _("One draw per game.")
        return _("One draw follows the last redeal.")
    if count := variant.redeals:
        return ngettext("{count} redeal per game.", "{count} redeals per game.", count).format(
            count=count
        )
    if count := variant.cells:
        return ngettext("Use {count} free cell.", "Use {count} free cells.", count).format(
            count=count
        )
    if variant.fan_limit:
        return limit_words(variant)
    return _("Kings fill spaces.") if variant.space is Space.KING else _(SPACE_TAKES[variant.space])


def limit_words(variant: Variant) -> str:
    count = variant.fan_limit or 0
    return ngettext(
        "A fan holds at most {count} card.", "A fan holds at most {count} cards.", count
    ).format(count=count)


def set_up(variant: Variant) -> list[str]:
    count = variant.fan_count
    fans = ngettext(
        "The cards are dealt face up into {count} fan.",
        "The cards are dealt face up into {count} fans.",
        count,
    )
    sentences = [fans.format(count=count)]
    if variant.aces_start_home:
        sentences.append(_("The Aces start at home."))
    if variant.kings_dealt_beneath:
        sentences.append(_("Each King is put beneath the other cards of its fan."))
        if variant.redeals:
            sentences.append(_("That is done after each redeal too."))
    return [*sentences, _deal_numbers(variant)]


def _deal_numbers(variant: Variant) -> str:
    if variant.kings_dealt_beneath:
        return _("PySolFC leaves the Kings where they fall, so its numbered deals differ.")
    if variant.redeals:
        return _("Deal numbers match PySolFC’s, but the redeals differ.")
    return _("Deal numbers match PySolFC’s.")


def rules_of(variant: Variant) -> list[str]:
    sentences = [
        _("Only the uncovered card of a fan moves, one card at a time."),
        _(_BUILDING[variant.building]),
        _(SPACE_TAKES[variant.space]),
    ]
    if variant.fan_limit:
        sentences.append(limit_words(variant))
    if count := variant.cells:
        cells = ngettext(
            "There is {count} free cell. It holds any one card, until that goes home or to a fan.",
            "There are {count} free cells. Each holds any one card, until that goes home or to a "
            "fan.",
            count,
        )
        sentences.append(cells.format(count=count))
    if count := variant.redeals:
        redeals = ngettext(
            "You can redeal {count} time: the cards that are not home are shuffled into new fans.",
            "You can redeal {count} times: the cards that are not home are shuffled into new fans.",
            count,
        )
        sentences.append(redeals.format(count=count))
    if variant.draws:
        sentences.append(
            _("After the last redeal you can draw: pull out one buried card and play it at once.")
            if variant.redeals
            else _("Once in a game you can draw: pull out one buried card and play it at once.")
        )
    return [*sentences, _("A card that is home stays there.")]
