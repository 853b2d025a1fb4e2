"""Scenes and seasons: who is offered what, what comes of a choice, and how the war stands."""
