"""Telling a game's maps from its other sections, since maps are slow to draw and heavy to carry."""

from pbem.engine.story import Picture, Section


def has_picture(section: Section) -> bool:
    return any(isinstance(block, Picture) for block in section.blocks)
