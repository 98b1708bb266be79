"""One declaration for each game. docs/adding-a-game.md says what else a new one needs."""

from fan.engine.variant import Building, Space, Variant
from fan.language import N_

FAN = Variant(
    "fan",
    N_("The Fan"),
    fan_count=18,
    aces_start_home=False,
    building=Building.SAME_SUIT,
    space=Space.KING,
)
BOX_FAN = Variant(
    "box-fan",
    N_("Box Fan"),
    fan_count=16,
    aces_start_home=True,
    building=Building.OTHER_COLOUR,
    space=Space.KING,
)
LA_BELLE_LUCIE = Variant(
    "la-belle-lucie",
    N_("La Belle Lucie"),
    fan_count=18,
    aces_start_home=False,
    building=Building.SAME_SUIT,
    space=Space.NOTHING,
    redeals=2,
)
TREFOIL = Variant(
    "trefoil",
    N_("Trefoil"),
    fan_count=16,
    aces_start_home=True,
    building=Building.SAME_SUIT,
    space=Space.NOTHING,
    redeals=2,
)
THREE_SHUFFLES = Variant(
    "three-shuffles",
    N_("Three Shuffles and a Draw"),
    fan_count=18,
    aces_start_home=False,
    building=Building.SAME_SUIT,
    space=Space.NOTHING,
    redeals=2,
    draws=1,
)
FREE_FAN = Variant(
    "free-fan",
    N_("Free Fan"),
    fan_count=18,
    aces_start_home=False,
    building=Building.SAME_SUIT,
    space=Space.KING,
    cells=2,
)
CEILING_FAN = Variant(
    "ceiling-fan",
    N_("Ceiling Fan"),
    fan_count=18,
    aces_start_home=False,
    building=Building.OTHER_COLOUR,
    space=Space.KING,
)
SHAMROCKS = Variant(
    "shamrocks",
    N_("Shamrocks"),
    fan_count=18,
    aces_start_home=False,
    building=Building.ONE_APART,
    space=Space.NOTHING,
    fan_limit=3,
    kings_dealt_beneath=True,
)

# In the order of every list that a player sees.
VARIANTS = {game.key: game for game in list(globals().values()) if isinstance(game, Variant)}
