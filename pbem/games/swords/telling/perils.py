"""Whether a plan can be done, and what must be said of it before it is suggested."""

from msgspec.structs import replace

from pbem.games.swords.combat.judging import judge
from pbem.games.swords.delving.exploring import daring, entrance_depth
from pbem.games.swords.delving.paths import known_exits
from pbem.games.swords.delving.setting_out import kept_out
from pbem.games.swords.rules.roads import dungeons_by_habit, known_ways
from pbem.games.swords.state import Bands, Fighter
from pbem.games.swords.view import View

FEW_ARMS = 10
"""Alone with no more, a careful fighter dies in about one week of delving in ten."""


def is_fair(view: View, foes: Bands) -> bool:
    """Whether the odds are good, as the rules judge them."""
    return judge(view.adventure, _party(view, alone=False), foes).good


def open_dungeons(view: View) -> list[str]:
    """Those that he can go into, first the one that EXPLORE would choose."""
    fighter, adventure = view.fighter, view.adventure
    names = dungeons_by_habit(adventure, known_ways(adventure, fighter), fighter)
    return [name for name in names if not kept_out(adventure, [fighter], view.settings, name)]


def is_too_deep(view: View, name: str, *, alone: bool) -> bool:
    """EXPLORE keeps to the depth that a party dares, but for the entrance and levels that it has begun."""
    dungeon, survey = view.adventure.dungeons[name], view.fighter.survey(name)
    dared = daring(_party(view, alone=alone))
    beyond = [n for n in survey.rooms if dungeon.levels[dungeon.rooms[n].level - 1].depth > dared]
    ways = (way for number in beyond for way in known_exits(dungeon, survey, number) if way.kind != "stairs")
    return entrance_depth(view.adventure, name) > dared or any(way.to not in survey.rooms for way in ways)


def warning(view: View, name: str, *, alone: bool) -> str:
    """What to say of a delve there, if anything."""
    fighter = view.fighter
    if is_too_deep(view, name, alone=alone):
        who = "your party" if fighter.company and not alone else f"{fighter.max_swd} arms"
        return f"deadly: {name} goes too deep for {who}"
    is_lonely = (alone or not fighter.company) and not fighter.hirelings
    return "risky alone" if is_lonely and fighter.max_swd <= FEW_ARMS else ""


def _party(view: View, *, alone: bool) -> list[Fighter]:
    """He does not know his companions' arms, so they are taken to be as he is. All are careful."""
    fighter = view.fighter
    careful = replace(fighter, habits=replace(fighter.habits, stance="careful"))
    return [careful, *[replace(careful, hirelings=())] * (0 if alone else len(fighter.company[1:]))]
