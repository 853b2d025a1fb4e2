"""What hirelings who hate waiting do with an idle day."""

from pbem.engine.phrases import phrase
from pbem.games.swords.combat.meeting import meet_wanderers
from pbem.games.swords.content.abilities import Dawdles, Whim, Wields
from pbem.games.swords.content.parts import Hireling
from pbem.games.swords.events.belongings import TreasureFound
from pbem.games.swords.events.company import HirelingTaken
from pbem.games.swords.events.journeys import SecretDoorsLearnt
from pbem.games.swords.goods import Goods
from pbem.games.swords.rules.party import Ally, Party
from pbem.games.swords.rules.rolling import hidden_pick
from pbem.games.swords.state import Fighter, doorway


def take_on(party: Party, fighter: Fighter, hireling: Hireling) -> None:
    ally = party.ally(hireling, fighter)
    party.emit(HirelingTaken(fighter.name, hireling))
    party.allies.append(ally)
    if (wields := ally.kind.has(Wields)) and wields.weapons:
        with party.table.because():
            weapon = hidden_pick(party.table, "ability", wields.weapons, hireling.name)
            party.witness(phrase("weapon-brought", hireling=hireling.name, weapon=weapon))


def dawdle(party: Party) -> None:
    for ally in party.allies:
        dawdles = ally.kind.has(Dawdles)
        if dawdles and dawdles.whims and party.activity == "rest" and ally in party.allies:
            sides, owner = (len(dawdles.whims),), ally.employer.player
            with party.table.because():
                face = party.table.roll(owner, "dawdling", sides, actor=ally.hireling.name).total
                shouted = _indulge(party, ally, dawdles.whims[face - 1])
            if shouted and not party.in_town:
                meet_wanderers(party, party.adventure.wanderers)


def _indulge(party: Party, ally: Ally, whim: Whim) -> bool:
    """Whether it made a noise that wanderers might hear."""
    name, employer = ally.hireling.name, ally.employer
    if whim.eats in employer.goods.things:
        party.use_up(employer, whim.eats, phrase("ate", hireling=name, thing=whim.eats))
        return False
    party.witness(phrase("whim", hireling=name, text=whim.text))
    if whim.gives:
        gift = Goods(things=(whim.gives,))
        party.emit(TreasureFound((employer.name,), gift, (gift,)))
    if whim.does == "finds a door":
        _find_door(party, employer)
    elif whim.does == "hides" and name not in employer.marks.hidden:
        party.mark(employer, hidden=(*employer.marks.hidden, name))
    return whim.does == "shouts"


def _find_door(party: Party, fighter: Fighter) -> None:
    """Nearby is anywhere on his map of the dungeon that he was last at."""
    name, survey = fighter.last_dungeon, fighter.survey(fighter.last_dungeon)
    for room in survey.rooms:
        for way in party.adventure.dungeons[name].rooms[room].exits:
            if way.kind == "secret" and (door := doorway(room, way.to)) not in survey.secrets:
                party.emit(SecretDoorsLearnt(party.names, name, room, (door,)))
                return
