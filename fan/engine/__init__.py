"""The rules: cards, positions, moves and deals. It returns facts, not words."""
