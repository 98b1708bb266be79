"""Goes once fan/site/markup.py asks `fan.coach.tables.first_deals` itself."""

from fan.coach.tables import first_deals
from fan.games import VARIANTS

FIRST_DEALS = {key: first_deals(variant) for key, variant in VARIANTS.items()}
