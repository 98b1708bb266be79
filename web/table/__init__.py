"""What the player sees and hears of the game."""
