"""What the player is doing: playing, reviewing, taking a lesson, solving a puzzle, entering cards.

Each is a `Mode`. The `ModeStack` holds those that are open, and turns the top one into a `Scene`,
which is all that the page draws. Nothing here knows a browser.
"""
