"""The rules that fights, delves and orders all draw on. Rules decide and emit; only events change state."""
