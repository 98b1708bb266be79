"""How a game reaches the table, and how it ends."""
