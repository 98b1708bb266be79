"""Redraws docs/images, which the site's manifest shows too, and each game's link preview."""

from pathlib import Path

import fan
from fan.dealing.tables import first_deals
from fan.games import VARIANTS
from tests.benchmarks.page import players
from tests.boards import winning_line

IMAGES = Path(__file__).parents[1] / "docs" / "images"
PREVIEWS = Path(__file__).parents[1] / "web" / "previews"
# No words, so that one picture serves every language.
ONLY_THE_CARDS = """
  header, #dock, #table button { display: none !important }
  body main { position: fixed; inset: 0; margin: 0; padding: 20px; border-radius: 0 }
"""
SCENES = {
    "table.jpg": (fan.FAN, 2, {"viewport": {"width": 1280, "height": 760}}),
    "phone.jpg": (
        fan.LA_BELLE_LUCIE,
        first_deals(fan.LA_BELLE_LUCIE)[0],
        {
            "viewport": {"width": 390, "height": 760},
            "color_scheme": "dark",
            "device_scale_factor": 2,
        },
    ),
}


def main():
    with players() as new_player:
        for name, (variant, number, options) in SCENES.items():
            player = new_player(**options).visit(f"?game={variant.key}&deal={number}")
            player.drag_moves(fan.deal(variant, number), winning_line(variant, number)[:9])
            player.press("Hint")
            player.page.locator('[data-hint="from"]').wait_for()
            player.page.mouse.move(0, 0)
            player.settle()
            player.page.screenshot(path=IMAGES / name, quality=80)
        player = new_player(viewport={"width": 1200, "height": 630}, bypass_csp=True)
        for number, key in enumerate(VARIANTS, 2):
            player.visit(f"{key}/?deal={number}")
            player.page.add_style_tag(content=ONLY_THE_CARDS)
            player.settle()
            player.page.screenshot(path=PREVIEWS / f"{key}.jpg", quality=70)


if __name__ == "__main__":
    main()
