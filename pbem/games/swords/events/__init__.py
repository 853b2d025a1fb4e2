"""Everything that can happen in `swords`. Class names and fields are the stored format."""

from pbem.engine.events import events_in
from pbem.games.swords.events import (
    arms,
    belongings,
    company,
    content,
    doors,
    dungeon,
    fights,
    halts,
    journeys,
    lives,
    scenes,
    war,
)

EVENTS = events_in(
    arms, belongings, company, content, doors, dungeon, fights, halts, journeys, lives, scenes, war
)
