"""Help for the player: hints, lessons, reviews and puzzles. See docs/coach.md."""
