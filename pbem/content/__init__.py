"""Reading a game's TOML files into records, with every mistake in a file reported at once."""
