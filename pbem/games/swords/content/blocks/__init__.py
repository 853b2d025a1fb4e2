"""Stat blocks as books print them. `statblock.py` puts these parts together."""
