"""Which rumours are still worth printing, by what the fighter knows."""

from pbem.engine.text import is_proper
from pbem.games.swords.content.parts import Rumour
from pbem.games.swords.view import View


def outlived(view: View, text: str) -> str:
    """The named foe that this rumour tells of, if the gazette has printed its death."""
    return next((foe for foe in _subjects(view, text) if foe in view.annals.slain), "")


def current_rumours(view: View) -> list[str]:
    """With no gazette, a named foe is known to live only while it is on his map."""
    fighter, has_gazette = view.fighter, bool(view.adventure.scenes or view.adventure.seasons)
    notes = (note for survey in fighter.surveys.values() for note in survey.rooms.values())
    on_map = {band.foe for note in notes for band in note.foes}
    return [
        text
        for text in fighter.rumours
        if not outlived(view, text) and (has_gazette or on_map.issuperset(_subjects(view, text)))
    ]


def leads(view: View) -> list[str]:
    """Those that point to a dungeon which he has yet to enter."""
    shown = ((text, _rumour(view, text).reveals) for text in current_rumours(view))
    places = ((text, reveals.place) for text, reveals in shown if reveals)
    return [
        text for text, at in places if at in view.adventure.dungeons and not view.fighter.survey(at).rooms
    ]


def _subjects(view: View, text: str) -> list[str]:
    """The named foes that it tells of, among those that he knows."""
    reveals = _rumour(view, text).reveals
    named = (foe for foe in view.fighter.bestiary if is_proper(foe))
    return [foe for foe in named if foe in text or (reveals and foe == reveals.foe)]


def _rumour(view: View, text: str) -> Rumour:
    rumours = (rumour for town in view.adventure.towns.values() for rumour in town.rumours)
    return next((rumour for rumour in rumours if rumour.text == text), Rumour(text))
