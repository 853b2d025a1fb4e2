"""Looking without changing anything."""
