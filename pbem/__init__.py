"""A play-by-email campaign engine with auditable dice."""

__version__ = "1.1.0"
