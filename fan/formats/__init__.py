"""Cards, moves, boards and links as text. docs/formats.md describes them."""
