"""Advice for each game, under its key, as the help shows it."""

from fan.language import N_

_HOME_FIRST = N_("Send cards home whenever you can. In this game it never hurts.")
_PINNING = N_(
    "A card has just one card to land on, and landing pins that card down. "
    "First ask what is under there, and how that will ever get out."
)
_BEFORE_A_REDEAL = N_(
    "Before a redeal, only the number of cards at home counts. Bury anything to get one more."
)
_TWO_PLACES = N_(
    "A card has two places to land and can cross from one to the other. "
    "Use that to get at the card underneath."
)
_NO_RUSH = N_(
    "Do not rush cards home. A red 6 may be the only place left for a black 5, "
    "so keep the four foundations close together."
)

TIPS = {
    "fan": (
        _HOME_FIRST,
        _PINNING,
        N_(
            "A card that lies over a lower card of its own suit stops the whole suit. "
            "Deal with those fans first."
        ),
        N_("The last fan is one move from empty. Save it for the King that is most in your way."),
    ),
    "box-fan": (
        _NO_RUSH,
        _TWO_PLACES,
        N_("Dig for the Twos and Threes early, and do not build long runs over low cards."),
    ),
    "la-belle-lucie": (
        _HOME_FIRST,
        _PINNING,
        N_("A King moves only to go home, so building on a King costs nothing."),
        _BEFORE_A_REDEAL,
    ),
    "trefoil": (
        _HOME_FIRST,
        N_("The Aces are home already, so look first for the Twos and what covers them."),
        N_("A card that is alone in its fan covers nothing. Leave it there, and build on it."),
        _BEFORE_A_REDEAL,
    ),
    "three-shuffles": (
        _HOME_FIRST,
        _BEFORE_A_REDEAL,
        N_(
            "In the last deal, look for a King that lies over a lower card of its own suit. "
            "Only the draw can free that card."
        ),
        N_("Keep the draw until you can see the whole way home."),
    ),
    "free-fan": (
        _HOME_FIRST,
        N_("Before a card goes into a cell, know how it will get out again."),
        N_("A King leaves a cell only for an empty fan or for home, so put Kings there last."),
    ),
    "ceiling-fan": (
        _NO_RUSH,
        _TWO_PLACES,
        N_("The last fan is one move from empty. Save it for the King that is most in your way."),
    ),
    "shamrocks": (
        N_("An emptied fan is gone for good. Keep its last card there while you need the room."),
        N_("Every card that goes home is one less place to land on. Keep the foundations level."),
        N_("Count the free places: a fan of one has two, and a fan of two has one."),
    ),
}
