"""The rules: cards, positions, moves, deals and history. It returns facts, not words."""
