"""Meeting foes: surprise, reaction, and whether it comes to a fight."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pbem.engine.dice import Modifier, Rolled
from pbem.engine.phrases import phrase
from pbem.games.swords.combat.fight import Fight
from pbem.games.swords.combat.judging import size_up
from pbem.games.swords.combat.tactics import Allotment
from pbem.games.swords.content.abilities import Friendly, Stench, Teaches
from pbem.games.swords.content.parts import Group, Treasure
from pbem.games.swords.content.schema import Foe
from pbem.games.swords.events.belongings import GoodsSpent
from pbem.games.swords.events.fights import FoesLeftAlone, FoesMet, Mood, Parleyed, Side
from pbem.games.swords.goods import Goods
from pbem.games.swords.rules.lore import hear_rumour, unheard
from pbem.games.swords.rules.party import Party
from pbem.games.swords.rules.rolling import hidden_chance, hidden_check, hidden_pick, roll_bands
from pbem.games.swords.rules.treasure import take_treasure
from pbem.games.swords.state import Bands, bands_phrase

_PEACEABLE = ("peaceful", "friendly")


class Intent(NamedTuple):
    """What an order has the party do on meeting foes. With neither part, the leader's stance decides."""

    attack: Sequence[Allotment] = ()
    talk: bool = False


class Meeting(NamedTuple):
    how: Literal["won", "passed", "barred", "driven off", "retreated"]
    left: Bands = ()
    fought: bool = False


BY_STANCE = Intent()


def meet_wanderers(party: Party, groups: Sequence[Group]) -> Meeting | None:
    """One check for wanderers, and whatever comes of it."""
    table = party.table
    check = hidden_check(table, "wanderers", 1, party.leader.name)
    if not check.success:
        return None
    with table.because(check) as dice:
        bands = roll_bands(table, [hidden_pick(table, "encounter", groups)])
    return meet(party, bands, wandering=True, dice=dice)


def meet(
    party: Party,
    bands: Bands,
    intent: Intent = BY_STANCE,
    *,
    wandering: bool = False,
    dice: Sequence[Rolled] = (),
) -> Meeting:
    """`dice` are the rolls that brought these foes."""
    kinds = [party.adventure.foes[band.foe] for band in bands]
    mindless = any(kind.mindless for kind in kinds)
    talks = not mindless and any(kind.talks for kind in kinds)
    friendly = any(kind.has(Friendly) for kind in kinds)
    with party.table.because() as first_sight:
        surprised = _surprise(party, forewarned=any(kind.has(Stench) for kind in kinds))
        mood: Mood = "hostile" if mindless or intent.attack else "friendly" if friendly else _reaction(party)
    new_to = tuple(member.name for member in party.members if bands[0].foe not in member.bestiary)
    text = bands_phrase(party.adventure, bands)
    with party.table.because(*dice, *first_sight):
        party.emit(FoesMet(party.names, bands, text, mood, surprised, wandering, new_to))
    talking = intent.talk or party.leader.habits.stance == "talk"
    if talks and talking and not intent.attack and mood not in _PEACEABLE and not _pounce(mood, surprised):
        with party.table.because():
            mood, surprised = _reaction(party, talking=True), "neither"
            party.emit(Parleyed(party.names, mood))
    if mood == "friendly" and talks:
        _gossip(party)
    willing = bool(intent.attack) or (not intent.talk and _chooses_fight(party, bands, mood, wandering))
    if willing or _pounce(mood, surprised):
        fight = Fight(party, bands, intent.attack, unwilling=not (willing or would_fight(party, bands)))
        result = fight.run(surprised)
        return Meeting("won" if result in ("slain", "fled") else "retreated", fight.survivors, fought=True)
    if mood in _PEACEABLE:
        party.emit(FoesLeftAlone(party.names, "passed"))
        _part_in_peace(party, kinds, asked=intent.talk)
        return Meeting("passed", bands)
    daunted = party.leader.habits.stance != "avoid" and not would_fight(party, bands)
    party.emit(FoesLeftAlone(party.names, "odds" if daunted else "stance"))
    return Meeting("barred" if mood == "barring" or surprised == "foes" else "driven off", bands)


def would_fight(party: Party, bands: Bands) -> bool:
    """Whether the leader's stance takes on these foes, if they stand in the way."""
    stance = party.leader.habits.stance
    if stance == "avoid" or any(m.swd <= m.retreat_at for m in party.members):
        return False
    return stance == "fight" or size_up(party.table, party.members, bands).good


def _chooses_fight(party: Party, bands: Bands, mood: Mood, wandering: bool) -> bool:
    if party.leader.habits.stance == "fight":
        return mood != "friendly" and would_fight(party, bands)
    # Wanderers carry no treasure, so the cautious fight them only to save the day's delve.
    pointless = wandering and (mood == "barring" or party.minute is None)
    return mood not in _PEACEABLE and not pointless and would_fight(party, bands)


def _pounce(mood: Mood, surprised: Side) -> bool:
    """Whether the foes strike before the party can leave."""
    return (mood == "attacking" and surprised != "foes") or (mood == "hostile" and surprised == "party")


def _surprise(party: Party, *, forewarned: bool) -> Side:
    in_six = 1 if party.posted("scout") else 2
    ours = not forewarned and party.roll("surprise", (6,), party.leader.name, at_most=in_six).success
    theirs = party.roll("surprise", (6,), "the foe", at_most=2).success
    return "neither" if ours == theirs else "party" if ours else "foes"


def _reaction(party: Party, *, talking: bool = False) -> Mood:
    total = party.roll("reaction", (6, 6), "the foe", modifiers=[Modifier("talk", 1)] * talking).total
    if total <= 5:
        return "attacking" if total == 2 else "hostile"
    return "barring" if total <= 8 else "peaceful" if total <= 11 else "friendly"


def _gossip(party: Party) -> None:
    """A town whose front has yet to open is not talked of."""
    fronts = {front.place for season in party.adventure.seasons.values() for front in season.fronts}
    towns = (town for town in party.adventure.towns.values() if town.known or town.name not in fronts)
    rumours = [rumour for town in towns for rumour in town.rumours]
    if news := unheard(party.leader, rumours):
        hear_rumour(party, news)


def _part_in_peace(party: Party, kinds: Sequence[Foe], *, asked: bool) -> None:
    """Gifts and lessons. Lessons cost a sword, so they are taken only when `asked` for with TALK."""
    for kind in kinds:
        for ability in kind.abilities:
            if isinstance(ability, Friendly) and ability.gift:
                had = any(ability.gift in member.goods.things for member in party.members)
                with party.table.because():
                    if not had and hidden_chance(party.table, "ability", ability.in_six, kind.name):
                        take_treasure(party, Treasure(things=(ability.gift,)))
            elif isinstance(ability, Teaches):
                _offer_lessons(party, kind, Goods(swords=(ability.fee,)), asked)


def _offer_lessons(party: Party, teacher: Foe, fee: Goods, asked: bool) -> None:
    untaught = [member for member in party.members if not member.marks.ripostes]
    pupils = [member for member in untaught if asked and member.spare.covers(fee)]
    for pupil in pupils:
        party.table.emit(GoodsSpent(pupil.name, fee, phrase("lessons")), pupil.player)
        party.mark(pupil, phrase("taught", name=pupil.name), ripostes=True)
    if untaught and not pupils:
        party.witness(phrase("lessons-offered", tag=fee.swords[0], teacher=teacher.name))
