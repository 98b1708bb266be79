"""Redraws the pictures in docs/images. The first is also the site's link preview."""

from pathlib import Path

import fan
from fan.dealing.tables import first_deals
from tests.benchmarks.page import players
from tests.boards import winning_line

IMAGES = Path(__file__).parents[1] / "docs" / "images"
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


if __name__ == "__main__":
    main()
