"""The challengers that come with the game."""
