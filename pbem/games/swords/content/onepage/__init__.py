"""Turning an export of the One Page Dungeon generator into an adventure."""
