"""Playing a choice: its costs, its roll or fight, and what follows."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from pbem.engine.dice import Rolled
from pbem.engine.phrases import phrase
from pbem.games.swords.annals import Deed, Due, Offer
from pbem.games.swords.combat.fight import Fight
from pbem.games.swords.combat.judging import size_up
from pbem.games.swords.combat.meeting import meet
from pbem.games.swords.content.scenes import Choice, Consequence, Scene, filled
from pbem.games.swords.delving.stocking import change_room
from pbem.games.swords.events.belongings import GoodsSpent, TreasureFound
from pbem.games.swords.events.company import HirelingTaken
from pbem.games.swords.events.dungeon import FoesNoted
from pbem.games.swords.events.scenes import (
    ArmsGiven,
    ChoiceHeardOf,
    ChoiceMade,
    ChoiceTried,
    DeedRecorded,
    FlagsChanged,
    FoesSpared,
    Honoured,
    How,
    NewsMade,
    PricesMoved,
    SceneCalled,
    SceneEnded,
    SceneLapsed,
)
from pbem.games.swords.events.war import TombClosed
from pbem.games.swords.goods import Goods
from pbem.games.swords.rules.hirelings import MOST_HIRELINGS, check_loyalty
from pbem.games.swords.rules.lairs import holds_its_foes
from pbem.games.swords.rules.lore import reveal
from pbem.games.swords.rules.outcomes import touch
from pbem.games.swords.rules.party import Party
from pbem.games.swords.rules.rolling import SwordsTable, roll_bands, roll_save, roll_test
from pbem.games.swords.rules.treasure import divide, take_treasure
from pbem.games.swords.state import Bands, Fighter
from pbem.games.swords.war.terms import actor_for, days_of, foes_of, hindrance, shares_of
from pbem.games.swords.war.votes import Decision

HALL = "hall: "
"""Begins the cause of a price that outlasts its season."""


def play_scenes(table: SwordsTable, decisions: Sequence[Decision]) -> None:
    """Those whose day it is, before anything else is done. Voters who have parted each play their own."""
    world, campaign = table.world, table.campaign
    for decision in decisions:
        scene = world.annals.scene(world.adventure, decision.offer)
        if table.day == campaign.day + min(scene.day, campaign.days) - 1:
            living = [world.fighters[name] for name in decision.offer.names if name in world.fighters]
            spots = list(dict.fromkeys(fighter.spot for fighter in living))
            for _, group in groupby(sorted(living, key=lambda f: spots.index(f.spot)), lambda f: f.spot):
                _Playing(Party(table, list(group)), scene, decision.offer).play(decision)
    table.order = ""


def party_facts(names: Sequence[str]) -> dict[str, str]:
    """The blanks that speak of whoever is there."""
    alone = len(names) == 1
    return {
        "name": names[0],
        "party": names[0] if alone else "the party",
        "Party": names[0] if alone else "The party",
    }


class _Playing:
    def __init__(self, party: Party, scene: Scene, offer: Offer) -> None:
        self._party, self._table, self._scene, self._offer = party, party.table, scene, offer
        self._facts = dict(offer.facts) | party_facts(party.names)

    def play(self, decision: Decision) -> None:
        party = self._party
        choice, how = self._choice(decision)
        if self._is_overtaken(choice):
            party.emit(SceneLapsed(party.names, self._scene.name))
            return
        self._table.order = f"CHOOSE {choice.label}"
        self._pay(choice, how, decision)
        actor = actor_for(party.adventure, party.members, choice)
        passed, tried = self._attempt(choice, actor)
        if party.members and (consequence := choice.outcome if passed else choice.otherwise):
            actor = actor if actor in party.members else party.leader
            exposed = [actor] if choice.roll != "none" else party.members
            with self._table.because(*tried) as dice:
                self._conclude(consequence, actor, exposed, passed=passed if choice.otherwise else None)
                foes = roll_bands(self._table, consequence.foes)
            if foes:
                meet(party, foes, dice=dice)
        if self._scene.room:
            self._leave_room(won=passed and choice.fights == "room")
        if party.shaken:
            check_loyalty(party)

    def _is_overtaken(self, choice: Choice) -> bool:
        """Whether another has closed its grave, cleared its lair or built its room."""
        world, facts = self._table.world, self._facts
        return (
            ("friend" in facts and facts["friend"] not in world.annals.tombs)
            or not holds_its_foes(world, self._scene)
            or (choice.outcome.builds in world.annals.hall and self._scene.audience != "everyone")
        )

    def _choice(self, decision: Decision) -> tuple[Choice, How]:
        scene, party = self._scene, self._party
        wanted = next((each for each in scene.choices if each.label == decision.label), None)
        if wanted is None:
            return scene.default, "silent"
        if wanted.label not in self._offer.open or shares_of(wanted.costs, party.members) is None:
            return scene.default, "unable"
        foes = self._foes(wanted)
        outvoted = not set(party.names) & set(decision.backers)
        if foes and outvoted and not size_up(self._table, party.members, foes).good:
            return scene.default, "excused"
        return wanted, "chosen"

    def _foes(self, choice: Choice) -> Bands:
        world, room = self._table.world, self._scene.room
        if choice.fights == "room" and room:
            site = world.sites.get(room.place)
            return site.rooms[room.room].foes if site and room.room in site.rooms else ()
        return foes_of(world.annals, self._scene, self._offer, choice, self._party.members)

    def _pay(self, choice: Choice, how: How, decision: Decision) -> None:
        party, name = self._party, self._scene.name
        shares = shares_of(choice.costs, party.members) or []
        arms, paid = sum(share.arms for share in shares), sum((share.goods for share in shares), Goods())
        wanted, days = decision.label * (how != "chosen"), days_of(self._offer, choice)
        party.emit(ChoiceMade(party.names, name, choice.label, how, wanted, decision.votes, days, arms, paid))
        for fighter, share in zip(party.members, shares, strict=True):
            if share.arms:
                party.emit(ArmsGiven(fighter.name, share.arms, fighter.swd - share.arms, f"“{name}”"))
            if share.goods:
                self._table.emit(GoodsSpent(fighter.name, share.goods), fighter.player)
        living = self._table.world.fighters
        others = [
            living[each].player for each in party.leader.company if each in living and each not in party.names
        ]
        if others and self._scene.audience == "fighter" and not choice.default:
            self._table.emit(ChoiceHeardOf(party.leader.name, name, choice.label), *others)

    def _attempt(self, choice: Choice, actor: Fighter) -> tuple[bool, list[Rolled]]:
        """Whether it succeeds, and any test or save that settled that."""
        party = self._party
        if choice.roll != "none":
            roll = roll_test if choice.roll == "test" else roll_save
            with self._table.because() as tried:
                passed = roll(self._table, actor, self._scene.name, bonuses=hindrance(choice))
                party.emit(ChoiceTried(actor.name, choice.roll, passed))
            return passed, tried
        if not (foes := self._foes(choice)):
            return True, []
        fight = Fight(party, foes)
        fight.run()
        if choice.fights == "room" and self._scene.room and fight.survivors != foes:
            change_room(self._table, self._scene.room.place, self._scene.room.room, foes=fight.survivors)
        return fight.won, []

    def _conclude(
        self, consequence: Consequence, actor: Fighter, exposed: Sequence[Fighter], *, passed: bool | None
    ) -> None:
        party, table, facts = self._party, self._table, self._facts | {"name": actor.name}
        heads, war = len(party.members), table.world.annals.war
        moves = (("front", consequence.front), ("other_front", consequence.other_front))
        fronts = tuple((facts[at], n * heads) for at, n in moves if n and war and facts.get(at) in war.holds)
        text, headline = filled(consequence.text, facts), filled(consequence.headline, facts)
        party.emit(
            SceneEnded(party.names, text, headline, consequence.war * heads * bool(war), fronts, passed)
        )
        for fighter in exposed:
            touch(party, fighter, consequence, self._scene.name, f"“{self._scene.name}”", sparing=True)
        self._reward(consequence, actor)
        self._record(consequence, facts, [each for each in exposed if each in party.members])

    def _reward(self, consequence: Consequence, actor: Fighter) -> None:
        party, annals = self._party, self._table.world.annals
        if treasure := consequence.treasure:
            gold = replace(treasure.gold, times=treasure.gold.times * len(party.members))
            take_treasure(party, replace(treasure, gold=gold))
        if consequence.grave:
            if goods := annals.tombs[self._facts["friend"]].goods:
                party.emit(
                    TreasureFound(party.names, goods, tuple(divide(party.table, goods, party.members)))
                )
            self._table.emit(TombClosed(self._facts["friend"]))
        if consequence.reveals:
            reveal(party, consequence.reveals)
        title, scar, sword = consequence.title, consequence.scar, consequence.sword
        if title or scar or sword:
            party.emit(Honoured(actor.name, title, scar, sword, gift=bool(sword)))
        if (hired := consequence.hires) and all(ally.hireling.name != hired.name for ally in party.allies):
            if employer := next(
                (m for m in (actor, *party.members) if len(m.hirelings) < MOST_HIRELINGS), None
            ):
                party.emit(HirelingTaken(employer.name, hired))
            else:
                party.witness(phrase("no-room-for", hireling=hired.name))

    def _record(self, consequence: Consequence, facts: dict[str, str], doers: Sequence[Fighter]) -> None:
        """What only the world remembers."""
        party, table, name = self._party, self._table, self._scene.name
        flags = consequence.sets, consequence.clears, consequence.declares, consequence.builds
        if any(flags):
            table.emit(FlagsChanged(party.names, *flags))
        if consequence.price:
            table.emit(
                PricesMoved(HALL + consequence.builds if consequence.builds else name, consequence.price)
            )
        if consequence.news:
            public = {"party": f"{party.leader.name}'s party", "Party": f"{party.leader.name}'s party"}
            table.emit(NewsMade(name, filled(consequence.news, facts | (public if party.names[1:] else {}))))
        for fighter in doers if consequence.deed and table.world.annals.war else ():
            deed = Deed(fighter.name, filled(consequence.deed, facts).rstrip("."))
            table.emit(DeedRecorded(fighter.player, deed))
        if then := consequence.then:
            table.emit(SceneCalled(party.names, Due(then.scene, table.campaign.turn + then.turns)))

    def _leave_room(self, *, won: bool) -> None:
        """Foes who are left alive let the party by from now on."""
        party, table, room = self._party, self._table, self._scene.room
        site = room and table.world.sites.get(room.place)
        if not (room and site and room.room in site.rooms and party.members):
            return
        contents = site.rooms[room.room]
        if not party.adventure.dungeons[room.place].rooms[room.room].foes:
            return
        if knowing := tuple(
            each.name for each in party.members if room.room in each.survey(room.place).rooms
        ):
            party.emit(FoesNoted(knowing, room.place, room.room, contents.foes, bool(contents.foes)))
        if won and contents.treasure:
            change_room(table, room.place, room.room, treasure=None)
            take_treasure(party, contents.treasure)
        elif contents.foes and party.adventure.rivals:
            table.emit(FoesSpared(self._scene.name, table.campaign.turn))
