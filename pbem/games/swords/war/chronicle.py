"""Reading a week's events for what is remembered: the dead, first kills, records and the rivals' luck."""

from collections import Counter
from collections.abc import Mapping, Sequence

from pbem.engine.events import Event
from pbem.engine.phrases import Phrase, Told, phrase
from pbem.engine.text import is_proper
from pbem.games.swords.annals import Deed, Tomb
from pbem.games.swords.content.scenes import NamedSword, filled
from pbem.games.swords.delving.stocking import change_room
from pbem.games.swords.events.arms import DayEnded
from pbem.games.swords.events.belongings import TreasureFound
from pbem.games.swords.events.fights import FoeStruck
from pbem.games.swords.events.lives import FighterGone
from pbem.games.swords.events.scenes import DeedRecorded, FoesSpared, Honoured, NewsMade
from pbem.games.swords.events.war import Buried, TombClosed, WeekTallied
from pbem.games.swords.rules.lairs import holds_its_foes
from pbem.games.swords.rules.rolling import SwordsTable, hidden_chance, hidden_pick
from pbem.games.swords.state import Fighter

TURNS_A_GRAVE_IS_OPEN = 13
RIVALS_WAIT, RIVALS_IN_SIX = 2, 2
"""So many turns after a lair's master is spared, the rivals have this chance each week of killing him."""
MOST_OF_A_KIND = 5
"""In one gazette."""
_LEAST_RECORDS = {"severed": 10, "felled": 10, "found": 500}


def chronicle(
    table: SwordsTable, events: Sequence[Event], fighters: Mapping[str, Fighter], points: dict[str, int]
) -> list[Told]:
    """The week's public news. `fighters` are all who began it, and `points` are for garrisons."""
    counts = {kind: Counter[str]() for kind in _LEAST_RECORDS}
    obituaries, kills, news = [], dict[str, str](), dict[str, Told]()
    for event in events:
        if type(event) is DayEnded:
            counts["severed"][event.name] += event.severed
        elif type(event) is FoeStruck and event.slain:
            counts["felled"][event.by] += event.by in fighters
            if is_proper(event.foe) and event.foe in table.world.adventure.foes:
                kills.setdefault(event.foe, event.by)
        elif type(event) is TreasureFound:
            counts["found"].update(
                {n: share.gold for n, share in zip(event.names, event.shares, strict=True)}
            )
        elif type(event) is NewsMade:
            news.setdefault(event.about, event.text)
        elif type(event) is FighterGone:
            obituaries.append(_bury(table, fighters[event.name], event.fate, fighters))
    firsts = {foe: by for foe, by in kills.items() if foe not in table.world.annals.slain}
    records, broken = _records(table, counts)
    severed = {fighters[name].player: arms for name, arms in counts["severed"].items() if arms}
    boasts = _rivals(table)
    table.emit(WeekTallied(severed, points, records, (*firsts, *(foe for foe in boasts if is_proper(foe)))))
    for name, tomb in list(table.world.annals.tombs.items()):
        if table.campaign.turn >= tomb.turn + TURNS_A_GRAVE_IS_OPEN:
            table.emit(TombClosed(name))
    slayings = [_honour(table, foe, by) for foe, by in firsts.items()]
    kinds = obituaries, slayings, list(news.values()), list(boasts.values()), broken
    return [item for kind in kinds for item in kind[:MOST_OF_A_KIND]]


def _bury(table: SwordsTable, dead: Fighter, fate: Told, fighters: Mapping[str, Fighter]) -> Told:
    """The obituary names no foe or place, which others may not have found."""
    legacy, foe = table.world.adventure.legacy, _foe_in(fate)
    # One that has a name already is to be found in its lair.
    nameless = foe and not is_proper(foe) and legacy.killers
    with table.because() as dice:
        killer = hidden_pick(table, "legacy", legacy.killers, dead.name) if nameless else ""
        epitaph = hidden_pick(table, "legacy", legacy.epitaphs, dead.name) if legacy.epitaphs else ""
    epitaph = filled(epitaph, {"name": dead.name})
    companions = (fighters[name].player for name in dead.company if name in fighters)
    mourners = tuple(dict.fromkeys((dead.player, *companions)))
    tomb = Tomb(table.campaign.turn, mourners, dead.spare, foe, killer)
    heirloom = dead.named_swords[-1] if dead.named_swords else None
    with table.because(*dice):
        table.emit(Buried(dead.name, dead.player, tomb, epitaph, heirloom), *mourners)
    table.emit(DeedRecorded(dead.player, Deed(dead.name, fate)))
    return phrase("obituary", name=dead.styled, arms=dead.max_swd, epitaph=epitaph)


def _foe_in(told: object) -> str:
    """The kind of foe that a fate speaks of, if any."""
    if not isinstance(told, Phrase):
        return ""
    foe = told.facts.get("foe")
    return foe if isinstance(foe, str) else next(filter(None, map(_foe_in, told.facts.values())), "")


def _honour(table: SwordsTable, foe: str, by: str) -> Told:
    """The slayer's best sword that has no name gets one."""
    world, names = table.world, table.world.adventure.legacy.swords
    if not (slayer := world.fighters.get(by)):
        return phrase("slain", foe=foe)
    table.emit(DeedRecorded(slayer.player, Deed(by, phrase("slew", foe=foe))))
    plain = Counter(slayer.swords) - Counter(sword.tag for sword in slayer.named_swords)
    if plain and names:
        with table.because():
            name = filled(hidden_pick(table, "legacy", names, by), {"foe": foe})
            tag = max(plain, key=lambda tag: world.adventure.tags[tag].price)
            witnesses = (
                world.fighters[each].player for each in slayer.company or (by,) if each in world.fighters
            )
            table.emit(Honoured(by, sword=NamedSword(name, tag)), *witnesses)
    return phrase("first-kill", name=slayer.styled, foe=foe)


def _records(table: SwordsTable, counts: Mapping[str, Counter[str]]) -> tuple[dict[str, int], list[Told]]:
    records: dict[str, int] = {}
    broken: list[Told] = []
    for kind, least in _LEAST_RECORDS.items():
        for name, count in counts[kind].most_common(1):
            if count > table.world.annals.records.get(kind, least - 1):
                records[kind] = count
                told = {
                    "severed": phrase("record-severed", name=name, count=count),
                    "felled": phrase("record-felled", name=name, count=count),
                    "found": phrase("record-found", name=name, count=count),
                }
                broken.append(told[kind])
    return records, broken


def _rivals(table: SwordsTable) -> dict[str, Told]:
    """The foes that they have killed, each with its news."""
    world, rivals = table.world, table.world.adventure.rivals
    boasts: dict[str, Told] = {}
    for name, turn in list(world.annals.spared.items()):
        scene = world.adventure.scenes[name]
        own = scene.room and world.adventure.dungeons[scene.room.place].rooms[scene.room.room].foes
        if not (rivals and scene.room and own and holds_its_foes(world, scene)):
            table.emit(FoesSpared(name))
        elif table.campaign.turn >= turn + RIVALS_WAIT and hidden_chance(
            table, "war", RIVALS_IN_SIX, rivals.name
        ):
            foe = own[0].foe
            change_room(table, scene.room.place, scene.room.room, foes=(), treasure=None)
            table.emit(FoesSpared(name))
            boast = hidden_pick(table, "war", rivals.boasts) if rivals.boasts else ""
            boasts[foe] = filled(boast, {"foe": foe}) or phrase("rivals-kill", rivals=rivals.name, foe=foe)
    return boasts
