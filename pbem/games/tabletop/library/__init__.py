"""The sheets that come with the game."""
