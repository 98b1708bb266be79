"""What the page needs of the browser, with no knowledge of the game."""
