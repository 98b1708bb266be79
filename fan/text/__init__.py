"""The facts of the engine and the coach in a player's words, for the page and the command."""
