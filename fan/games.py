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

# In the order of every list that a player sees.
VARIANTS = {game.key: game for game in list(globals().values()) if isinstance(game, Variant)}
